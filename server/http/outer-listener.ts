// Starts the small HTTP servers that other machines may reach, for share links and metrics. They use neither a router
// nor Next: one function answers every request.
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { SECOND } from "@/lib/base/durations";
import { errorMessage } from "@/lib/base/text";
import { Failure } from "@/lib/i18n/failure";
import { listAddresses, toOrigin } from "./addresses";
import { parseHostPort } from "./host-port";

const MAX_CONNECTIONS = 100;
const HTTP_SERVER_TIMEOUTS = {
  headersTimeout: 10 * SECOND,
  requestTimeout: 10 * SECOND,
  connectionsCheckingInterval: 5 * SECOND,
};

/** Answers one request. It must not throw, since the listener does not catch errors. */
type RequestResponder = (incoming: http.IncomingMessage) => Response | Promise<Response>;

/** Starts an HTTP server that passes GET and HEAD requests to `respond`, and refuses every other method. */
export async function startReadOnlyHttpServer(
  host: string,
  port: number,
  respond: RequestResponder,
): Promise<http.Server> {
  const server = http.createServer(HTTP_SERVER_TIMEOUTS, async (incoming, outgoing) => {
    const reads = incoming.method === "GET" || incoming.method === "HEAD";
    const response = reads
      ? await respond(incoming)
      : new Response(null, { status: 405, headers: { allow: "GET, HEAD" } });
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  });
  Object.assign(server, { maxConnections: MAX_CONNECTIONS, timeout: 60 * SECOND });
  await once(server.listen(port, host), "listening");
  return server;
}

/**
 * Starts a read-only HTTP server at `address` (`HOST:PORT`), and resolves to the origin that other machines can use.
 * `flag` is the command-line option that gave the address, for use in error messages.
 */
export async function listenAtCliOptionAddress(
  flag: string,
  address: string,
  respond: RequestResponder,
): Promise<string> {
  const { host, port } = parseHostPort(flag, address);
  const server = await startReadOnlyHttpServer(host, port, respond).catch((error) => {
    throw new Failure("bad-input", "error.listen", { flag, address, cause: errorMessage(error) });
  });
  const isEveryInterface = host === "0.0.0.0" || host === "::";
  const reachedAt = isEveryInterface ? listAddresses().find((one) => !one.host.includes(":"))?.host : host;
  return toOrigin(reachedAt ?? "127.0.0.1", (server.address() as AddressInfo).port);
}
