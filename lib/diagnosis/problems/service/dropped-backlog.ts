import { DAY, MINUTE } from "@/lib/base/durations";
import { adapterNamed } from "@/lib/hermit/adapters";
import { cite, type Rule, say, timeValue } from "../rule";

/** The latest start discarded whatever was sent while serve was down. It leaves no trace of those messages. */
export const messagesDroppedWhileDown: Rule = (c) => {
  const [from, to] = [c.runs.at(-2)?.upUntil, c.run?.startedAt];
  if (!adapterNamed(c.adapter)?.dropsWaitingMessages || !from || !to || to - from < MINUTE || c.now - to > DAY)
    return null;
  return {
    ...{ code: "backlog-dropped", severity: "note", since: from, until: to, lastAt: to, evidence: [cite.status(c)] },
    title: say("backlog-dropped.title"),
    detail: say("backlog-dropped.detail", {
      from: timeValue(from),
      to: timeValue(to),
      platform: say("platform", { adapter: c.adapter }),
    }),
  };
};
