// Decides when to capture one service's evidence as an automatic incident.
import { currentRun, findRunEnd } from "@/lib/diagnosis/deaths";
import type { HomeEvidence } from "@/lib/diagnosis/evidence";
import { faultIdentityForProblem } from "@/lib/diagnosis/kept-faults";
import { isChatJobOrWebhook } from "@/lib/diagnosis/problems/problem";
import type { ServiceScope } from "@/lib/hermit/scope";
import {
  captureIncidentForNewFaults,
  FAULT_DEDUPLICATION_WINDOW_MS,
  type FaultWithStartTime,
} from "@/lib/incidents/automatic";
import { readVolatileEvidence, type VolatileEvidence } from "@/lib/incidents/capture";
import {
  createLastSeenEvidence,
  findEmptiedOrRemovedLogs,
  type LastSeenEvidence,
  reconstructEvidenceAtDeath,
  withEmptiedLogsFromSnapshot,
} from "@/lib/incidents/last-seen";
import { FAULT_NOTICE_GRACE_PERIODS } from "./policy/timing";
import type { ServiceSnapshot } from "./reading";

/**
 * Codes of problems that a planned restart or a brief disconnection can also cause. An incident is captured for such a
 * problem only if it persists.
 */
const TRANSIENT_PROBLEM_CODES = ["stop-pending", "stuck-stopping", "stopped", "connection-lost"];
const CODES_WITHOUT_INCIDENT = ["never-started", "cannot-verify"];
/**
 * When `hermit serve` keeps crashing, only this many crashes, plus the latest, get an incident. Otherwise the crash
 * loop would fill the home's quota of automatic incidents, and every older incident would be deleted.
 */
export const CRASH_LOOP_INCIDENT_LIMIT = 20;

type ServiceEvidenceAndDiagnosis = NonNullable<ServiceSnapshot["found"]>;
type FaultDueForCapture = FaultWithStartTime & { isConsequence: boolean; isRequest: boolean };

export class AutoIncidentRecorder {
  private lastSeen: LastSeenEvidence | null = null;
  /**
   * The open problems by id: when each began, and whether it has already come due for capture. Null until `look` is
   * first called.
   */
  private open: Map<string, { since: number; isDone: boolean }> | null = null;
  private series = { count: 0, lastAt: -Infinity, latest: null as string | null };
  /**
   * The incident captures in progress, keyed by fault name. A capture that covers several faults is listed under each
   * of them. The promises never reject.
   */
  readonly pending = new Map<string, Promise<unknown>>();

  constructor(private readonly onFailure: (error: unknown) => void) {}

  /**
   * Starts capturing an incident for any fault that is due. Call it on every tick of the monitor, even if nothing
   * changed.
   */
  look(scope: ServiceScope, { found, items }: ServiceSnapshot): void {
    if (!found) return;
    const { evidence } = found;
    const [c] = found.present.cases;
    const before = this.lastSeen;
    const opened = this.takeOpened(found, items, scope.now);
    const end = before && findRunEnd(c, before.run);
    // A crashed process may stay alive for a moment to write its traceback. Do not capture the crash until it is gone.
    const lingers = c.run?.end.kind === "exit" && c.run.end.lingers;
    const death = end && typeof end !== "string" && !lingers ? end : null;
    const read = (): VolatileEvidence => readVolatileEvidence(scope, evidence);
    let rest = opened;
    if (before && death) {
      const isStillShown = opened.some(({ name }) => name === death.name) && c.state === "down";
      const isIntact = isStillShown && findEmptiedOrRemovedLogs(before, evidence).length === 0;
      rest = opened.filter(({ name, isRequest }) => name !== death.name && !isRequest);
      this.keep(
        scope,
        [{ name: death.name, isEnd: true, since: death.at }],
        opened.filter(({ isRequest }) => isRequest),
        () => (isIntact ? read() : reconstructEvidenceAtDeath(read(), before, c)),
      );
    }
    const causes = rest.filter(({ isConsequence }) => !isConsequence);
    this.keep(scope, causes, rest, () => withEmptiedLogsFromSnapshot(read(), before));
    this.remember(currentRun(c), evidence, end === "running" || lingers);
  }

  private remember(run: LastSeenEvidence["run"] | null, evidence: HomeEvidence, isStillThere: boolean): void {
    if (run && evidence !== this.lastSeen?.evidence) this.lastSeen = createLastSeenEvidence(run, evidence);
    else if (!run && !isStillThere) this.lastSeen = null;
  }

  /**
   * Returns the faults that now need an incident, each only once. A new fault needs one immediately, unless its code is
   * in `TRANSIENT_PROBLEM_CODES`, in which case it must first outlast a grace period.
   */
  private takeOpened(
    { present: { cases } }: ServiceEvidenceAndDiagnosis,
    items: ServiceSnapshot["items"],
    now: number,
  ): FaultDueForCapture[] {
    const [{ run, services }] = cases;
    const was = this.open;
    const open: NonNullable<typeof was> = new Map();
    this.open = open;
    return items.flatMap(({ problem }) => {
      if (!problem || problem.dismissed || CODES_WITHOUT_INCIDENT.includes(problem.code)) return [];
      const fault = faultIdentityForProblem(problem, services);
      const id = `${problem.key} ${fault.name}`;
      const isPassing = TRANSIENT_PROBLEM_CODES.includes(problem.code);
      // If a problem has no start time and was already there when monitoring began, assume that it began when `hermit
      // serve` started.
      const { since, isDone } = was?.get(id) ?? {
        since: fault.since ?? (was ? now : (run?.upFrom ?? 0)),
        isDone: false,
      };
      const isDue = !isPassing || now - since >= FAULT_NOTICE_GRACE_PERIODS.notRunning;
      open.set(id, { since, isDone: isDone || isDue });
      const roles = { isConsequence: problem.cause !== null, isRequest: isChatJobOrWebhook(problem.subject) };
      return isDue && !isDone ? { ...fault, since, ...roles } : [];
    });
  }

  private keep(
    scope: ServiceScope,
    wanted: FaultWithStartTime[],
    alongside: FaultWithStartTime[],
    read: () => VolatileEvidence,
  ): void {
    const faults = wanted.filter(({ name }) => !this.pending.has(name));
    const isEnd = faults.some((fault) => fault.isEnd);
    // `hermit serve` may crash repeatedly, faster than incidents can be captured, so limit the captures in progress.
    if (faults.length === 0 || (isEnd && new Set(this.pending.values()).size > CRASH_LOOP_INCIDENT_LIMIT)) return;
    if (isEnd && scope.now - this.series.lastAt > FAULT_DEDUPLICATION_WINDOW_MS)
      this.series = { count: 0, lastAt: 0, latest: null };
    const { series } = this;
    if (isEnd) Object.assign(series, { count: series.count + 1, lastAt: scope.now });
    const isSurplus = isEnd && series.count > CRASH_LOOP_INCIDENT_LIMIT;
    const names = [...faults, ...alongside].map(({ name }) => name);
    const capture = captureIncidentForNewFaults(scope, {
      faults,
      alongside,
      read,
      replaces: () => (isSurplus ? series.latest : null),
    })
      .then((id) => {
        if (isSurplus && id) series.latest = id;
      }, this.onFailure)
      .finally(() => {
        for (const name of names) this.pending.delete(name);
      });
    for (const name of names) this.pending.set(name, capture);
  }
}
