// A tap is something sent to an agent from the phone: an answer, a message, a stop or a button. It has "landed" once
// the agent has accepted it. Collie records taps in its receipts, `sends/` and its audit log, under one request id.
import { uniq } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { MINUTE } from "@/lib/base/durations";
import { type Fields, fields, list, string } from "@/lib/base/json";
import { DEFAULT_SESSION } from "./durable-only";
import type { StateFolder } from "./state-files";
import type { Transcript } from "./transcript";
import { label, time } from "./wire";

const AUDIT_BYTES = 4 * 1024 * 1024;
const SENDS_LIMIT = 1000;
const ACTS = ["answer", "send", "abort", "action"];

/** What one file records about one request. */
export interface TapRecord {
  file: string;
  requestId: string;
  at: number | null;
  act: string;
  agent: string | null;
  paneId: string | null;
  askId: string | null;
  /** The option that was chosen, the button, or the start of the message. */
  what: string | null;
  state: string;
  reason: string | null;
  decidedBy: string | null;
}

export type Outcome = "landed" | "not-landed" | "unknown" | "on-its-way";

export interface Tap extends Omit<TapRecord, "file"> {
  outcome: Outcome;
  /** Evidence about the outcome beyond the last record: from the conversation, or from an earlier try. */
  proof: "message-seen" | "question-answered" | "earlier-try" | null;
  question: string | null;
  tries: number;
  files: string[];
}

function readReceipts(state: StateFolder, file: string, act: string | null): TapRecord[] {
  return list(state.document(file).receipts)
    .map(fields)
    .map((receipt) => ({
      file,
      requestId: label(receipt.requestId) ?? "",
      at: time(receipt.at),
      act: act ?? label(receipt.act, 32) ?? "?",
      agent: null,
      paneId: label(receipt.paneId),
      askId: label(receipt.target === "ask" ? receipt.targetId : receipt.askId),
      what: label(receipt.target === "action" ? receipt.targetId : receipt.optionId),
      state: label(receipt.state, 32) ?? "unknown",
      reason: label(receipt.detail, 600) ?? label(receipt.reason),
      decidedBy: label(fields(receipt.decided).by, 32),
    }));
}

function readSends(state: StateFolder): TapRecord[] {
  const names = state.names("sends").filter((name) => name.endsWith(".json"));
  if (names.length > SENDS_LIMIT) state.damage.push({ file: "sends/", kind: "cut" });
  return names.slice(0, SENDS_LIMIT).flatMap((name) => {
    const file = `sends/${name}`;
    const record = state.document(file);
    // Other records are for terminal sessions, not agents.
    if (record.paneGeneration !== "program") return [];
    const receipt = fields(record.receipt);
    return {
      file,
      requestId: label(record.id) ?? name,
      at: time(record.acceptedAt),
      act: name.startsWith("ask.") ? "answer" : "send",
      agent: label(record.session),
      paneId: label(record.paneId),
      askId: null,
      what: label(record.line, 120) ?? label(record.optionId ?? receipt.optionId),
      state: label(receipt.outcome, 32) ?? (record.phase === "held" ? "held" : "pending"),
      reason: [label(receipt.reason), label(receipt.detail, 600)].filter(Boolean).join(": ") || null,
      decidedBy: null,
    };
  });
}

const AUDIT = "audit.log";

function readAuditLine(line: Fields): TapRecord {
  const detail = fields(line.detail);
  return {
    file: AUDIT,
    requestId: label(detail.requestId) ?? "",
    at: time(line.ts),
    act: String(line.action),
    agent: label(line.session),
    paneId: label(line.paneId),
    askId: label(detail.askId),
    what: label(detail.text ?? detail.preview ?? detail.optionId ?? detail.actionId, 120),
    state: label(detail.outcome, 32) ?? "unknown",
    reason: null,
    decidedBy: null,
  };
}

export function readTapRecords(state: StateFolder): TapRecord[] {
  const audit = state.rows(AUDIT, AUDIT_BYTES).filter((line) => ACTS.includes(string(line.action) ?? ""));
  return [
    ...readReceipts(state, "answer-receipts.json", "answer"),
    ...readReceipts(state, "control-receipts.json", null),
    ...readSends(state),
    // With COLLIE_AUDIT_CONTENT=none, request ids may be masked. Skip those lines, or unrelated ones would be joined.
    ...audit.map(readAuditLine).filter(({ requestId }) => !requestId.startsWith("⟨")),
  ].filter(({ requestId }) => requestId !== "");
}

/** The recorded states in which the agent did not accept a tap. */
export const FAILED_STATES = ["refused", "too-late", "stale", "unsent"] as const;

function recordedOutcome({ state, at }: Pick<TapRecord, "state" | "at">, now: number): Outcome {
  if (["taken", "ok", "sent", "effective"].includes(state)) return "landed";
  if (FAILED_STATES.some((failed) => failed === state)) return "not-landed";
  return state === "held" || (state === "pending" && now - (at ?? 0) < MINUTE) ? "on-its-way" : "unknown";
}

/** A conversation that was read, with its agent and pane. */
export interface PaneTranscript {
  agent: string;
  paneId: string;
  transcript: Pick<Transcript, "requestIds" | "questions">;
}

function joinRecords(records: [TapRecord, ...TapRecord[]], panes: Map<string, PaneTranscript[]>, now: number): Tap {
  const tries = records.filter(({ file }) => file === AUDIT);
  const { file: _, ...last } = records.find(({ file }) => file !== AUDIT) ?? tries.at(-1) ?? records[0];
  const first = <K extends keyof TapRecord>(key: K) => records.find((record) => record[key] !== null)?.[key] ?? null;
  const [named, askId] = [first("agent"), first("askId")];
  // Two agents may use one pane id, and a receipt names no agent.
  const transcripts = (panes.get(first("paneId") ?? "") ?? []).filter(({ agent }) => !named || agent === named);
  const owners = uniq(transcripts.map(({ agent }) => agent));
  const versions = transcripts.flatMap(({ transcript }) => transcript.questions).filter(({ id }) => id === askId);
  const recorded = recordedOutcome(last, now);
  // A retry overwrites the receipt, so a failed retry does not prove that an unanswered first try failed too.
  const earlierTry = recorded === "not-landed" && tries.slice(0, -1).some(({ state }) => state === "unknown");
  let proof: Tap["proof"] = null;
  if (transcripts.some(({ transcript }) => transcript.requestIds.has(last.requestId))) proof = "message-seen";
  else if (earlierTry) proof = "earlier-try";
  else if (recorded === "unknown" && versions.some(({ closed }) => closed?.by === "phone")) proof = "question-answered";
  const what = first("what");
  return {
    ...last,
    at: first("at"),
    agent: named ?? (owners.length === 1 ? (owners[0] ?? null) : null),
    askId,
    what: versions[0]?.options.find(({ id }) => id === what)?.label ?? what,
    outcome: proof === "message-seen" ? "landed" : proof === "earlier-try" ? "unknown" : recorded,
    proof,
    question: versions[0]?.title ?? null,
    tries: Math.max(1, tries.length),
    files: uniq(records.map(({ file }) => file)),
  };
}

/**
 * Joins the records of each request into one tap, newest first. The audit log also covers terminal sessions, so a
 * request found only there counts only if its session is an agent. No session means the default one.
 */
export function joinTaps(records: TapRecord[], transcripts: PaneTranscript[], agents: string[], now: number): Tap[] {
  const panes = groupBy(transcripts, ({ paneId }) => paneId);
  return [...groupBy(records, ({ requestId }) => requestId).values()]
    .filter((group) => group.some(({ file, agent }) => file !== AUDIT || agents.includes(agent ?? DEFAULT_SESSION)))
    .map((group) => joinRecords(group as [TapRecord], panes, now))
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
}
