import * as z from "zod";
import {
  arrayShape,
  blankedHrefShape,
  booleanShape,
  countShape,
  originalIndexShape,
  type TextShapes,
  timestampShape,
} from "./parts";

const artifactDamageShape = z.enum(["missing", "unreadable", "altered"]).nullable();
const yesNoUnknownShape = z.enum(["yes", "no", "unknown"]);

export const taskOutcomeShape = z.enum([
  ...["answered", "delivered", "unconfirmed", "finished", "denied", "cancelled", "working", "waiting", "unknown"],
  ...["lost", "empty", "unusable", "turn-limit", "failed", "cut-off", "stalled", "missed"],
] as const);

function createRequestAndAnswerShape({ text, maybe, excerpt }: TextShapes) {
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
    refusal: z.object({ file: text, offset: countShape, text }).nullable(),
  });
  return z.object({
    taskId: text,
    conversationId: text,
    channel: text,
    status: text,
    state: z.enum(["completed", "failed", "cancelled", "denied", "awaiting-approval", "open"]),
    stage: z.enum(["unclaimed", "model", "tool", "model-or-tool", "blocked"]).nullable(),
    askedAt: timestampShape,
    request: excerpt("message"),
    followUps: arrayShape(z.object({ at: timestampShape, text: excerpt("message") })),
    answer: z.object({ text: excerpt("message").nullable(), at: timestampShape, eventId: text, delivery }).nullable(),
    reason: maybe,
    pendingApproval: z.object({ id: text, at: timestampShape, subject: text, cardPosted: booleanShape }).nullable(),
    lastEvent: z.object({ id: text, at: timestampShape }).nullable(),
    outcome: taskOutcomeShape,
    cutOffAt: timestampShape.nullable(),
    secondAnswer: z.object({ at: timestampShape, text: excerpt("message") }).nullable(),
  });
}

/** The schema for a list of ledger events. Text that an event quotes is omitted, as it could be a message or output. */
const createLedgerEventsShape = ({ text, maybe }: TextShapes) =>
  arrayShape(
    z.object({
      id: text,
      at: timestampShape,
      type: text,
      entityId: text,
      detail: maybe,
      altered: booleanShape.optional(),
    }),
  );

/**
 * The schema for a task's surroundings, such as its memories, plan and related tasks. Their texts repeat what people
 * wrote, so they have the `message` role, and are withheld whenever chat messages are.
 */
function createTaskBackgroundShape(parts: TextShapes) {
  const { text, maybe, message, output, excerpt } = parts;
  const maybeTime = timestampShape.nullable();
  // `standing` (a memory in the system prompt) occurs only in incidents captured in format 1. The value remains because
  // none of the other kinds describes such a memory.
  const given = z.enum(["standing", "recalled", "belief", "task"]);
  const subagentCall = z.object({ call: output, result: output, failed: booleanShape });
  return z.object({
    claimedAt: maybeTime,
    /** The context that the model was given. Null if the incident does not hold it. */
    context: z
      .object({
        packs: arrayShape(z.object({ artifactId: text, at: timestampShape, damage: artifactDamageShape })),
        items: arrayShape(
          z.object({ kind: given, id: text, text: message, outcome: message.nullable(), at: timestampShape }),
        ),
        leftOut: arrayShape(z.object({ id: text, reason: text })),
        cut: booleanShape,
      })
      .nullable(),
    plan: excerpt("message").extend({ artifactId: maybe, damage: artifactDamageShape }).nullable(),
    relatives: arrayShape(
      z.object({ relation: z.enum(["parent", "child"]), id: text, request: message, status: text }),
    ),
    subagents: arrayShape(
      z.object({ actionId: text, name: text, calls: arrayShape(subagentCall), ending: output.nullable() }),
    ),
    polls: arrayShape(
      z.object({
        id: text,
        subject: output,
        since: maybeTime,
        every: maybeTime,
        lastPolledAt: maybeTime,
        deadline: maybeTime,
      }),
    ),
    events: createLedgerEventsShape(parts),
    log: arrayShape(
      z.object({ file: text, offset: countShape, text: output, level: z.enum(["error", "warning", "info"]) }),
    ),
    linesLeftOut: countShape,
  });
}

function createToolCallShapes(parts: TextShapes) {
  const { text, maybe, message, output, excerpt } = parts;
  const drift = z.object({
    eventId: text,
    at: timestampShape,
    approvalId: maybe,
    kind: text,
    harmless: booleanShape,
    newApprovalId: maybe,
  });
  const action = z.object({
    id: text,
    at: timestampShape,
    startedAt: timestampShape.nullable(),
    endedAt: timestampShape.nullable(),
    taskId: text,
    receiptId: maybe,
    tool: text,
    command: maybe,
    subject: text,
    exitCode: z.number().nullable(),
    timedOut: booleanShape,
    returnedError: booleanShape,
    cutOff: booleanShape,
    deniedByPolicy: booleanShape,
    outcome: z.enum(["ran", "not-run", "unknown"]),
    approval: z.enum(["granted", "denied", "pending", "none"]),
    approvalIds: arrayShape(text),
    drifts: arrayShape(drift),
    effects: arrayShape(z.enum(["reads", "writes", "deletes", "network", "unknown"])),
    deletedPaths: arrayShape(text),
    deletedPathsExact: booleanShape,
    deletionUnconfirmed: booleanShape.optional(),
    doubts: arrayShape(text),
    unaskedDeletion: booleanShape,
    differsFromApproved: booleanShape,
    rolledBack: booleanShape,
    damage: artifactDamageShape,
    eventAltered: booleanShape,
  });
  const content = excerpt("output").extend({ artifactId: maybe, damage: artifactDamageShape }).nullable();
  const stream = excerpt("output").nullable();
  const diff = z.object({
    lines: arrayShape(z.object({ kind: z.enum(["added", "removed", "same", "gap"]), text: output })),
    cut: booleanShape,
  });
  const link = <K extends string, S extends z.ZodRawShape>(kind: K, shape: S) =>
    z.object({ kind: z.literal(kind), at: timestampShape, eventId: maybe, altered: booleanShape.optional(), ...shape });
  const chainLink = z.discriminatedUnion("kind", [
    link("request", { again: booleanShape, actionClass: maybe, artifactId: maybe }),
    link("policy", { verdict: text, reason: maybe, risk: maybe }),
    link("approval", {
      id: text,
      state: z.enum(["granted", "denied", "pending"]),
      resolvedAt: timestampShape.nullable(),
      resolvedBy: maybe,
      /** For an approval, how long the permission lasts. For a denial, the reason that the person typed. */
      note: z.union([z.enum(["once", "always_directory", "mutable_workspace"]), message]).nullable(),
      receiptId: maybe,
      prompt: maybe,
      packet: content,
    }),
    link("refusal", { reason: maybe }),
    link("drift", { drift }),
    link("contract", { id: text, effects: arrayShape(text), reversibility: maybe, reused: booleanShape.optional() }),
    link("decision", { id: text, verdict: text, by: maybe, reason: maybe }),
    link("grant", {
      id: text,
      scope: arrayShape(text),
      expiresAt: timestampShape.nullable(),
    }),
    link("execution", { error: output.nullable() }),
    link("receipt", { id: text, resultCode: maybe, summary: output.nullable() }),
    link("reconciliation", { result: maybe, summary: output.nullable() }),
    link("rollback", { status: text, summary: maybe, receiptId: maybe }),
  ]);
  const call = z.object({
    action,
    chain: arrayShape(chainLink),
    otherInput: booleanShape,
    input: content,
    cwd: maybe,
    output: z
      .object({ artifactId: text, damage: artifactDamageShape, stdout: stream, stderr: stream, result: stream })
      .nullable(),
    change: z.object({ path: text, existed: booleanShape.nullable(), diff }).nullable(),
    comparison: z.object({ approvalId: text, difference: diff.nullable() }).nullable(),
    events: createLedgerEventsShape(parts),
    eventCount: countShape,
  });
  const actions = arrayShape(action);
  const questions = z.object({
    unfinished: booleanShape,
    waiting: booleanShape,
    mayHideCall: booleanShape,
    listsEveryCall: booleanShape,
    started: countShape,
    readOnly: z.object({ reply: yesNoUnknownShape, changing: actions, doubtful: actions }),
    deleted: z.object({
      reply: yesNoUnknownShape,
      deleting: actions,
      attempted: actions,
      doubtful: actions,
      withheld: actions,
    }),
    reapproved: z.object({
      reply: yesNoUnknownShape,
      drifts: arrayShape(z.object({ action, drift })),
      differing: actions,
    }),
  });
  return { call, questions };
}

export function createStoredTaskShape(parts: TextShapes) {
  const { text, maybe, phrase } = parts;
  const { call, questions } = createToolCallShapes(parts);
  return z.object({
    place: originalIndexShape,
    exchange: createRequestAndAnswerShape(parts),
    /**
     * Answers to the standard questions about the task's tool calls. Null if the incident omits some of the calls,
     * because an answer could cite an omitted one.
     */
    questions: questions.nullable(),
    calls: arrayShape(call),
    earlierCalls: countShape,
    background: createTaskBackgroundShape(parts),
    integrity: z.object({
      state: z.enum(["intact", "partial", "broken", "deferred"]),
      summary: phrase,
      problems: arrayShape(z.object({ code: text, text: phrase, href: blankedHrefShape })),
      omitted: countShape,
      checked: arrayShape(phrase),
      unchecked: arrayShape(phrase),
      caveat: phrase,
      head: maybe,
    }),
  });
}
