// Who may be dialled, and when. A socket costs nothing to ask. By URL each request may be billed.
import type { Ask } from "./live";
import type { AgentMemory } from "./memory";
import { get, type Subject } from "./request";
import { type Mask, maskAll } from "./secrets";
import { settingFault, type Transport } from "./transport";

export interface Line {
  ask: Ask;
  /** Whether its one request by URL has gone out. */
  sent: boolean;
}

interface Terms {
  uid: number;
  memory: AgentMemory;
  /** What the user asks a URL agent for. Everything else is answered from memory, or not at all. */
  subject: Subject | undefined;
  mask: Mask;
}

/** Null for an agent whose settings break a rule. */
export function lineTo(
  transport: Transport,
  token: string | null,
  { uid, memory, subject: wanted, mask }: Terms,
): Line | null {
  if (settingFault(transport)) return null;
  if (transport.kind === "socket") {
    return { sent: false, ask: (subject, route) => get({ socket: transport.path, uid }, subject, route) };
  }
  if (transport.kind !== "url" || !transport.base || !token) return null;
  const target = { base: transport.base, token };
  const line: Line = {
    sent: false,
    async ask(subject, route) {
      if (line.sent || subject !== wanted || !memory.takeTurn()) return memory.recall(route);
      line.sent = true;
      const reply = maskAll(await get(target, subject, route), mask);
      memory.keep(route, reply);
      return reply;
    },
  };
  return line;
}
