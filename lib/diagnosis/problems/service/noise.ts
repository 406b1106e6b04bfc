// Rules for log lines that look like errors but do not stop anyone from getting an answer.

import { uniq } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { countMarkOccurrences } from "@/lib/hermit/logs/marks";
import { requestsAfterLogLine } from "../../case";
import { cite, formatErrorForDisplay, formatLoggedError, quotedText, type Rule, say } from "../rule";

export const unhandledPlatformEventsRule: Rule = (c) => {
  const lines = c.marks.filter(({ kind }) => kind === "unhandled-event");
  const last = lines.at(-1);
  const types = uniq(lines.map(({ detail }) => detail ?? "?")).slice(-5);
  return (
    last && {
      ...{ code: "unhandled-events", severity: "note", facts: lines, lastAt: last.before, evidence: [cite.line(last)] },
      title: say("unhandled-events.title"),
      detail: say("unhandled-events.detail", { types: quotedText(types.join(", ")) }),
    }
  );
};

/**
 * How many times Hermit's background saving of memories must fail before the console treats that as a risk. The
 * failures must also number at least half of the run's requests. Fewer count as routine errors of the model provider.
 */
const MIN_BACKGROUND_FAILURES_FOR_RISK = 3;

export const backgroundWorkFailuresRule: Rule = (c, isNew) => {
  const lines = c.allMarks.filter((mark) => mark.kind === "background-failed" && isNew(mark));
  const requests = c.ledger?.activity.filter((at) => at >= (c.run?.upFrom ?? 0)).length ?? 0;
  // Count this run's failed tasks, to subtract them from the background failures below. When the model is unreachable,
  // the background call after each failed task fails too, and is not a separate problem.
  const failed = uniq(
    [...c.tasks, ...(c.ledger?.finished ?? [])].flatMap(({ state, askedAt, taskId }) =>
      state === "failed" && askedAt >= (c.run?.upFrom ?? 0) ? taskId : [],
    ),
  ).length;
  return [...groupBy(lines, ({ id }) => id ?? "")].slice(0, 5).map(([about, own]) => {
    const last = own.at(-1);
    if (!last) return null;
    const isMemory = about.startsWith("memory_");
    const isOver = requestsAfterLogLine(c, last).length >= MIN_BACKGROUND_FAILURES_FOR_RISK;
    const lasts =
      isMemory &&
      c.state !== "down" &&
      !isOver &&
      countMarkOccurrences(own) - failed >= Math.max(MIN_BACKGROUND_FAILURES_FOR_RISK, requests / 2);
    return {
      ...{ code: "background-failed", severity: lasts ? "risk" : "note", about, facts: own, lastAt: last.before },
      title: say(lasts ? "background-failed.lasts" : "background-failed.title", { isMemory }),
      detail: say("background-failed.detail", {
        count: countMarkOccurrences(own),
        error: formatErrorForDisplay(formatLoggedError(last), 360),
      }),
      error: quotedText(formatLoggedError(last), 2000),
      evidence: [cite.line(last)],
      closes: "restarted",
      steps: [lasts && { text: say("step.readError"), at: cite.line(last) }],
    };
  });
};
