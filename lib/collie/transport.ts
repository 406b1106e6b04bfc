// Decides from a Collie agent's settings whether to connect by socket or by URL, and validates those settings as Collie
// does.
import { isPresent } from "@/lib/base/collections";
import { type Fault, fault } from "./reasons";
import type { AgentEntry } from "./settings";

const MAX_SOCKET_PATH_BYTES = 103;
const MAX_URL_BYTES = 2048;
const TOKEN_BYTES = { least: 32, most: 4096 };

/**
 * The connection settings of an agent that are safe to display. They exclude the bearer token, and any part of the URL
 * that could contain one.
 */
export type Transport =
  | { kind: "none"; fault: Fault }
  | { kind: "socket"; path: string; fault: Fault | null }
  | { kind: "url"; base: string | null; urlFault: Fault | null; tokenBytes: number; tokenFault: Fault | null };

function socketFault(path: string): Fault | null {
  if (path === "") return fault("socket-unset");
  if (!path.startsWith("/")) return fault("socket-relative", { path });
  const bytes = Buffer.byteLength(path);
  return bytes > MAX_SOCKET_PATH_BYTES ? fault("socket-too-long", { bytes, limit: MAX_SOCKET_PATH_BYTES }) : null;
}

function urlFault(written: string): Fault | null {
  if (Buffer.byteLength(written) > MAX_URL_BYTES) return fault("url-too-long", { limit: MAX_URL_BYTES });
  const url = URL.parse(written);
  if (!url) return fault("url-invalid");
  if (url.username || url.password) return fault("url-userinfo");
  // A `?` or `#` with nothing after it passes this check, because Collie accepts it too.
  if (url.search || url.hash) return fault("url-query");
  if (url.protocol === "http:") {
    if (!["127.0.0.1", "localhost"].includes(url.hostname)) return fault("url-cleartext", { host: url.hostname });
    if (url.port === "") return fault("url-no-port", { host: url.hostname });
  } else if (url.protocol !== "https:") return fault("url-scheme");
  return url.pathname.split("/").includes("session") ? fault("url-prefix") : null;
}

function baseAddress(written: string): string | null {
  const url = Buffer.byteLength(written) > MAX_URL_BYTES ? null : URL.parse(written);
  return url && /^https?:$/.test(url.protocol) ? url.origin + url.pathname.replace(/\/+$/, "") : null;
}

function tokenFault(token: string): Fault | null {
  if (/[^!-~]/.test(token)) return fault("token-chars");
  if (token.length < TOKEN_BYTES.least) return fault("token-short", { bytes: token.length, limit: TOKEN_BYTES.least });
  return token.length > TOKEN_BYTES.most ? fault("token-long", { limit: TOKEN_BYTES.most }) : null;
}

export function chooseTransport({ socket, url, token }: AgentEntry, platform = process.platform): Transport {
  if (socket && platform === "win32") return { kind: "none", fault: fault("socket-unsupported") };
  if (socket && (url || token)) {
    return { kind: "none", fault: fault("transport-conflict", { other: url ? "URL" : "TOKEN" }) };
  }
  if (url && token) {
    const tokenBytes = Buffer.byteLength(token);
    return { kind: "url", base: baseAddress(url), urlFault: urlFault(url), tokenBytes, tokenFault: tokenFault(token) };
  }
  if (url || token) {
    const [set, unset] = url ? ["URL", "TOKEN"] : ["TOKEN", "URL"];
    return { kind: "none", fault: fault("transport-incomplete", { set, unset }) };
  }
  return { kind: "socket", path: socket ?? "", fault: socketFault(socket ?? "") };
}

export const settingFaults = (transport: Transport): Fault[] =>
  (transport.kind === "url" ? [transport.urlFault, transport.tokenFault] : [transport.fault]).filter(isPresent);
