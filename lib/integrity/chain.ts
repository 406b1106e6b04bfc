// Verifies the ledger's hash chains: each event must match its own hash, and must link to the hash of the previous
// event in the same task.
import { sha256 } from "@/lib/base/hash";
import { links } from "@/lib/base/links";
import { formatPythonFloat, parsePythonJson, toCanonicalJson } from "@/lib/base/python-json";
import { FULL_SEQ_RANGE, type SeqRange } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import {
  type EventForHashCheck,
  getEventId,
  getHashedFields,
  getHashMismatchSeqs,
  getSeqsWithHashButNoEvent,
  type HashedFields,
  iterateEventsForHashCheck,
} from "@/lib/hermit/ledger/proofs";
import { addCount, type IntegrityFaultCode, type IntegrityTally, reportFault } from "./tally";

const EVENT_HASH_ALGORITHM = "sha256-v1";

export interface TaskHashChain {
  /** The stored hashes of the task's events. */
  hashes: Set<string | null>;
  lastSeq: number | null;
}

/** Computes an event's hash as Hermit does. The caller must pass the payload as canonical JSON. */
export function eventHash({ occurred_at, ...rest }: HashedFields): string {
  const values = Object.entries(rest).map(([key, value]) => [key, value ?? { literal: "null" }] as const);
  return sha256(
    toCanonicalJson(new Map([...values, ["occurred_at", { literal: formatPythonFloat(Number(occurred_at)) }]])),
  );
}

/**
 * Converts a stored payload to the canonical JSON that Hermit hashes. Like Hermit, it treats empty text as `{}`, and
 * text that is not valid JSON as a JSON string.
 */
const canonicalPayload = (text: string | null): string =>
  text ? toCanonicalJson(parsePythonJson(text) ?? text) : "{}";

function classifyEventHash(
  ledger: Ledger,
  event: EventForHashCheck,
): "intact" | "foreign" | "hash-missing" | "event-altered" {
  const [seq, hash, , likelyText] = event;
  if (!hash) return "hash-missing";
  if (sha256(likelyText) === hash) return "intact";
  const stored = getHashedFields(ledger, seq);
  if (!stored) return "event-altered";
  const { hashed, algorithm } = stored;
  // The stored payload is normally the exact text that Hermit hashed, but not in rows migrated from ledger schema 3. So
  // try again with the payload converted to canonical JSON.
  if (eventHash({ ...hashed, payload: canonicalPayload(hashed.payload) }) === hash) return "intact";
  // If the event names an unknown hash algorithm and the ledger is from a newer Hermit than the console knows, the hash
  // cannot be checked ("foreign"). In every other case, a wrong hash means that the event was altered.
  const foreign = algorithm && algorithm !== EVENT_HASH_ALGORITHM && ledger.generation.isNewerThanKnown;
  return foreign ? "foreign" : "event-altered";
}

/**
 * Whether an event's stored hash is missing or does not match its content. This misses an event that was edited and
 * given a new hash; only checking the task's whole hash chain detects that.
 */
export function isEventAltered(ledger: Ledger, { seq, taskId }: { seq: number; taskId: string | null }): boolean {
  if (!ledger.generation.chainsEvents) return false;
  const [event] = iterateEventsForHashCheck(ledger, taskId, { first: seq, last: seq });
  return !event || ["hash-missing", "event-altered"].includes(classifyEventHash(ledger, event));
}

function reportEventFault(
  ledger: Ledger,
  tally: IntegrityTally,
  code: IntegrityFaultCode,
  taskId: string | null,
  seq: number,
): void {
  const id = String(getEventId(ledger, seq));
  reportFault(tally, { code, taskId, params: { id, seq: String(seq) }, href: links.event(id) });
}

/** Checks an event against its stored hash. If the hash is missing or wrong, reports a fault and returns false. */
function checkEventHash(
  ledger: Ledger,
  tally: IntegrityTally,
  taskId: string | null,
  event: EventForHashCheck,
): boolean {
  const verdict = ledger.generation.chainsEvents ? classifyEventHash(ledger, event) : "unchained";
  addCount(tally, verdict === "unchained" ? "unchained" : verdict === "foreign" ? "foreignHashes" : "events");
  if (verdict !== "hash-missing" && verdict !== "event-altered") return true;
  reportEventFault(ledger, tally, verdict, taskId, event[0]);
  return false;
}

function checkEventHashesTable(ledger: Ledger, tally: IntegrityTally, taskId: string | null, range: SeqRange): void {
  for (const seq of getHashMismatchSeqs(ledger, taskId, range)) {
    reportEventFault(ledger, tally, "hash-tables-differ", taskId, seq);
  }
}

export function checkForHashesWithoutEvents(ledger: Ledger, tally: IntegrityTally, taskId: string | null): void {
  const orphans = ledger.generation.hasHashTable ? getSeqsWithHashButNoEvent(ledger, taskId) : [];
  if (orphans.length === 0) return;
  const params = { n: orphans.length, seq: String(orphans[0]) };
  reportFault(tally, { code: "hash-without-event", taskId, params, href: taskId ? links.task(taskId) : links.events });
}

export function checkTaskHashChain(ledger: Ledger, tally: IntegrityTally, taskId: string): TaskHashChain {
  const chain: TaskHashChain = { hashes: new Set(), lastSeq: null };
  let head: string | null = null;
  let unbroken = true;
  // The hash that the next event should link to. Undefined after a bad hash, so that one change is reported once.
  let expected: string | null | undefined = null;
  let length = 0;
  for (const event of iterateEventsForHashCheck(ledger, taskId, FULL_SEQ_RANGE)) {
    const [seq, hash, previousHash] = event;
    const sound = checkEventHash(ledger, tally, taskId, event);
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
    checkEventHashesTable(ledger, tally, taskId, FULL_SEQ_RANGE);
    addCount(tally, "hashRows", length);
  }
  checkForHashesWithoutEvents(ledger, tally, taskId);
  return chain;
}

/** Checks the hashes of the events in `range` that belong to no task. They form no chain, so no links are checked. */
export function checkTasklessEvents(ledger: Ledger, tally: IntegrityTally, range: SeqRange): void {
  for (const event of iterateEventsForHashCheck(ledger, null, range)) {
    checkEventHash(ledger, tally, null, event);
    if (ledger.generation.hasHashTable) addCount(tally, "hashRows");
  }
  if (ledger.generation.hasHashTable) checkEventHashesTable(ledger, tally, null, range);
}
