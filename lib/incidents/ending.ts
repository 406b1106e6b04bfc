// Detects when an incident's problem has ended, using the history of problems, and records what fixed it. Both are
// stored beside the evidence, which does not change.
import type { Case } from "@/lib/diagnosis/case";
import type { Occurrence } from "@/lib/diagnosis/history/occurrence";
import { type CurrentHomeState, closeOccurrenceIfOver, findCaseForProblem } from "@/lib/diagnosis/history/present";
import { outcomeTime } from "@/lib/diagnosis/outcomes/request";
import { runOutcome } from "@/lib/diagnosis/outcomes/run";
import { PROBLEM_EXPIRY_AGE } from "@/lib/diagnosis/problems/find";
import { isChatJobOrWebhook } from "@/lib/diagnosis/problems/problem";
import { hasEndedWithoutProblem } from "@/lib/diagnosis/problems/requests/requests";
import { MAX_STARTUP_DURATION } from "@/lib/diagnosis/problems/service/starting";
import type { Run } from "@/lib/diagnosis/runs";
import { type Home, isHomeGone, listAdapters } from "@/lib/hermit/homes";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import { readProblemOccurrences } from "@/lib/queries/problems/history";
import { readProblem, saveProblemFixNote } from "@/lib/queries/problems/problem";
import { withoutUnmentionedChats } from "./copied-fix";
import { withFixNote } from "./edits";
import type { Incident } from "./format/incident";
import { getProblemStatus } from "./heading";
import {
  changeIncident,
  findIncidentHome,
  getIncident,
  type IncidentLinkedToProblem,
  listIncidentsLinkedToProblems,
  type StoredIncident,
} from "./store";
import { type IncidentProblemReference, SERVICE_DOWN_KINDS, shortSha256 } from "./tracking";

type ProblemEnding = NonNullable<Incident["ending"]>;

/**
 * Limits on how many tasks to read. They are lower than on the `/problems` page, since this runs inside the monitor.
 */
const TASK_READ_LIMITS = { tasks: 2001, inFull: 300 };

const isTaskLevelProblem = ({ subject }: IncidentProblemReference): boolean =>
  subject !== "service" && subject !== "part";
const isChatJobOrWebhookKind = (kind: IncidentProblemReference["subject"]): boolean =>
  isChatJobOrWebhook({ kind, id: "", name: null });

function findOccurrence({ tracking, since }: IncidentLinkedToProblem, history: Occurrence[]): Occurrence | undefined {
  const { key, kind, problemId, seenAt } = tracking;
  // Match by `problemId` as well as by key, because the problem history merges requests that failed the same way in
  // several chats into one occurrence.
  const isSame = (one: Occurrence): boolean =>
    (one.kind === kind && shortSha256(one.key) === key) ||
    (isChatJobOrWebhook(one.subject) && one.problemId === problemId);
  const isThen = (one: Occurrence): boolean => one.since <= seenAt && (one.until ?? Infinity) >= (since ?? seenAt);
  return history.findLast((one) => isSame(one) && isThen(one));
}

const findCaseForTrackedAdapter = (
  { adapter }: IncidentProblemReference,
  { cases }: CurrentHomeState,
): Case | undefined => cases.find((c) => shortSha256(c.adapter) === adapter);

/** Finds the end of a problem that is not in the history, such as a brief stop or one that no monitor saw. */
function findEndForUnrecordedProblem(
  { tracking }: IncidentLinkedToProblem,
  now: CurrentHomeState,
): Pick<Occurrence, "until" | "mayBeShorter"> | null {
  const { closes, lastAt, kind } = tracking;
  const key = now.problems.find((problem) => shortSha256(problem.key) === tracking.key)?.key ?? tracking.key;
  const adapter = findCaseForTrackedAdapter(tracking, now)?.adapter ?? tracking.adapter;
  const { state, run } = findCaseForProblem({ adapter }, now.cases);
  if (state !== "running") return null;
  const subject = { kind: tracking.subject, id: "", name: null };
  const closed = closeOccurrenceIfOver({ key, adapter, subject, closes, lastAt, until: null, mayBeShorter: true }, now);
  const startedAt = SERVICE_DOWN_KINDS.includes(kind) && run && run.upFrom >= lastAt ? run.upFrom : null;
  return closed.until === null ? null : { ...closed, until: startedAt ?? closed.until };
}

/** Lists the times at which the home's recent requests and scheduled job runs finished successfully. */
const listSuccessTimes = ({ cases }: CurrentHomeState): number[] =>
  cases
    .flatMap((c) => [...c.tasks, ...c.jobs.flatMap(({ runs }) => runs), ...(c.ledger?.finished ?? []).map(c.judge)])
    .filter(hasEndedWithoutProblem)
    .map(outcomeTime);

const isFailedStart = (run: Run): boolean =>
  runOutcome(run) === "refused" || (runOutcome(run) === "crashed" && run.upUntil - run.upFrom < MAX_STARTUP_DURATION);

/**
 * Returns when `hermit serve` first started successfully after an outage, or null if it has not. `until` alone is not
 * enough, because the problem history ends an outage at any start, even a failed one.
 */
function findSuccessfulStartTime(
  tracking: IncidentProblemReference,
  until: number,
  now: CurrentHomeState,
): number | null {
  const { runs = [], adapter } = findCaseForTrackedAdapter(tracking, now) ?? {};
  if (now.problems.some((problem) => problem.adapter === adapter && problem.code === "keeps-crashing")) return null;
  const next = runs.findLastIndex(({ upFrom }) => upFrom <= until);
  const working = next === -1 ? { upFrom: until } : runs.slice(next).find((run) => !isFailedStart(run));
  return working ? Math.max(until, working.upFrom) : null;
}

function findProblemEnding(
  incident: IncidentLinkedToProblem,
  history: Occurrence[],
  now: CurrentHomeState,
): ProblemEnding | null {
  const found = findOccurrence(incident, history);
  const end = found ?? findEndForUnrecordedProblem(incident, now);
  if (!end || end.until === null) return null;
  const { kind, closes, seenAt } = incident.tracking;
  const { mayBeShorter } = end;
  const until = SERVICE_DOWN_KINDS.includes(kind)
    ? findSuccessfulStartTime(incident.tracking, end.until, now)
    : end.until;
  if (until === null) return null;
  const successes = listSuccessTimes(now).filter((at) => at > seenAt);
  // A problem with requests or jobs also vanishes if the bot is merely idle, so wait for some later work to succeed.
  if (isTaskLevelProblem(incident.tracking) && successes.length === 0) return null;
  const hasWorked =
    ["answered", "resumed"].includes(closes) ||
    (isTaskLevelProblem(incident.tracking) && successes.some((at) => at <= until));
  const byRule = hasWorked ? "worked" : "gone";
  return {
    ...{ at: until, mayBeShorter, since: found?.since ?? incident.since },
    requests: found?.taskIds.length ?? 0,
    sign:
      SERVICE_DOWN_KINDS.includes(kind) || closes === "restarted"
        ? "started"
        : closes === "connected"
          ? closes
          : byRule,
  };
}

/**
 * For each incident in `open` whose problem is over, stores when and how the problem ended. The home's state, `now`,
 * must have been read after those incidents were captured.
 */
export function recordRecoveries(home: Home, now: CurrentHomeState, open: IncidentLinkedToProblem[]): void {
  const to = now.cases[0].now;
  const from = Math.min(...open.map(({ since, tracking }) => since ?? tracking.seenAt));
  const limits = open.some(({ tracking }) => isTaskLevelProblem(tracking)) ? TASK_READ_LIMITS : null;
  const { occurrences } = readProblemOccurrences(home, now, { from, to }, limits);
  for (const one of open) {
    const ending = findProblemEnding(one, occurrences, now);
    if (ending) changeIncident(one.id, ({ incident }) => ({ incident: { ...incident, ending } }), "by the console");
  }
}

/** Lists the incidents captured during a problem's latest occurrence. Its "what fixed it" note applies only to them. */
function listIncidentsOfNewestOccurrence(scope: ServiceScope, problemId: string): string[] {
  const own = listIncidentsLinkedToProblems(scope.home, "all").filter(
    ({ tracking }) => tracking.problemId === problemId,
  );
  if (own.length === 0 || isHomeGone(scope.home)) return [];
  try {
    const since = readProblem(scope, problemId, {}).occurrences[0]?.since ?? Infinity;
    // For a chat, job or webhook, use the time of the failure rather than of the capture. An old failure, such as a
    // reply lost last week, may still have been open when the incident was captured.
    const happenedAt = ({ subject, lastAt, seenAt }: IncidentProblemReference): number =>
      isChatJobOrWebhookKind(subject) ? lastAt : seenAt;
    return own.filter(({ tracking }) => happenedAt(tracking) >= since).map(({ id }) => id);
  } catch (error) {
    if (error instanceof Failure && error.kind === "not-found") return [];
    throw error;
  }
}

/** Copies a problem's "what fixed it" note to the incidents of its newest occurrence, except `sourceId`. */
export function copyFixToIncidents(scope: ServiceScope, problemId: string, text: string, sourceId?: string): void {
  for (const id of listIncidentsOfNewestOccurrence(scope, problemId).filter((one) => one !== sourceId)) {
    changeIncident(id, (kept) => {
      const incident = withFixNote(kept.incident, text, [scope.home]);
      return { incident: { ...incident, fix: withoutUnmentionedChats(incident.fix, incident) } };
    });
  }
}

/**
 * Saves an incident's "what fixed it" note. Unless the problem has recurred since, the note is also saved on the
 * problem, and copied to the other incidents of the same occurrence.
 */
export function saveFixNote(scope: ServiceScope, id: string, text: string, homes: Home[]): void {
  const kept = getIncident(id);
  const home = findIncidentHome(kept, homes);
  changeIncident(id, ({ incident }) => ({ incident: withFixNote(incident, text, home ? [home] : homes) }));
  const problemId = kept.incident.tracking?.problemId;
  if (!home || !problemId || !homes.includes(home)) return;
  const own = {
    ...scope,
    home,
    adapter: home === scope.home ? scope.adapter : (listAdapters(home)[0] ?? scope.adapter),
  };
  if (!listIncidentsOfNewestOccurrence(own, problemId).includes(id)) return;
  saveProblemFixNote(own, problemId, text);
  copyFixToIncidents(own, problemId, text, id);
}

/**
 * Whether the owner may mark the incident resolved, or undo that. Allowed only if the console cannot detect the end.
 */
export function canResolveByHand(kept: StoredIncident, homes: Home[], now: number): boolean {
  const { tracking, ending } = kept.incident;
  const home = findIncidentHome(kept, homes);
  const hasLapsed = tracking && isChatJobOrWebhookKind(tracking.subject) && now - tracking.lastAt >= PROBLEM_EXPIRY_AGE;
  const canEnd = tracking && tracking.closes !== "never" && !hasLapsed;
  const isFollowed = canEnd && home && homes.includes(home) && !isHomeGone(home);
  return ending ? ending.sign === "owner" : getProblemStatus(kept.incident).state !== null && !isFollowed;
}

export function markResolved(id: string, isResolved: boolean, homes: Home[], at: number): void {
  changeIncident(id, (kept) => {
    if (!canResolveByHand(kept, homes, at)) throw new Failure("bad-input", "incidents.error.followed");
    const ending = kept.incident.ending ?? { at, since: null, mayBeShorter: true, requests: 0, sign: "owner" as const };
    return { incident: { ...kept.incident, ending: isResolved ? ending : null } };
  });
}
