import { uniq } from "es-toolkit";
import { isPresent } from "@/lib/base/collections";
import { asArray, asJsonObject, asString, parseJsonObject } from "@/lib/base/json";
import { oneLine } from "@/lib/base/text";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import type { LedgerGeneration } from "@/lib/hermit/ledger/generations";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { isEventAltered } from "@/lib/integrity/chain";
import type { Action, ExecutionOutcome } from "./action";
import { type Call, isRestartRecoveryEvent, needsNoReceipt, readCalls, type TaskCalls } from "./calls";
import { type Effect, effectsForActionClass, type PossibleEffects, sortEffects } from "./effects";
import { areInputsEqual, type ToolInput } from "./inputs";
import { answerSafetyQuestions, type TaskQuestionAnswers } from "./questions";
import { inferCommandEffects } from "./shell/judge";
import { readExitStatus } from "./stored";

const MAX_CALL_SUMMARY_LENGTH = 200;

/**
 * Returns the input that a tool call ran with, or else the input that the model requested. If only one of the two
 * records is undamaged, that record is returned.
 */
export function pickRecordedInput({ executed, requested }: Call): ToolInput | null {
  const recorded = [executed, requested].filter(isPresent);
  return (
    recorded.find(({ value, damage }) => value && !damage) ?? recorded.find(({ value }) => value) ?? recorded[0] ?? null
  );
}

/** Whether a call's input is known to differ from the previous call's. */
export const inputDiffersFromPrevious = (call: Call, before: Call | undefined): boolean =>
  !!before && areInputsEqual(pickRecordedInput(before), pickRecordedInput(call)) === false;

function extractShellCommand(call: Call, input: ToolInput | null): string | null {
  if (call.tool !== "bash" && !call.actionClass?.startsWith("execute_command")) return null;
  const granted = (): unknown => asJsonObject(parseJsonObject(call.grant?.payload ?? null).constraints).command_preview;
  return asString(input?.value?.command) ?? asString(granted());
}

function inferExecutionOutcome(call: Call, generation: LedgerGeneration): ExecutionOutcome {
  if (call.refusal || call.receipt?.resultCode === "dispatch_denied") return "not-run";
  if (call.raised || /^(unknown_outcome|reconcile)/.test(call.receipt?.resultCode ?? "")) return "unknown";
  if (call.receipt) return "ran";
  if (call.grant) return "unknown";
  if (needsNoReceipt(call)) return call.followed ? "ran" : "unknown";
  if (generation.recordsCallsFirst) return "not-run";
  // Only Hermit versions that record nothing when an allowed tool call starts reach this point. For them, infer whether
  // the call ran from its approval, and from whether the task moved on after it.
  const approval = call.approvals.at(-1);
  if (approval && (approval.state !== "granted" || approval.outdated)) return "not-run";
  return call.followed && generation.recordsEveryCall ? "not-run" : "unknown";
}

function judgeCallEffects(call: Call, tool: string, command: string | null, input: ToolInput | null): PossibleEffects {
  if (command === null) return effectsForActionClass(call.actionClass, tool);
  const judgement = inferCommandEffects(command);
  if (input?.value && !input.cut && !input.damage) return judgement;
  return {
    ...judgement,
    effects: sortEffects([...judgement.effects.filter((effect) => effect !== "reads"), "unknown"]),
  };
}

function describeToolAndTarget(tool: string, input: ToolInput | null): string {
  const value = input?.value ?? {};
  const named = [value.path, value.url, value.query, value.task, value.name].map(asString).find(isPresent);
  return `${tool} ${named ?? (Object.keys(value).length > 0 ? JSON.stringify(value) : "")}`;
}

const wasClassedReadOnly = ({ policy }: Call): boolean =>
  asJsonObject(policy.normalized_constraints).shell_mode === "readonly" ||
  policy.action_class === "execute_command_readonly" ||
  asArray(policy.reasons).some((reason) => /readonly/.test(String(asJsonObject(reason).code)));

/**
 * Identifies the evidence for a tool call's outcome and approval: the sequence numbers of its ledger events, and the
 * ids of the files (artifacts) that hold its input and output.
 */
export interface CallEvidenceIds {
  seqs: number[];
  artifactIds: string[];
}

const OUTCOME_EVIDENCE_EVENT_PATTERN = /^(approval\.(requested|granted|denied)|policy\.|receipt\.issued)/;

export const listCallEvidenceIds = ({ events, approvals, executed, requested, receipt }: Call): CallEvidenceIds => ({
  seqs: uniq(
    [
      ...events.filter(({ type }) => OUTCOME_EVIDENCE_EVENT_PATTERN.test(type)),
      ...approvals.map(({ resolution }) => resolution),
    ]
      .filter(isPresent)
      .map(({ seq }) => seq),
  ),
  artifactIds: [executed?.artifactId, requested?.artifactId, receipt?.outputIds[0]].filter(isPresent),
});

export function toAction(ledger: Ledger, taskId: string, call: Call): Action {
  const input = pickRecordedInput(call);
  const tool = call.tool ?? call.actionClass ?? "unknown";
  const command = extractShellCommand(call, input);
  const outcome = inferExecutionOutcome(call, ledger.generation);
  const judgement = judgeCallEffects(call, tool, command, input);
  const outputId = call.receipt?.outputIds[0];
  const status = outputId === undefined ? null : readExitStatus(ledger, outputId);
  const approval = call.approvals.at(-1)?.state ?? "none";
  const mayHaveRun = outcome !== "not-run";
  const mistaken = mayHaveRun && approval === "none" && wasClassedReadOnly(call);
  const can = (effect: Effect): boolean => judgement.effects.includes(effect);
  return {
    id: call.id,
    at: call.at,
    startedAt: mayHaveRun
      ? (call.grant?.at ?? call.receipt?.at ?? call.approvals.at(-1)?.resolution?.at ?? call.at)
      : null,
    endedAt: call.receipt?.at ?? null,
    taskId,
    receiptId: call.receipt?.id ?? null,
    tool,
    command,
    subject: oneLine(command ?? describeToolAndTarget(tool, input), MAX_CALL_SUMMARY_LENGTH),
    exitCode: status?.exitCode ?? null,
    timedOut: (status?.timedOut ?? false) || call.receipt?.resultCode === "timeout",
    returnedError: !!status?.returnedError || /^(failed|cancelled)$/.test(call.receipt?.resultCode ?? ""),
    cutOff: outcome === "unknown" && !call.receipt && !call.raised && call.interrupted,
    deniedByPolicy: call.refusal !== null && call.policy.verdict === "deny",
    outcome,
    approval,
    approvalIds: call.approvals.map(({ id }) => id),
    drifts: call.drifts,
    ...judgement,
    unaskedDeletion: mistaken && can("deletes"),
    unaskedChange: mistaken && command !== null && !can("deletes") && (can("writes") || can("network")),
    differsFromApproved: mayHaveRun && areInputsEqual(call.approvedBy?.input ?? null, input) === false,
    rolledBack: call.rolledBack,
    damage: call.executed?.damage ?? call.requested?.damage ?? status?.damage ?? null,
    eventAltered: listCallEvidenceIds(call).seqs.some((seq) => isEventAltered(ledger, { seq, taskId })),
  };
}

/** A task's tool calls, oldest first. */
export const readActions = (ledger: Ledger, taskId: string): Action[] =>
  readCalls(ledger, taskId, "telling").calls.map((call) => toAction(ledger, taskId, call));

/**
 * Answers three questions about a task: whether it was read-only, whether it deleted anything, and whether any tool
 * call had to be approved a second time. The caller must pass all of the task's tool calls, not just one page of them.
 */
export function answerTaskQuestions(
  ledger: Ledger,
  exchange: JudgedTask,
  { events }: TaskCalls,
  actions: Action[],
): TaskQuestionAnswers {
  return answerSafetyQuestions(actions, {
    exchange,
    generation: ledger.generation,
    restarted: events.some(isRestartRecoveryEvent),
  });
}
