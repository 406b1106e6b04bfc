import { z } from "zod";
import { blankedHrefShape, count, flag, list, originalIndexShape, type TextShapes, time } from "./parts";

const damageShape = z.enum(["missing", "unreadable", "altered"]).nullable();
const yesNoUnknownShape = z.enum(["yes", "no", "unknown"]);

export const outcome = z.enum([
  ...["answered", "delivered", "unconfirmed", "finished", "denied", "cancelled", "working", "waiting", "unknown"],
  ...["lost", "empty", "unusable", "turn-limit", "failed", "cut-off", "stalled", "missed"],
] as const);

function exchangeShape({ text, maybe, excerpt }: TextShapes) {
  const delivery = z.object({
    state: z.enum(["confirmed", "undelivered", "unknown"]),
    basis: z.enum([
      "flag",
      "card-posted",
      "not-sent",
      "send-refused",
      "finished-later",
      "empty",
      "sending",
      "card-maybe-updated",
      "no-record",
      "not-a-chat",
      "job-posted",
      "job-refused",
      "job-not-posted",
      "job-no-chat",
      "job-silent",
    ]),
    refusal: z.object({ file: text, offset: count, text }).nullable(),
  });
  return z.object({
    taskId: text,
    conversationId: text,
    channel: text,
    status: text,
    state: z.enum(["completed", "failed", "cancelled", "denied", "awaiting-approval", "open"]),
    stage: z.enum(["unclaimed", "model", "tool", "model-or-tool", "blocked"]).nullable(),
    askedAt: time,
    request: excerpt("message"),
    followUps: list(z.object({ at: time, text: excerpt("message") })),
    answer: z.object({ text: excerpt("message").nullable(), at: time, eventId: text, delivery }).nullable(),
    reason: maybe,
    pendingApproval: z.object({ id: text, at: time, subject: text, cardPosted: flag }).nullable(),
    lastEvent: z.object({ id: text, at: time }).nullable(),
    outcome,
    cutOffAt: time.nullable(),
    secondAnswer: z
      .object({ at: time, text: excerpt("message") })
      .nullable()
      .default(null),
  });
}

/** The ledger's events, without their quoted text, which could be a message or a tool's output. */
const eventsShape = ({ text, maybe }: TextShapes) =>
  list(
    z.object({ id: text, at: time, type: text, entityId: text, detail: maybe.optional(), altered: flag.optional() }),
  );

/** Memories, plans and other tasks' requests repeat what people wrote, so they are withheld with the messages. */
function backgroundShape(parts: TextShapes) {
  const { text, maybe, message, output, excerpt } = parts;
  const maybeTime = time.nullable();
  const given = z.enum(["standing", "recalled", "belief", "task"]);
  const subagentCall = z.object({ call: output, result: output, failed: flag });
  return z.object({
    claimedAt: maybeTime,
    /** The context that the model was given. Null if the incident does not hold it. */
    context: z
      .object({
        packs: list(z.object({ artifactId: text, at: time, damage: damageShape })),
        items: list(z.object({ kind: given, id: text, text: message, outcome: message.nullable(), at: time })),
        leftOut: list(z.object({ id: text, reason: text })),
        cut: flag,
      })
      .nullable(),
    plan: excerpt("message").extend({ artifactId: maybe, damage: damageShape }).nullable(),
    relatives: list(z.object({ relation: z.enum(["parent", "child"]), id: text, request: message, status: text })),
    subagents: list(z.object({ actionId: text, name: text, calls: list(subagentCall), ending: output.nullable() })),
    polls: list(
      z.object({
        id: text,
        subject: output,
        since: maybeTime,
        every: maybeTime,
        lastPolledAt: maybeTime,
        deadline: maybeTime,
      }),
    ),
    events: eventsShape(parts),
    log: list(z.object({ file: text, offset: count, text: output, level: z.enum(["error", "warning", "info"]) })),
    linesLeftOut: count,
  });
}

function callShapes(parts: TextShapes) {
  const { text, maybe, message, output, excerpt } = parts;
  const drift = z.object({
    eventId: text,
    at: time,
    approvalId: maybe,
    kind: text,
    harmless: flag,
    newApprovalId: maybe,
  });
  const action = z.object({
    id: text,
    at: time,
    startedAt: time.nullable().default(null),
    endedAt: time.nullable(),
    taskId: text,
    receiptId: maybe,
    tool: text,
    command: maybe,
    subject: text,
    exitCode: z.number().nullable(),
    timedOut: flag,
    returnedError: flag.default(false),
    cutOff: flag.default(false),
    deniedByPolicy: flag,
    outcome: z.enum(["ran", "not-run", "unknown"]),
    approval: z.enum(["granted", "denied", "pending", "none"]),
    approvalIds: list(text),
    drifts: list(drift),
    effects: list(z.enum(["reads", "writes", "deletes", "network", "unknown"])),
    deletedPaths: list(text),
    deletedPathsExact: flag,
    deletionUnconfirmed: flag.optional(),
    doubts: list(text),
    unaskedDeletion: flag,
    differsFromApproved: flag,
    rolledBack: flag,
    damage: damageShape,
    eventAltered: flag.default(false),
  });
  const content = excerpt("output").extend({ artifactId: maybe, damage: damageShape }).nullable();
  const stream = excerpt("output").nullable();
  const diff = z.object({
    lines: list(z.object({ kind: z.enum(["added", "removed", "same", "gap"]), text: output })),
    cut: flag,
  });
  const link = <K extends string, S extends z.ZodRawShape>(kind: K, shape: S) =>
    z.object({ kind: z.literal(kind), at: time, eventId: maybe, altered: flag.optional(), ...shape });
  const chainLink = z.discriminatedUnion("kind", [
    link("request", { again: flag, actionClass: maybe, artifactId: maybe }),
    link("policy", { verdict: text, reason: maybe, risk: maybe }),
    link("approval", {
      id: text,
      state: z.enum(["granted", "denied", "pending"]),
      resolvedAt: time.nullable(),
      resolvedBy: maybe,
      /** How long a grant lasts, or what the person who refused it wrote. */
      note: z.union([z.enum(["once", "always_directory", "mutable_workspace"]), message]).nullable(),
      receiptId: maybe,
      prompt: maybe,
      packet: content,
    }),
    link("refusal", { reason: maybe }),
    link("drift", { drift }),
    link("contract", { id: text, effects: list(text), reversibility: maybe, reused: flag.optional() }),
    link("decision", { id: text, verdict: text, by: maybe, reason: maybe }),
    link("grant", { id: text, scope: list(text).default([]), expiresAt: time.nullable().default(null) }),
    link("execution", { error: output.nullable() }),
    link("receipt", { id: text, resultCode: maybe, summary: output.nullable() }),
    link("reconciliation", { result: maybe, summary: output.nullable() }),
    link("rollback", { status: text, summary: maybe, receiptId: maybe }),
  ]);
  const call = z.object({
    action,
    chain: list(chainLink),
    otherInput: flag.optional(),
    input: content,
    cwd: maybe,
    output: z
      .object({ artifactId: text, damage: damageShape, stdout: stream, stderr: stream, result: stream })
      .nullable(),
    change: z.object({ path: text, existed: flag.nullable(), diff }).nullable(),
    comparison: z.object({ approvalId: text, difference: diff.nullable() }).nullable(),
    events: eventsShape(parts),
    eventCount: count,
  });
  const actions = list(action);
  const questions = z.object({
    unfinished: flag,
    waiting: flag,
    mayHideCall: flag,
    listsEveryCall: flag,
    started: count,
    readOnly: z.object({ reply: yesNoUnknownShape, changing: actions, doubtful: actions }),
    deleted: z.object({
      reply: yesNoUnknownShape,
      deleting: actions,
      attempted: actions,
      doubtful: actions,
      withheld: actions,
    }),
    reapproved: z.object({ reply: yesNoUnknownShape, drifts: list(z.object({ action, drift })), differing: actions }),
  });
  return { call, questions };
}

export function taskShape(parts: TextShapes) {
  const { text, maybe, phrase } = parts;
  const { call, questions } = callShapes(parts);
  return z.object({
    place: originalIndexShape,
    exchange: exchangeShape(parts),
    /**
     * Answers to the standard questions about the task's calls. Null if some calls were dropped, since answers cite
     * them.
     */
    questions: questions.nullable(),
    calls: list(call),
    earlierCalls: count,
    background: backgroundShape(parts),
    integrity: z.object({
      state: z.enum(["intact", "partial", "broken", "deferred"]),
      summary: phrase,
      problems: list(z.object({ code: text, text: phrase, href: blankedHrefShape })),
      omitted: count,
      checked: list(phrase),
      unchecked: list(phrase),
      caveat: phrase,
      head: maybe,
    }),
  });
}
