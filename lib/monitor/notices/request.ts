// Sends the monitor's outgoing HTTP requests, to a webhook or a heartbeat service.
import type { Dispatcher, RequestInit } from "undici";
import { SECOND } from "@/lib/base/durations";
import { errorMessage } from "@/lib/base/text";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { readResponseBody } from "./answer";

export const HTTP_TIMEOUT_MS = 10 * SECOND;

/** Matches loopback hostnames. Requests to them bypass the proxy, which may be on another machine. */
const LOOPBACK_HOSTNAME_PATTERN = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface HttpResponse {
  ok: boolean;
  status: number;
  retryAfter: string | null;
  body: string;
}

/**
 * Loads undici lazily, since it is large and most commands make no request. After bundling, the module has only a
 * default export.
 */
const loadUndici = async () => (await import("undici")).default as unknown as typeof import("undici");

/** Reads a proxy's address from the environment. Like curl, it accepts one with no scheme, such as 127.0.0.1:7890. */
function readProxyVariable(variable: string): string {
  const address = (process.env[variable.toLowerCase()] || process.env[variable] || "").trim();
  const whole = address === "" || address.includes("://") ? address : `http://${address}`;
  if (whole !== "" && !URL.canParse(whole)) throw new Failure("bad-input", "watch.error.proxy", { variable });
  return whole;
}

async function createDispatcher({ hostname }: URL): Promise<Dispatcher> {
  const { Agent, EnvHttpProxyAgent } = await loadUndici();
  if (LOOPBACK_HOSTNAME_PATTERN.test(hostname)) return new Agent();
  const proxies = { httpProxy: readProxyVariable("HTTP_PROXY"), httpsProxy: readProxyVariable("HTTPS_PROXY") };
  // Send plain HTTP requests without a CONNECT tunnel, because many proxies allow tunnels only to port 443.
  return new EnvHttpProxyAgent({ ...proxies, proxyTunnel: false });
}

/**
 * Sends a request through the proxy set in the environment, without following redirects. Rejects if there is no
 * response.
 */
export async function sendHttpRequest(url: URL, init: RequestInit = {}): Promise<HttpResponse> {
  const [{ fetch }, dispatcher] = await Promise.all([loadUndici(), createDispatcher(url)]);
  try {
    const signal = AbortSignal.timeout(HTTP_TIMEOUT_MS);
    const { ok, status, headers, body } = await fetch(url, { ...init, dispatcher, signal, redirect: "manual" });
    return { ok, status, retryAfter: headers.get("retry-after"), body: await readResponseBody(body ?? []) };
  } finally {
    await dispatcher.destroy();
  }
}

/** Describes why a request got no response. `fetch` puts the reason in the innermost `cause` of its error. */
export function describeRequestError(error: unknown, t: Translator): string {
  if (error instanceof Failure) return t(error.key, error.params);
  const { cause } = error as Error;
  return (cause ? describeRequestError(cause, t) : "") || errorMessage(error);
}
