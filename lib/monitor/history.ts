// Records what Hermit's files will not show later: open problems, each run's settings, message senders and token use.

import { isDeepStrictEqual } from "node:util";
import { groupBy } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { listStartsWithSettings } from "@/lib/diagnosis/changes/starts";
import { type Occurrence, wasBriefRoutineOutage } from "@/lib/diagnosis/history/occurrence";
import { type CurrentHomeState, updateOccurrences } from "@/lib/diagnosis/history/present";
import type { Home } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import { getTokenTotalsChangedSince } from "@/lib/hermit/ledger/tokens";
import { readHomeLogs } from "@/lib/hermit/logs/files";
import { findSenders } from "@/lib/hermit/logs/senders";
import { createHeadingMasker } from "@/lib/queries/problems/mask";
import { getOccurrences, MAX_STORED_OCCURRENCES, removeOccurrences, saveOccurrences } from "@/lib/store/occurrences";
import { recordSettings } from "@/lib/store/run-settings";
import { recordSenders } from "@/lib/store/senders";
import { inWriteTransaction } from "@/lib/store/store";
import { recordTokenSamples } from "@/lib/store/token-samples";

/** How often an ongoing problem's row in the history is saved again, even though the problem has not changed. */
const OCCURRENCE_REWRITE_INTERVAL = 5 * MINUTE;
/**
 * If two reads of a home are closer together than this, the home counts as watched for the whole time between them. A
 * longer gap means that the machine was asleep.
 */
const MAX_CONTINUOUS_WATCH_GAP_MS = MINUTE + 10 * SECOND;
const TOKEN_SAMPLE_INTERVAL_MS = MINUTE;
/**
 * For each occurrence of a problem, the history stores at most this many tasks and this many affected chats or jobs.
 * The newest are the ones stored.
 */
const MAX_TASKS_AND_CHATS_STORED = 20;

/** Problems that are not stored, because they describe missing evidence and not a fault in Hermit. */
const PROBLEM_KINDS_NOT_STORED = ["cannot-verify", "never-started"];

const capOccurrenceTasksAndChats = (one: Occurrence): Occurrence => ({
  ...one,
  taskIds: one.taskIds.slice(-MAX_TASKS_AND_CHATS_STORED),
  affected: one.affected.slice(-MAX_TASKS_AND_CHATS_STORED),
});

function shouldSaveOccurrence(one: Occurrence, stored: Occurrence | undefined): boolean {
  if (!stored) return !PROBLEM_KINDS_NOT_STORED.includes(one.kind);
  const gist = ({ problemId, code, until }: Occurrence): unknown => [problemId, code, until];
  const hasNewTask = stored.taskIds.length < MAX_TASKS_AND_CHATS_STORED && one.taskIds.length > stored.taskIds.length;
  return (
    !isDeepStrictEqual(gist(one), gist(stored)) ||
    hasNewTask ||
    (one.seenAt ?? 0) - (stored.seenAt ?? 0) >= OCCURRENCE_REWRITE_INTERVAL
  );
}

const sortSavedOccurrencesFirst = (list: Occurrence[]): Occurrence[] =>
  list.toSorted((a, b) => Number(a.row === undefined) - Number(b.row === undefined));

function findChangedOccurrences(home: Home, present: CurrentHomeState): Occurrence[] {
  const stored = getOccurrences(home, present.watchedAt ?? 0);
  const byRow = new Map(stored.map((one) => [one.row, one]));
  const all = updateOccurrences(stored, present);
  // Save at most half as many ongoing occurrences as the store allows. Rows beyond the store's limits would be pruned,
  // and then written again each time the home is read.
  const open = [
    ...groupBy(
      all.filter(({ state }) => state),
      ({ problemId }) => problemId,
    ).values(),
  ].flatMap((own) => sortSavedOccurrencesFirst(own).slice(0, MAX_STORED_OCCURRENCES.ofProblem / 2));
  return [
    ...all.filter(({ state }) => !state),
    ...sortSavedOccurrencesFirst(open).slice(0, MAX_STORED_OCCURRENCES.ofHome / 2),
  ].filter((one) => shouldSaveOccurrence(one, byRow.get(one.row)));
}

function recordHistory(home: Home, present: CurrentHomeState): void {
  for (const c of present.cases) {
    // Do not record settings while `hermit serve` is starting, since its log does not list all its plugins yet.
    const isStarting = c.state === "running" && c.latest?.phase !== "running";
    const start = isStarting ? undefined : listStartsWithSettings(c).at(-1);
    if (start) recordSettings(home, c.adapter, start);
  }
  recordSenders(home, readHomeLogs(home).flatMap(findSenders));
  if (findChangedOccurrences(home, present).length === 0) return;
  const mask = createHeadingMasker(home);
  inWriteTransaction(() => {
    // Compare again inside the transaction, since another console may have saved these occurrences meanwhile.
    const changed = findChangedOccurrences(home, present);
    removeOccurrences(changed.filter(wasBriefRoutineOutage));
    saveOccurrences(
      home,
      changed
        .filter((one) => !wasBriefRoutineOutage(one))
        .map((one) => capOccurrenceTasksAndChats({ ...one, ...mask(one) })),
    );
  });
}

/**
 * Saves a home's problems, settings and token counts to the console's database each time the monitor reads the home.
 */
export class HistoryRecorder {
  private lastReadAt = -Infinity;
  private sampledAt = 0;

  record(home: Home, present: CurrentHomeState): void {
    const { now } = present.cases[0];
    recordHistory(home, {
      ...present,
      watchedAt: now - this.lastReadAt < MAX_CONTINUOUS_WATCH_GAP_MS ? this.lastReadAt : undefined,
    });
    this.lastReadAt = now;
    if (Math.abs(now - this.sampledAt) >= TOKEN_SAMPLE_INTERVAL_MS) this.sampleTokens(home, Math.floor(now));
  }

  private sampleTokens(home: Home, at: number): void {
    const since = this.sampledAt < at ? this.sampledAt : 0;
    // Start a little before the last sample, because Hermit timestamps a change before it commits the change.
    const totals = readLedger(home, (ledger) => getTokenTotalsChangedSince(ledger, since - TOKEN_SAMPLE_INTERVAL_MS));
    if (totals.state !== "ok") return;
    recordTokenSamples(home, totals.value, { at, since });
    this.sampledAt = at;
  }
}
