import { DAY, MINUTE } from "@/lib/base/durations";
import { adapterNamed } from "@/lib/hermit/adapters";
import { cite, type Rule, say, timePhraseValue } from "../rule";

/**
 * Some adapters, on starting, silently discard the chat messages that were sent while the service was down. For such an
 * adapter, this rule notes the latest downtime, since messages from that period are lost.
 */
export const messagesDroppedWhileDown: Rule = (c) => {
  const [from, to] = [c.runs.at(-2)?.upUntil, c.run?.startedAt];
  if (!adapterNamed(c.adapter)?.dropsWaitingMessages || !from || !to || to - from < MINUTE || c.now - to > DAY)
    return null;
  return {
    ...{ code: "backlog-dropped", severity: "note", since: from, until: to, lastAt: to, evidence: [cite.status(c)] },
    title: say("backlog-dropped.title"),
    detail: say("backlog-dropped.detail", {
      from: timePhraseValue(from),
      to: timePhraseValue(to),
      platform: say("platform", { adapter: c.adapter }),
    }),
  };
};
