import * as z from "zod";
import {
  arrayShape,
  blankedHrefShape,
  booleanShape,
  certaintyShape,
  countShape,
  findingSeverityShape,
  htmlAnchorShape,
  originalIndexShape,
  problemSubjectKindShape,
  type TextShapes,
  timestampShape,
} from "./parts";
import { createStoredTaskShape, taskOutcomeShape } from "./task";

const problemSeverityShape = z.enum(["down", "owed", "risk"]);

export function createHermitEvidenceShape(parts: TextShapes) {
  const { text, maybe, message, phrase, steps } = parts;
  /**
   * A list of citations. `row` is the HTML anchor of the cited evidence, or null if the incident does not contain it.
   */
  const evidence = arrayShape(z.object({ label: phrase, name: phrase.optional(), row: htmlAnchorShape.nullable() }));
  const verdict = z.object({
    code: parts.code,
    troubled: booleanShape.optional(),
    certainty: certaintyShape,
    headline: phrase,
    detail: phrase,
    evidence,
  });
  const statements = arrayShape(
    z.object({
      text: phrase,
      tone: z.enum(["good", "warn", "bad", "neutral", "accent"]),
      certainty: certaintyShape,
      href: blankedHrefShape,
    }),
  );
  const record = z.object({
    pid: z.number().nullable(),
    phase: text,
    reason: maybe,
    detail: maybe,
    signal: maybe,
    startedAt: timestampShape.nullable(),
    at: timestampShape,
    exception: z.object({ type: text, message: text, traceback: text }).nullable(),
  });
  /** Whether a file could be read, and if not, why. */
  const source = z.object({ state: z.enum(["ok", "absent", "empty", "unreadable"]), cause: maybe });
  const line = z.object({
    offset: countShape,
    number: countShape.nullable(),
    text,
    repeats: countShape,
    /**
     * `received` is a line that quotes a chat message. `known` is any other recognised line. `other` is an unrecognised
     * line, which may contain anything.
     */
    kind: z.enum(["received", "known", "other"]),
    /** True if lines were skipped just before this one. */
    gap: booleanShape,
  });
  const item = z.object({
    code: parts.code,
    subject: z.object({ kind: problemSubjectKindShape, id: text, name: maybe }),
    since: timestampShape.nullable(),
    severity: problemSeverityShape,
    certainty: certaintyShape.optional(),
    /** True for the problem that the incident is about. */
    isMain: booleanShape,
    title: phrase,
    text: phrase,
    nextSteps: steps,
    evidence,
    /** The index in `attention` of the item that caused this one. */
    under: countShape.nullable(),
  });
  const problem = z.object({
    title: phrase,
    /** True if the verdict describes this problem, and false if an attention item does. */
    isVerdict: booleanShape,
    /** The problem's severity. Null if the incident stores only a verdict, with no details of the problem. */
    severity: problemSeverityShape.nullable(),
    /** Null if the problem concerns the whole home and not one adapter. */
    adapter: maybe,
    since: timestampShape.nullable(),
    mayBeShorter: booleanShape,
    /** The first few chats, jobs and webhooks that the problem affected. `affectedCount` is their total number. */
    affected: arrayShape(z.object({ kind: problemSubjectKindShape, id: text, name: phrase })),
    affectedCount: countShape,
    /** How many requests the problem had affected at the time of capture. */
    requests: countShape,
  });
  const run = z.object({
    at: timestampShape,
    outcome: taskOutcomeShape,
    taskId: maybe,
    result: message.nullable(),
    error: maybe,
  });
  const job = z.object({
    place: originalIndexShape,
    id: text,
    name: text,
    nextRunAt: timestampShape.nullable(),
    runs: arrayShape(run),
  });
  return z.object({
    home: text,
    copiedFrom: maybe,
    adapter: text,
    /** The time that the rules used as "now" when they reached the verdict. */
    now: timestampShape,
    /** True if only chosen tasks were captured. The fields for the diagnosis and the service's files are then empty. */
    tasksOnly: booleanShape,
    ledger: source.extend({
      schema: z.number().nullable(),
      /** The ledger's newest event at the time of capture. */
      position: z.object({ seq: z.number(), eventId: text }).nullable(),
    }),
    environment: z.object({ system: maybe, provider: maybe, model: maybe }),
    /** The incident's main problem. Null if nothing was wrong, or if only chosen tasks were captured. */
    problem: problem.nullable(),
    verdict,
    readings: z.object({ dead: verdict, alive: verdict }).nullable(),
    nextSteps: steps,
    findings: arrayShape(
      z.object({
        place: originalIndexShape,
        code: parts.code,
        severity: findingSeverityShape,
        certainty: certaintyShape,
        text: phrase,
        evidence,
      }),
    ),
    /** The home's problems that needed attention, apart from the problem that the verdict describes. */
    attention: arrayShape(item),
    perspectives: z.object({ process: statements, lifecycle: statements, work: statements }),
    process: z.object({
      state: z.enum(["alive", "dead", "unverifiable"]),
      /** True if the operator supplied the state, and the process was not looked up. */
      stated: booleanShape,
      pid: z.number().nullable(),
    }),
    status: source.extend({ record: record.nullable() }),
    /** The latest exits of `hermit serve`, newest first. `earlier` counts the older exits that were not stored. */
    exits: source.extend({ records: arrayShape(record), earlier: countShape }),
    /**
     * The captured logs. A restart may empty a log, so one file can appear twice: from before and after the restart.
     * `period` is set only on the copy that the diagnosis does not cite.
     */
    logs: arrayShape(
      source.extend({ file: text, period: z.enum(["before", "after"]).optional(), lines: arrayShape(line) }),
    ),
    /**
     * The captured tasks: those that the user chose, or else those relevant to the diagnosis, newest first. Tasks that
     * were added after the capture come last.
     */
    tasks: arrayShape(createStoredTaskShape(parts)),
    /** For each task added after the capture, its index in `tasks` and the time at which it was read. */
    addedTasks: arrayShape(z.object({ index: countShape, at: timestampShape })),
    /** The scheduled jobs that the diagnosis cites. Each job's runs are listed newest first. */
    jobs: arrayShape(job),
    /** The ids of all the conversations that this evidence mentions. */
    chats: arrayShape(text),
    /** The display name of each conversation in `chats`. */
    chatNames: arrayShape(z.object({ id: text, name: phrase })),
  });
}
