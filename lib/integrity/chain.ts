// Each event's hash, and its link to the event before it in the same task.
import { sha256 } from "@/lib/base/hash";
import { links } from "@/lib/base/links";
import { parsePythonJson, pythonFloat, toCanonicalJson } from "@/lib/base/python-json";
import { FULL_SEQ_RANGE, type SeqRange } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import {
  getEventId,
  getHashedEvents,
  getHashedFields,
  getHashMismatchSeqs,
  getOrphanHashSeqs,
  type HashedEvent,
  type HashedFields,
} from "@/lib/hermit/ledger/proofs";
import { addCount, type IntegrityTally, type ProblemCode, reportFault } from "./tally";

const ALGORITHM = "sha256-v1";

export interface TaskHashChain {
  /** The stored hashes of the task's events. */
  hashes: Set<string | null>;
  lastSeq: number | null;
}

/** The hash of an event, given its payload in canonical form. */
export function eventHash({ occurred_at, ...rest }: HashedFields): string {
  const values = Object.entries(rest).map(([key, value]) => [key, value ?? { literal: "null" }] as const);
  return sha256(toCanonicalJson(new Map([...values, ["occurred_at", { literal: pythonFloat(Number(occurred_at)) }]])));
}

/** Hermit takes empty text as an empty object, and text that is not JSON as a string. */
const canonicalPayload = (text: string | null): string =>
  text ? toCanonicalJson(parsePythonJson(text) ?? text) : "{}";

function judgeHash(ledger: Ledger, event: HashedEvent): "intact" | "foreign" | "hash-missing" | "event-altered" {
  const [seq, hash, , likelyText] = event;
  if (!hash) return "hash-missing";
  if (sha256(likelyText) === hash) return "intact";
  const stored = getHashedFields(ledger, seq);
  if (!stored) return "event-altered";
  const { hashed, algorithm } = stored;
  // Hermit stores a payload in the form that it hashes, except in rows carried over from schema 3.
  if (eventHash({ ...hashed, payload: canonicalPayload(hashed.payload) }) === hash) return "intact";
  // An unknown algorithm is excused only in a ledger newer than any known. Elsewhere a wrong hash means a change.
  const foreign = algorithm && algorithm !== ALGORITHM && ledger.generation.isNewerThanKnown;
  return foreign ? "foreign" : "event-altered";
}

/** Whether one event fails its own hash. An event that was changed and rehashed shows only in a check of the chain. */
export function isEventAltered(ledger: Ledger, { seq, taskId }: { seq: number; taskId: string | null }): boolean {
  if (!ledger.generation.chainsEvents) return false;
  const [event] = getHashedEvents(ledger, taskId, { first: seq, last: seq });
  return !event || ["hash-missing", "event-altered"].includes(judgeHash(ledger, event));
}

function reportEventFault(
  ledger: Ledger,
  tally: IntegrityTally,
  code: ProblemCode,
  taskId: string | null,
  seq: number,
): void {
  const id = String(getEventId(ledger, seq));
  reportFault(tally, { code, taskId, params: { id, seq: String(seq) }, href: links.event(id) });
}

/** Checks one event's own hash, and says whether it holds. */
function checkHash(ledger: Ledger, tally: IntegrityTally, taskId: string | null, event: HashedEvent): boolean {
  const verdict = ledger.generation.chainsEvents ? judgeHash(ledger, event) : "unchained";
  addCount(tally, verdict === "unchained" ? "unchained" : verdict === "foreign" ? "foreignHashes" : "events");
  if (verdict !== "hash-missing" && verdict !== "event-altered") return true;
  reportEventFault(ledger, tally, verdict, taskId, event[0]);
  return false;
}

function checkHashTable(ledger: Ledger, tally: IntegrityTally, taskId: string | null, range: SeqRange): void {
  for (const seq of getHashMismatchSeqs(ledger, taskId, range)) {
    reportEventFault(ledger, tally, "hash-tables-differ", taskId, seq);
  }
}

export function checkOrphanHashes(ledger: Ledger, tally: IntegrityTally, taskId: string | null): void {
  const orphans = ledger.generation.hasHashTable ? getOrphanHashSeqs(ledger, taskId) : [];
  if (orphans.length === 0) return;
  const params = { n: orphans.length, seq: String(orphans[0]) };
  reportFault(tally, { code: "hash-without-event", taskId, params, href: taskId ? links.task(taskId) : links.events });
}

export function checkChain(ledger: Ledger, tally: IntegrityTally, taskId: string): TaskHashChain {
  const chain: TaskHashChain = { hashes: new Set(), lastSeq: null };
  let head: string | null = null;
  let unbroken = true;
  // The hash that the next event should link to. Undefined after a bad hash, so that one change is reported once.
  let expected: string | null | undefined = null;
  let length = 0;
  for (const event of getHashedEvents(ledger, taskId, FULL_SEQ_RANGE)) {
    const [seq, hash, previousHash] = event;
    const sound = checkHash(ledger, tally, taskId, event);
    const linked = expected === undefined || (previousHash || null) === expected;
    if (sound && !linked) reportEventFault(ledger, tally, "chain-broken", taskId, seq);
    unbroken &&= sound && linked;
    if (unbroken) head = hash;
    expected = sound ? hash : undefined;
    chain.hashes.add(hash);
    chain.lastSeq = seq;
    length++;
  }
  if (head) tally.heads.push([taskId, head]);
  if (ledger.generation.hasHashTable) {
    checkHashTable(ledger, tally, taskId, FULL_SEQ_RANGE);
    addCount(tally, "hashRows", length);
  }
  checkOrphanHashes(ledger, tally, taskId);
  return chain;
}

/** Events with no task are hashed, but linked to nothing. */
export function checkTasklessEvents(ledger: Ledger, tally: IntegrityTally, range: SeqRange): void {
  for (const event of getHashedEvents(ledger, null, range)) {
    checkHash(ledger, tally, null, event);
    if (ledger.generation.hasHashTable) addCount(tally, "hashRows");
  }
  if (ledger.generation.hasHashTable) checkHashTable(ledger, tally, null, range);
}
