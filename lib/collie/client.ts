// Sends requests to one agent. A socket is asked freely. A request by URL may be billed, so it is sent only on demand.
import type { Ask } from "./live";
import type { AgentMemory } from "./memory";
import { get, type RequestKind } from "./request";
import { type Mask, maskAll } from "./secrets";
import { settingFaults, type Transport } from "./transport";

export interface AgentClient {
  ask: Ask;
  /** Whether its one request by URL has gone out. */
  sent: boolean;
}

interface ClientOptions {
  uid: number;
  memory: AgentMemory;
  /** What the user asks a URL agent for. Any other request gets the last saved response, if there is one. */
  subject: RequestKind | undefined;
  mask: Mask;
}

/** Null for an agent whose settings break a rule. */
export function createClient(
  transport: Transport,
  token: string | null,
  { uid, memory, subject: wanted, mask }: ClientOptions,
): AgentClient | null {
  if (settingFaults(transport).length > 0) return null;
  if (transport.kind === "socket") {
    return { sent: false, ask: (subject, route) => get({ socket: transport.path, uid }, subject, route) };
  }
  if (transport.kind !== "url" || !transport.base || !token) return null;
  const target = { base: transport.base, token };
  const client: AgentClient = {
    sent: false,
    async ask(subject, route) {
      if (client.sent || subject !== wanted || !memory.claimRequest()) return memory.savedReply(route);
      client.sent = true;
      const reply = maskAll(await get(target, subject, route), mask);
      memory.saveReply(route, reply);
      return reply;
    },
  };
  return client;
}
