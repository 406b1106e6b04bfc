import { Failure } from "@/lib/i18n/failure";

const HOST_PORT_PATTERN = /^(?:\[([0-9a-f:.]+)\]|([\w.-]+)):(\d{1,5})$/i;

export function parseHostPort(flag: string, text: string): { host: string; port: number } {
  const [, bracketed, named, port] = HOST_PORT_PATTERN.exec(text.trim()) ?? [];
  const host = bracketed ?? named;
  if (!host || Number(port) > 65535) throw new Failure("bad-input", "error.hostPort", { flag, text });
  return { host, port: Number(port) };
}
