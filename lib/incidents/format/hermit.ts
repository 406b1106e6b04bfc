import { z } from "zod";
import { anchor, certainty, count, flag, list, noHref, place, severity, type TextParts, time } from "./parts";
import { outcome, taskShape } from "./task";

/** The words that a job's run had in earlier incidents. */
const EARLIER_RUN_OUTCOMES = new Map<unknown, string>(
  Object.entries({
    completed: "unconfirmed",
    running: "working",
    "awaiting-approval": "waiting",
    undelivered: "lost",
    "no-chat": "lost",
    "not-posted": "lost",
  }),
);

export function hermitShape(parts: TextParts) {
  const { text, maybe, message, steps } = parts;
  /** `row` is where the incident itself holds what is cited. */
  const evidence = list(z.object({ label: parts.label, row: anchor.nullable() }));
  const verdict = z.object({
    code: parts.code,
    troubled: flag.optional(),
    certainty,
    headline: text,
    detail: text,
    evidence,
  });
  const statements = list(
    z.object({ text, tone: z.enum(["good", "warn", "bad", "neutral", "accent"]), certainty, href: noHref }),
  );
  const record = z.object({
    pid: z.number().nullable(),
    phase: text,
    reason: maybe,
    detail: maybe,
    signal: maybe,
    startedAt: time.nullable(),
    at: time,
    exception: z.object({ type: text, message: text, traceback: text }).nullable(),
  });
  /** How a file was found, and if it could not be read, why. */
  const source = z.object({ state: z.enum(["ok", "absent", "empty", "unreadable"]), cause: maybe });
  const line = z.object({
    offset: count,
    number: count.nullable(),
    text,
    repeats: count,
    /** `received` quotes a message. `known` is a line whose meaning the console knows. `other` may hold anything. */
    kind: z.enum(["received", "known", "other"]),
    /** Lines before it were skipped. */
    gap: flag,
  });
  const item = z.object({
    code: parts.code,
    subject: z.object({ kind: z.enum(["service", "model", "part", "job", "webhook", "chat"]), id: text, name: maybe }),
    since: time.nullable(),
    severity: z.enum(["down", "owed", "risk"]).default("owed"),
    /** Without one, `text` says it all. */
    title: maybe.default(null),
    text,
    nextSteps: steps,
    evidence,
    /** The place of the item that caused it. */
    under: count.nullable(),
  });
  const runOutcome = z.preprocess((word) => EARLIER_RUN_OUTCOMES.get(word) ?? word, outcome.catch("unknown"));
  const run = z.object({ at: time, outcome: runOutcome, taskId: maybe, result: message.nullable(), error: maybe });
  const job = z.object({ place, id: text, name: text, nextRunAt: time.nullable(), runs: list(run) });
  return z.object({
    home: text,
    copiedFrom: maybe,
    adapter: text,
    /** The moment as of which the verdict was judged. */
    now: time,
    /** It was captured for its tasks. It has no diagnosis and no file of the service, and those fields are empty. */
    tasksOnly: flag.default(false),
    ledger: source.extend({
      schema: z.number().nullable(),
      /** The newest event. */
      position: z.object({ seq: z.number(), eventId: text }).nullable(),
    }),
    verdict,
    readings: z.object({ dead: verdict, alive: verdict }).nullable(),
    nextSteps: steps,
    findings: list(z.object({ place, code: parts.code, severity, certainty, text, evidence })),
    /** The other problems that needed attention in the whole home. */
    attention: list(item).default([]),
    perspectives: z.object({ process: statements, lifecycle: statements, work: statements }),
    process: z.object({
      state: z.enum(["alive", "dead", "unverifiable"]),
      /** The operator said so, and nothing was looked up. */
      stated: flag,
      pid: z.number().nullable(),
    }),
    status: source.extend({ record: record.nullable() }),
    /** Newest first. */
    exits: source.extend({ records: list(record), earlier: count }),
    logs: list(source.extend({ file: text, lines: list(line) })),
    /** Those that were asked for, the others newest first, and then those that were added later. */
    tasks: list(taskShape(parts)),
    /** The place in `tasks` of each task that was added, and when it was read. */
    addedTasks: list(z.object({ index: count, at: time })).default([]),
    /** The jobs that are cited, with their newest runs first. */
    jobs: list(job).default([]),
    /** Messages as the sentences above quote them, so that they can be left out there too. */
    quotes: list(message),
    /** Commands as the sentences above quote them. */
    quotedCommands: list(text).default([]),
    /** Each part of an error or a name that a sentence above quotes, with the whole. No copy holds them. */
    excerpts: list(z.object({ text, source: text })).default([]),
    /** Each sentence above that quotes a message, and the same without it. */
    rewordings: list(z.object({ text, withoutMessages: text })).default([]),
    /** The ids of the conversations that are named anywhere above. */
    chats: list(text),
    /** The names that the operator had given them. */
    chatNames: list(z.object({ id: text, name: text })).default([]),
  });
}
