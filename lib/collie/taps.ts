// Reads taps. A tap is an action that the user sent to an agent from the phone: an answer, a message, a stop request or
// a button press. It has "landed" once the agent has accepted it. Collie records a tap in up to three places (its
// receipt files, the `sends/` folder and its audit log), and the records share one request id.
import { uniq } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { MINUTE } from "@/lib/base/durations";
import { asArray, asJsonObject, asString, type JsonObject } from "@/lib/base/json";
import { DEFAULT_SESSION_NAME } from "./durable-only";
import type { StateFolderReader } from "./state-files";
import type { Transcript } from "./transcript";
import { parseSingleLineText, parseWireTime } from "./wire";

const MAX_AUDIT_LOG_READ_BYTES = 4 * 1024 * 1024;
const MAX_SENT_MESSAGE_FILES = 1000;
const PHONE_TAP_AUDIT_ACTIONS = ["answer", "send", "abort", "action"];

/** One record, from one of Collie's files, of a tap (an action that the user sent to an agent from the phone). */
export interface PhoneTapRecord {
  file: string;
  requestId: string;
  at: number | null;
  act: string;
  agent: string | null;
  paneId: string | null;
  askId: string | null;
  /** What the user sent: the option that they chose, the button that they pressed, or the start of their message. */
  what: string | null;
  state: string;
  reason: string | null;
  decidedBy: string | null;
}

export type PhoneTapOutcome = "landed" | "not-landed" | "unknown" | "on-its-way";

export interface PhoneTap extends Omit<PhoneTapRecord, "file"> {
  outcome: PhoneTapOutcome;
  /**
   * Extra evidence about whether the agent accepted this action. `message-seen` means that the conversation contains
   * it. `question-answered` means that its question was answered from the phone. `earlier-try` means that the last
   * attempt failed, but an earlier attempt may have succeeded.
   */
  proof: "message-seen" | "question-answered" | "earlier-try" | null;
  question: string | null;
  tries: number;
  files: string[];
}

function readReceiptFileRecords(state: StateFolderReader, file: string, act: string | null): PhoneTapRecord[] {
  return asArray(state.document(file).receipts)
    .map(asJsonObject)
    .map((receipt) => ({
      file,
      requestId: parseSingleLineText(receipt.requestId) ?? "",
      at: parseWireTime(receipt.at),
      act: act ?? parseSingleLineText(receipt.act, 32) ?? "?",
      agent: null,
      paneId: parseSingleLineText(receipt.paneId),
      askId: parseSingleLineText(receipt.target === "ask" ? receipt.targetId : receipt.askId),
      what: parseSingleLineText(receipt.target === "action" ? receipt.targetId : receipt.optionId),
      state: parseSingleLineText(receipt.state, 32) ?? "unknown",
      reason: parseSingleLineText(receipt.detail, 600) ?? parseSingleLineText(receipt.reason),
      decidedBy: parseSingleLineText(asJsonObject(receipt.decided).by, 32),
    }));
}

function readSentMessageRecords(state: StateFolderReader): PhoneTapRecord[] {
  const names = state.names("sends").filter((name) => name.endsWith(".json"));
  if (names.length > MAX_SENT_MESSAGE_FILES) state.damage.push({ file: "sends/", kind: "cut" });
  return names.slice(0, MAX_SENT_MESSAGE_FILES).flatMap((name) => {
    const file = `sends/${name}`;
    const record = state.document(file);
    // Collie marks messages to an agent as "program". Skip the other records, which are messages to a terminal.
    if (record.paneGeneration !== "program") return [];
    const receipt = asJsonObject(record.receipt);
    return {
      file,
      requestId: parseSingleLineText(record.id) ?? name,
      at: parseWireTime(record.acceptedAt),
      act: name.startsWith("ask.") ? "answer" : "send",
      agent: parseSingleLineText(record.session),
      paneId: parseSingleLineText(record.paneId),
      askId: null,
      what: parseSingleLineText(record.line, 120) ?? parseSingleLineText(record.optionId ?? receipt.optionId),
      state: parseSingleLineText(receipt.outcome, 32) ?? (record.phase === "held" ? "held" : "pending"),
      reason:
        [parseSingleLineText(receipt.reason), parseSingleLineText(receipt.detail, 600)].filter(Boolean).join(": ") ||
        null,
      decidedBy: null,
    };
  });
}

const AUDIT_FILE = "audit.log";

function parseAuditLogLine(line: JsonObject): PhoneTapRecord {
  const detail = asJsonObject(line.detail);
  return {
    file: AUDIT_FILE,
    requestId: parseSingleLineText(detail.requestId) ?? "",
    at: parseWireTime(line.ts),
    act: String(line.action),
    agent: parseSingleLineText(line.session),
    paneId: parseSingleLineText(line.paneId),
    askId: parseSingleLineText(detail.askId),
    what: parseSingleLineText(detail.text ?? detail.preview ?? detail.optionId ?? detail.actionId, 120),
    state: parseSingleLineText(detail.outcome, 32) ?? "unknown",
    reason: null,
    decidedBy: null,
  };
}

export function readTapRecords(state: StateFolderReader): PhoneTapRecord[] {
  const audit = state
    .rows(AUDIT_FILE, MAX_AUDIT_LOG_READ_BYTES)
    .filter((line) => PHONE_TAP_AUDIT_ACTIONS.includes(asString(line.action) ?? ""));
  return [
    ...readReceiptFileRecords(state, "answer-receipts.json", "answer"),
    ...readReceiptFileRecords(state, "control-receipts.json", null),
    ...readSentMessageRecords(state),
    // With COLLIE_AUDIT_CONTENT=none, Collie may replace request ids with a placeholder that starts with "⟨". Skip
    // those lines, because records are grouped by request id, and unrelated actions would be merged.
    ...audit.map(parseAuditLogLine).filter(({ requestId }) => !requestId.startsWith("⟨")),
  ].filter(({ requestId }) => requestId !== "");
}

/** The states in Collie's records that mean that the agent did not accept an action sent from the phone. */
export const FAILED_PHONE_TAP_STATES = ["refused", "too-late", "stale", "unsent"] as const;

function outcomeFromRecordedState({ state, at }: Pick<PhoneTapRecord, "state" | "at">, now: number): PhoneTapOutcome {
  if (["taken", "ok", "sent", "effective"].includes(state)) return "landed";
  if (FAILED_PHONE_TAP_STATES.some((failed) => failed === state)) return "not-landed";
  return state === "held" || (state === "pending" && now - (at ?? 0) < MINUTE) ? "on-its-way" : "unknown";
}

/** A conversation's transcript, with the name of its agent and Collie's id for the conversation (`paneId`). */
export interface AgentConversationTranscript {
  agent: string;
  paneId: string;
  transcript: Pick<Transcript, "requestIds" | "questions">;
}

function mergeRecordsIntoTap(
  records: [PhoneTapRecord, ...PhoneTapRecord[]],
  panes: Map<string, AgentConversationTranscript[]>,
  now: number,
): PhoneTap {
  const tries = records.filter(({ file }) => file === AUDIT_FILE);
  const { file: _, ...last } = records.find(({ file }) => file !== AUDIT_FILE) ?? tries.at(-1) ?? records[0];
  const first = <K extends keyof PhoneTapRecord>(key: K) =>
    records.find((record) => record[key] !== null)?.[key] ?? null;
  const [named, askId] = [first("agent"), first("askId")];
  // Find the conversation that this action was sent to. Several agents may use the same conversation id (`paneId`), so
  // also match the agent if any record names it. Records from Collie's receipt files never name the agent.
  const transcripts = (panes.get(first("paneId") ?? "") ?? []).filter(({ agent }) => !named || agent === named);
  const owners = uniq(transcripts.map(({ agent }) => agent));
  const versions = transcripts.flatMap(({ transcript }) => transcript.questions).filter(({ id }) => id === askId);
  const recorded = outcomeFromRecordedState(last, now);
  // Collie keeps only the last attempt's result in its receipt file. If that attempt failed, check the audit log for an
  // earlier attempt with an unknown result, because the agent may have accepted that one.
  const earlierTry = recorded === "not-landed" && tries.slice(0, -1).some(({ state }) => state === "unknown");
  let proof: PhoneTap["proof"] = null;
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
 * Merges the records that share a request id into one tap (an action sent from the phone), and returns the taps newest
 * first. Collie's audit log also records actions sent to terminals, so a request found only in that log is kept only if
 * its session is one of `agents`. A record that names no session belongs to `DEFAULT_SESSION_NAME`.
 */
export function buildTapsFromRecords(
  records: PhoneTapRecord[],
  transcripts: AgentConversationTranscript[],
  agents: string[],
  now: number,
): PhoneTap[] {
  const panes = groupBy(transcripts, ({ paneId }) => paneId);
  return [...groupBy(records, ({ requestId }) => requestId).values()]
    .filter((group) =>
      group.some(({ file, agent }) => file !== AUDIT_FILE || agents.includes(agent ?? DEFAULT_SESSION_NAME)),
    )
    .map((group) => mergeRecordsIntoTap(group as [PhoneTapRecord], panes, now))
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
}
