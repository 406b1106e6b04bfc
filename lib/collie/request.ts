// Sends HTTP requests to a Collie agent. No other file connects to an agent. Each request is a single GET with the same
// timeout and response size limit as Collie uses, and redirects are not followed.
import http from "node:http";
import https from "node:https";
import { decodeUtf8 } from "@/lib/base/files";
import { errorCode, errorMessage } from "@/lib/base/text";
import { durationPhraseValue, quotedText, say } from "@/lib/i18n/phrase";
import { createFault, type Fault } from "./reasons";
import { checkSocketPath } from "./socket-path";
import { AGENT_PROTOCOL_VERSION, type AgentResponse } from "./wire";

const ROUTE_PREFIX = "/session/v1";
const REQUEST_TIMEOUTS_MS = { socket: 1000, url: 5000 };
const KIB = 1024;
const MAX_RESPONSE_BYTES = {
  hello: 16 * KIB,
  snapshot: 4096 * KIB,
  conversations: 1024 * KIB,
  conversation: 8192 * KIB,
};

export type RequestKind = keyof typeof MAX_RESPONSE_BYTES;
export const REQUEST_KINDS = Object.keys(MAX_RESPONSE_BYTES) as RequestKind[];

export type AgentAddress = { socket: string; uid: number } | { base: string; token: string };

function faultFromConnectionError(error: unknown, handshaking: boolean): Fault {
  const code = errorCode(error) ?? "";
  if (code === "ECONNREFUSED") return createFault("connection-refused");
  if (code === "ENOTFOUND" || code.startsWith("EAI_")) return createFault("dns-failed", { cause: code });
  const cause = quotedText(code === "EPROTO" ? code : errorMessage(error) || code, 200);
  if (code.startsWith("HPE_")) return { code: "unreadable", detail: say("collie.detail.notHttp", { cause }) };
  return createFault(handshaking && code !== "ECONNRESET" ? "tls-refused" : "connection-failed", { cause });
}

function openRequest(target: AgentAddress, subject: RequestKind, route: string): http.ClientRequest {
  // Leave the protocol version header out of the status request ("hello"). An agent that speaks another version would
  // otherwise write the mismatch to its log.
  const headers = {
    accept: "application/json",
    ...(subject === "hello" ? {} : { "x-collie-session": AGENT_PROTOCOL_VERSION }),
  };
  if ("socket" in target)
    return http.get({ socketPath: target.socket, path: ROUTE_PREFIX + route, headers, agent: false });
  const url = new URL(target.base);
  return (url.protocol === "https:" ? https : http).get(url, {
    // Pass the path separately, because `URL` would treat an id such as ".." as a relative path segment.
    path: target.base.slice(url.origin.length) + ROUTE_PREFIX + route,
    headers: { ...headers, authorization: `Bearer ${target.token}` },
    agent: false,
    // Always verify the certificate, even with NODE_TLS_REJECT_UNAUTHORIZED=0, so no impostor gets the bearer token.
    rejectUnauthorized: true,
  });
}

export function sendAgentRequest(target: AgentAddress, subject: RequestKind, route: string): Promise<AgentResponse> {
  const at = Date.now();
  const notPrivate = "socket" in target && checkSocketPath(target.socket, target.uid).fault;
  if (notPrivate) return Promise.resolve({ at, fault: notPrivate });
  const deadline = "socket" in target ? REQUEST_TIMEOUTS_MS.socket : REQUEST_TIMEOUTS_MS.url;
  const tooLarge = { at, fault: createFault("too-large", { limit: MAX_RESPONSE_BYTES[subject] / KIB }) };
  return new Promise((resolve) => {
    const request = openRequest(target, subject, route);
    const finish = (reply: AgentResponse): void => {
      clearTimeout(timer);
      resolve(reply);
      request.destroy();
    };
    // `setImmediate` lets pending input be read first, so that a busy console does not report a timeout.
    const expire = () =>
      setImmediate(finish, { at, fault: createFault("timeout", { deadline: durationPhraseValue(deadline) }) });
    const timer = setTimeout(expire, deadline);
    let handshaking = false;
    request.on("socket", (socket) => {
      socket.once("connect", () => (handshaking = request.protocol === "https:"));
      socket.once("secureConnect", () => (handshaking = false));
    });
    request.on("error", (error) => finish({ at, fault: faultFromConnectionError(error, handshaking) }));
    request.on("response", (response) => {
      const status = response.statusCode ?? 0;
      response.on("error", (error) => finish({ at, fault: faultFromConnectionError(error, false) }));
      if ("base" in target && (status === 401 || status === 403)) {
        return finish({ at, fault: createFault("token-refused", { status }) });
      }
      if (Number(response.headers["content-length"]) > MAX_RESPONSE_BYTES[subject]) return finish(tooLarge);
      const chunks: Buffer[] = [];
      let size = 0;
      response.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_RESPONSE_BYTES[subject]) finish(tooLarge);
        else chunks.push(chunk);
      });
      response.on("end", () => finish({ at, status, body: decodeUtf8(Buffer.concat(chunks)) }));
    });
  });
}
