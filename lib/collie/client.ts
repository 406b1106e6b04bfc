// Sends requests to one agent. Requests over a Unix socket are unrestricted. A request to a URL may cost money, so one
// is sent only when the user asks for it.
import type { AgentRequestSender } from "./live";
import type { AgentResponseStore } from "./memory";
import { type RequestKind, sendAgentRequest } from "./request";
import { maskNestedStrings, type TokenMasker } from "./secrets";
import { listConnectionSettingFaults, type Transport } from "./transport";

export interface AgentClient {
  ask: AgentRequestSender;
  /** True once a request has been sent to the agent's URL. A client sends at most one such request. */
  sent: boolean;
}

interface ClientOptions {
  uid: number;
  memory: AgentResponseStore;
  /**
   * The kind of request that the user allowed to be sent, if the agent is reached by URL. A request of any other kind
   * is not sent, and returns the last saved response, if there is one.
   */
  subject: RequestKind | undefined;
  mask: TokenMasker;
}

/** Creates a client for an agent, or returns null if the agent's settings are invalid. */
export function createClient(
  transport: Transport,
  token: string | null,
  { uid, memory, subject: wanted, mask }: ClientOptions,
): AgentClient | null {
  if (listConnectionSettingFaults(transport).length > 0) return null;
  if (transport.kind === "socket") {
    return { sent: false, ask: (subject, route) => sendAgentRequest({ socket: transport.path, uid }, subject, route) };
  }
  if (transport.kind !== "url" || !transport.base || !token) return null;
  const target = { base: transport.base, token };
  const client: AgentClient = {
    sent: false,
    async ask(subject, route) {
      if (client.sent || subject !== wanted || !memory.claimRequest()) return memory.savedReply(route);
      client.sent = true;
      const reply = maskNestedStrings(await sendAgentRequest(target, subject, route), mask);
      memory.saveReply(route, reply);
      return reply;
    },
  };
  return client;
}
