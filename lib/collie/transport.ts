// Decides from a Collie agent's settings whether to connect by socket or by URL, and validates those settings as Collie
// does.
import { isPresent } from "@/lib/base/collections";
import { createFault, type Fault } from "./reasons";
import type { AgentConnectionSettings } from "./settings";

const MAX_SOCKET_PATH_BYTES = 103;
const MAX_URL_BYTES = 2048;
const TOKEN_LENGTH_LIMITS = { least: 32, most: 4096 };

/**
 * The connection settings of an agent that are safe to display. They exclude the bearer token, and any part of the URL
 * that could contain one.
 */
export type Transport =
  | { kind: "none"; fault: Fault }
  | { kind: "socket"; path: string; fault: Fault | null }
  | { kind: "url"; base: string | null; urlFault: Fault | null; tokenBytes: number; tokenFault: Fault | null };

function validateSocketPath(path: string): Fault | null {
  if (path === "") return createFault("socket-unset");
  if (!path.startsWith("/")) return createFault("socket-relative", { path });
  const bytes = Buffer.byteLength(path);
  return bytes > MAX_SOCKET_PATH_BYTES ? createFault("socket-too-long", { bytes, limit: MAX_SOCKET_PATH_BYTES }) : null;
}

function validateAgentUrl(written: string): Fault | null {
  if (Buffer.byteLength(written) > MAX_URL_BYTES) return createFault("url-too-long", { limit: MAX_URL_BYTES });
  const url = URL.parse(written);
  if (!url) return createFault("url-invalid");
  if (url.username || url.password) return createFault("url-userinfo");
  // A `?` or `#` with nothing after it passes this check, because Collie accepts it too.
  if (url.search || url.hash) return createFault("url-query");
  if (url.protocol === "http:") {
    if (!["127.0.0.1", "localhost"].includes(url.hostname)) return createFault("url-cleartext", { host: url.hostname });
    if (url.port === "") return createFault("url-no-port", { host: url.hostname });
  } else if (url.protocol !== "https:") return createFault("url-scheme");
  return url.pathname.split("/").includes("session") ? createFault("url-prefix") : null;
}

function displayableBaseUrl(written: string): string | null {
  const url = Buffer.byteLength(written) > MAX_URL_BYTES ? null : URL.parse(written);
  return url && /^https?:$/.test(url.protocol) ? url.origin + url.pathname.replace(/\/+$/, "") : null;
}

function validateBearerToken(token: string): Fault | null {
  if (/[^!-~]/.test(token)) return createFault("token-chars");
  if (token.length < TOKEN_LENGTH_LIMITS.least)
    return createFault("token-short", { bytes: token.length, limit: TOKEN_LENGTH_LIMITS.least });
  return token.length > TOKEN_LENGTH_LIMITS.most
    ? createFault("token-long", { limit: TOKEN_LENGTH_LIMITS.most })
    : null;
}

export function chooseTransport(
  { socket, url, token }: AgentConnectionSettings,
  platform = process.platform,
): Transport {
  if (socket && platform === "win32") return { kind: "none", fault: createFault("socket-unsupported") };
  if (socket && (url || token)) {
    return { kind: "none", fault: createFault("transport-conflict", { other: url ? "URL" : "TOKEN" }) };
  }
  if (url && token) {
    const tokenBytes = Buffer.byteLength(token);
    return {
      kind: "url",
      base: displayableBaseUrl(url),
      urlFault: validateAgentUrl(url),
      tokenBytes,
      tokenFault: validateBearerToken(token),
    };
  }
  if (url || token) {
    const [set, unset] = url ? ["URL", "TOKEN"] : ["TOKEN", "URL"];
    return { kind: "none", fault: createFault("transport-incomplete", { set, unset }) };
  }
  return { kind: "socket", path: socket ?? "", fault: validateSocketPath(socket ?? "") };
}

export const listConnectionSettingFaults = (transport: Transport): Fault[] =>
  (transport.kind === "url" ? [transport.urlFault, transport.tokenFault] : [transport.fault]).filter(isPresent);
