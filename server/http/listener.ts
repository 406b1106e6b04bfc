import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { packageRoot } from "@/lib/base/package-root";
import { errorCode, errorMessage } from "@/lib/base/text";
import { Failure } from "@/lib/i18n/failure";
import { type Backend, createBackend } from "../backend";
import { BACKEND_GLOBAL_KEY, REQUEST_URL_HEADER } from "../bridge";
import type { ServerSettings } from "../context";
import { accessDeniedResponse, isAuthorizedRequest, signIn } from "./access";
import { DEFAULT_SECURITY_HEADERS, pageContentSecurityPolicy, reasonToRefuse } from "./guard";
import { isMetricsUrl, metricsResponse } from "./metrics-listener";
import { shareResponse } from "./share-response";

const HOST = "127.0.0.1";

/** True under `npm run dev`. The bundler fixes this value, so the user's environment cannot change it. */
const isDevelopment = process.env.NODE_ENV === "development";

/**
 * Starts listening on the loopback port. Call it before slow start-up work, so that a port in use is reported at once.
 */
export async function listenOnLoopback(port: number): Promise<{ server: http.Server; origin: string }> {
  const server = http.createServer().listen(port, HOST);
  try {
    await once(server, "listening");
  } catch (error) {
    const key = errorCode(error) === "EADDRINUSE" ? "error.portInUse" : "error.port";
    throw new Failure("bad-input", key, { port: String(port), cause: errorMessage(error) });
  }
  return { server, origin: `http://${HOST}:${(server.address() as AddressInfo).port}` };
}

function toWebRequest(incoming: http.IncomingMessage): Request {
  const { method = "GET", url, headers } = incoming;
  const body = method === "POST" ? Readable.toWeb(incoming) : undefined;
  return new Request(`http://${headers.host}${url}`, { method, headers, body, duplex: "half" } as RequestInit);
}

async function sendResponse(response: Response, outgoing: http.ServerResponse): Promise<void> {
  outgoing.writeHead(response.status, { "cache-control": "no-store", ...Object.fromEntries(response.headers) });
  await pipeline(response.body ? Readable.fromWeb(response.body as ReadableStream) : [], outgoing);
}

async function createNextPageHandler(
  server: http.Server,
  origin: string,
  backend: Backend,
): Promise<(...exchange: Parameters<http.RequestListener>) => Promise<void>> {
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: isDevelopment ? "development" : "production" });
  Object.assign(globalThis, { [BACKEND_GLOBAL_KEY]: backend });
  if (!isDevelopment) {
    // Give Next its built config, as its standalone server does. Reading next.config.ts would load a 33 MB compiler.
    const built = JSON.parse(fs.readFileSync(path.join(packageRoot, ".next/required-server-files.json"), "utf8"));
    process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(built.config);
  }
  const { default: next } = await import("next");
  const port = Number(new URL(origin).port);
  // Next accepts WebSocket upgrades on whichever HTTP server it is given, without our access checks. So give it a
  // server that never listens, and forward to that server only the upgrades that are authorised.
  const httpServer = http.createServer();
  if (isDevelopment) {
    server.on("upgrade", async (incoming, socket, head) => {
      socket.on("error", () => socket.destroy());
      if (!reasonToRefuse(incoming) && (await isAuthorizedRequest(incoming)))
        httpServer.emit("upgrade", incoming, socket, head);
      else socket.destroy();
    });
  }
  const app = next({ dev: isDevelopment, dir: packageRoot, httpServer, hostname: HOST, port, quiet: !isDevelopment });
  await app.prepare();
  return app.getRequestHandler();
}

/**
 * Makes `server` handle requests: it answers endpoints and JSON directly, and passes pages to Next. Resolves once Next
 * is ready.
 */
export async function attachRequestHandler(
  server: http.Server,
  settings: ServerSettings,
  report: (fault: string) => void,
): Promise<void> {
  const backend = createBackend(settings, report);
  const pages = createNextPageHandler(server, settings.origin, backend);

  /**
   * Answers a client that is not signed in. Such a client may read only metrics and share links, because their error
   * responses reveal no file paths.
   */
  function answerStranger(incoming: http.IncomingMessage): Response | Promise<Response> {
    const reads = incoming.method === "GET" || incoming.method === "HEAD";
    if (reads && isMetricsUrl(incoming.url)) return metricsResponse(settings.monitor);
    return reads && incoming.url?.startsWith("/share/")
      ? shareResponse(incoming, report)
      : accessDeniedResponse(incoming);
  }

  async function answer(incoming: http.IncomingMessage, outgoing: http.ServerResponse): Promise<void> {
    outgoing.setHeaders(new Map(Object.entries(DEFAULT_SECURITY_HEADERS)));
    const refused = reasonToRefuse(incoming);
    if (refused) return sendResponse(new Response(refused, { status: 403 }), outgoing);
    const signedIn = await signIn(incoming);
    if (signedIn) return sendResponse(signedIn, outgoing);
    if (!(await isAuthorizedRequest(incoming))) return sendResponse(await answerStranger(incoming), outgoing);
    const response = backend.respond(toWebRequest(incoming));
    if (response) return sendResponse(await response, outgoing);
    // Next reads the nonce from the request's Content-Security-Policy header, and adds it to its script tags.
    const policy = pageContentSecurityPolicy(randomBytes(16).toString("base64"), isDevelopment);
    Object.assign(incoming.headers, { "content-security-policy": policy, [REQUEST_URL_HEADER]: incoming.url });
    outgoing.setHeader("content-security-policy", policy);
    await (await pages)(incoming, outgoing);
  }
  server.on("request", (incoming, outgoing) => {
    // Only a malformed request, or a client that has disconnected, fails here.
    answer(incoming, outgoing).catch(() => (outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(400).end()));
  });
  await pages;
}
