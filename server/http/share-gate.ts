// Opens and closes the listener that lets other machines open share links.
import type { IncomingMessage, Server } from "node:http";
import { SECOND } from "@/lib/base/durations";
import { errorCode, errorMessage } from "@/lib/base/text";
import { readAudience, type ShareAudience } from "@/lib/incidents/audience";
import { hasActiveShareLink } from "@/lib/incidents/links";
import { listAddresses, toOrigin } from "./addresses";
import { listenAtCliOptionAddress, startReadOnlyHttpServer } from "./outer-listener";

const LOOPBACK = "127.0.0.1";

/**
 * How often, in milliseconds, to check whether the server for share links must start, move or stop. The check notices
 * expired links, a lost IP address, and a change that another running console made to who may open links.
 */
export const SHARE_LISTENER_UPDATE_INTERVAL = 5 * SECOND;

export interface ShareListenerStatus {
  /** Who can open share links, as chosen on the sharing page. Null when `--share-listen` decides instead. */
  audience: ShareAudience | null;
  reach: ShareAudience["reach"];
  /** The base URL of share links. */
  base: string;
  /** The origin at which the share listener is listening, or null if it is closed. */
  listening: string | null;
  /** The error that prevented the share listener from starting, or null if there was none. */
  fault: { kind: "port-taken" | "address-gone" | "other"; cause: string } | null;
}

export interface ShareListener {
  status(): ShareListenerStatus;
  /**
   * Starts, moves or stops the server for share links. It listens only while a share link is active and the user has
   * allowed other machines to open links.
   */
  update(now?: number): Promise<void>;
}

type RequestResponder = (incoming: IncomingMessage) => Response;

/** Opens the share listener for `--share-listen`. It stays open for as long as the console runs. */
export async function openAlwaysOnShareListener(
  address: string,
  url: string | undefined,
  respond: RequestResponder,
): Promise<ShareListener> {
  const listening = await listenAtCliOptionAddress("--share-listen", address, respond);
  const base = url ?? listening;
  const isLoopback = /^(?:127\.[\d.]+|localhost|\[::1\])$/.test(new URL(base).hostname);
  const reach = isLoopback ? "local" : url ? "public" : "network";
  return { status: () => ({ audience: null, reach, base, listening, fault: null }), update: async () => {} };
}

/**
 * Creates a server for share links that starts and stops according to who the user allows to open them. If links are
 * allowed only on this machine, they use the console's own `origin`, and no extra server runs.
 */
export function createOnDemandShareListener(origin: string, respond: RequestResponder): ShareListener {
  let status: ShareListenerStatus = {
    audience: { reach: "local" },
    reach: "local",
    base: origin,
    listening: null,
    fault: null,
  };
  let server: Server | undefined;

  function close(): void {
    server?.close().closeAllConnections();
    server = undefined;
  }

  async function follow(
    audience: ShareAudience,
    now: number,
  ): Promise<Pick<ShareListenerStatus, "base" | "listening" | "fault">> {
    if (audience.reach === "local") return { base: origin, listening: null, fault: null };
    const host = audience.reach === "network" ? audience.host : LOOPBACK;
    const wanted = toOrigin(host, audience.port);
    const closed = { base: audience.reach === "public" ? audience.url : wanted, listening: null, fault: null };
    try {
      // Check that the machine still has the address. A socket reports no error when its address goes away, as happens
      // when a laptop changes networks.
      if (audience.reach === "network" && !listAddresses().some((address) => address.host === host)) {
        return { ...closed, fault: { kind: "address-gone", cause: host } };
      }
      if (!hasActiveShareLink(now)) return closed;
      if (status.listening !== wanted) {
        close();
        server = await startReadOnlyHttpServer(host, audience.port, respond);
      }
      return { ...closed, listening: wanted };
    } catch (error) {
      const kind = errorCode(error) === "EADDRINUSE" ? "port-taken" : "other";
      return { ...closed, fault: { kind, cause: errorMessage(error) } };
    }
  }

  let lastUpdate = Promise.resolve();
  function update(now = Date.now()): Promise<void> {
    lastUpdate = lastUpdate.then(async () => {
      const audience = readAudience();
      status = { audience, reach: audience.reach, ...(await follow(audience, now)) };
      if (!status.listening) close();
    });
    return lastUpdate;
  }

  return { status: () => status, update };
}
