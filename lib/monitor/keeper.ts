// Decides when to capture one service's evidence as an automatic incident.
import { currentRun, findRunEnd } from "@/lib/diagnosis/deaths";
import type { HomeEvidence } from "@/lib/diagnosis/evidence";
import { problemToFault } from "@/lib/diagnosis/kept-faults";
import { isChatJobOrWebhook } from "@/lib/diagnosis/problems/problem";
import type { ServiceScope } from "@/lib/hermit/scope";
import { captureAutomatically, type DatedFault, RECURRENCE_WINDOW } from "@/lib/incidents/automatic";
import { readVolatileEvidence, type VolatileEvidence } from "@/lib/incidents/capture";
import {
  createLastSeenEvidence,
  findLostLogs,
  type LastSeenEvidence,
  reconstructEvidenceAtDeath,
  withLostLogs,
} from "@/lib/incidents/last-seen";
import { GRACE_PERIODS } from "./policy/timing";
import type { ServiceReading } from "./reading";

/** Problems that a planned restart or a brief disconnection also causes. They are captured only if they persist. */
const TRANSIENT_CODES = ["stop-pending", "stuck-stopping", "stopped", "connection-lost"];
const CODES_WITHOUT_INCIDENT = ["never-started", "cannot-verify"];
/**
 * In a crash loop, only this many deaths, plus the latest one, have an incident. Otherwise the loop's incidents
 * would push every older one past the retention limit.
 */
export const CRASH_LOOP_INCIDENT_LIMIT = 20;

type DiagnosedReading = NonNullable<ServiceReading["found"]>;
type OpenedFault = DatedFault & { isConsequence: boolean; isRequest: boolean };

export class AutoIncidentRecorder {
  private lastSeen: LastSeenEvidence | null = null;
  /**
   * The open problems by id: when each began, and whether it has already come due for capture. Null until `look` is
   * first called.
   */
  private open: Map<string, { since: number; isDone: boolean }> | null = null;
  private series = { count: 0, lastAt: -Infinity, latest: null as string | null };
  /** The captures in progress, by the name of each fault that they cover. The promises never reject. */
  readonly pending = new Map<string, Promise<unknown>>();

  constructor(private readonly onFailure: (error: unknown) => void) {}

  /** Called on every tick of the monitor, even if the reading is unchanged. Starts any capture that is due. */
  look(scope: ServiceScope, { found, items }: ServiceReading): void {
    if (!found) return;
    const { evidence } = found;
    const [c] = found.present.cases;
    const before = this.lastSeen;
    const opened = this.takeOpened(found, items, scope.now);
    const end = before && findRunEnd(c, before.run);
    // After a crash is recorded, its process may still be writing the traceback.
    const lingers = c.run?.end.kind === "exit" && c.run.end.lingers;
    const death = end && typeof end !== "string" && !lingers ? end : null;
    const read = (): VolatileEvidence => readVolatileEvidence(scope, evidence);
    let rest = opened;
    if (before && death) {
      const isStillShown = opened.some(({ name }) => name === death.name) && c.state === "down";
      const isIntact = isStillShown && findLostLogs(before, evidence).length === 0;
      rest = opened.filter(({ name, isRequest }) => name !== death.name && !isRequest);
      this.keep(
        scope,
        [{ name: death.name, isEnd: true, since: death.at }],
        opened.filter(({ isRequest }) => isRequest),
        () => (isIntact ? read() : reconstructEvidenceAtDeath(read(), before, c)),
      );
    }
    const causes = rest.filter(({ isConsequence }) => !isConsequence);
    this.keep(scope, causes, rest, () => withLostLogs(read(), before));
    this.remember(currentRun(c), evidence, end === "running" || lingers);
  }

  private remember(run: LastSeenEvidence["run"] | null, evidence: HomeEvidence, isStillThere: boolean): void {
    if (run && evidence !== this.lastSeen?.evidence) this.lastSeen = createLastSeenEvidence(run, evidence);
    else if (!run && !isStillThere) this.lastSeen = null;
  }

  /** Returns the faults now due for capture: new ones, and transient ones that have outlasted their grace period. */
  private takeOpened(
    { present: { cases } }: DiagnosedReading,
    items: ServiceReading["items"],
    now: number,
  ): OpenedFault[] {
    const [{ run, services }] = cases;
    const was = this.open;
    const open: NonNullable<typeof was> = new Map();
    this.open = open;
    return items.flatMap(({ problem }) => {
      if (!problem || problem.dismissed || CODES_WITHOUT_INCIDENT.includes(problem.code)) return [];
      const fault = problemToFault(problem, services);
      const id = `${problem.key} ${fault.name}`;
      const isPassing = TRANSIENT_CODES.includes(problem.code);
      // A problem already open at the first reading is assumed to date from the start of the run.
      const { since, isDone } = was?.get(id) ?? {
        since: fault.since ?? (was ? now : (run?.upFrom ?? 0)),
        isDone: false,
      };
      const isDue = !isPassing || now - since >= GRACE_PERIODS.notRunning;
      open.set(id, { since, isDone: isDone || isDue });
      const roles = { isConsequence: problem.cause !== null, isRequest: isChatJobOrWebhook(problem.subject) };
      return isDue && !isDone ? { ...fault, since, ...roles } : [];
    });
  }

  private keep(scope: ServiceScope, wanted: DatedFault[], alongside: DatedFault[], read: () => VolatileEvidence): void {
    const faults = wanted.filter(({ name }) => !this.pending.has(name));
    const isEnd = faults.some((fault) => fault.isEnd);
    // A crash loop may outpace the captures, so limit how many can be pending.
    if (faults.length === 0 || (isEnd && new Set(this.pending.values()).size > CRASH_LOOP_INCIDENT_LIMIT)) return;
    if (isEnd && scope.now - this.series.lastAt > RECURRENCE_WINDOW)
      this.series = { count: 0, lastAt: 0, latest: null };
    const { series } = this;
    if (isEnd) Object.assign(series, { count: series.count + 1, lastAt: scope.now });
    const isSurplus = isEnd && series.count > CRASH_LOOP_INCIDENT_LIMIT;
    const names = [...faults, ...alongside].map(({ name }) => name);
    const capture = captureAutomatically(scope, {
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
