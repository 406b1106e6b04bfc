// Incidents that the console keeps by itself, when the monitor sees a fault begin.
import { and, desc, eq, gt, lt, notInArray, or, sql } from "drizzle-orm";
import { DAY, MINUTE } from "@/lib/base/durations";
import { realPath } from "@/lib/base/files";
import type { Evidence } from "@/lib/diagnosis/evidence";
import { isGone } from "@/lib/hermit/homes";
import type { Scope } from "@/lib/hermit/scope";
import type { WordedProblem } from "@/lib/queries/diagnosis/problems";
import { exclusively, type Store, withStore } from "@/lib/store/store";
import { incidentFaults, incidents } from "@/lib/store/tables/incidents";
import { readPerishable } from "./capture";
import { captureInChild } from "./child-process";
import type { Incident } from "./format/incident";
import { diedUnseen, type LastSeen, seeService, withLostLogs } from "./last-seen";
import { AUTOMATIC_LIMITS, saveIncident } from "./store";

/** A fault that comes back within this time is the same fault. */
const RECURRENCE = 10 * MINUTE;
/** A service that keeps dying passes through these. */
const DEATHS = ["crashed", "killed", "crash-loop", "exit-unknown", "start-refused", "adapter-stopped"];

/** The captures under way. Items that open in one tick share one, which holds them all. */
const captures = new Map<string, { incident: Promise<Incident>; id?: string }>();
/** Each service as it was when it last ran, and when it was first seen dead after that. */
const lastSeen = new Map<string, LastSeen & { deadAt?: number }>();

const serviceKey = ({ home, adapter }: Scope): string => `${realPath(home.path)} ${adapter}`;

function prune(store: Store, home: string, now: number): void {
  const isAutomatic = eq(incidents.automatic, true);
  const ofHome = eq(incidents.home, home);
  const newest = store
    .select({ id: incidents.id })
    .from(incidents)
    .where(and(isAutomatic, ofHome))
    .orderBy(desc(sql`rowid`))
    .limit(AUTOMATIC_LIMITS.count);
  const isSurplus = or(
    lt(incidents.savedAt, now - AUTOMATIC_LIMITS.days * DAY),
    and(ofHome, notInArray(incidents.id, newest)),
  );
  store.delete(incidents).where(and(isAutomatic, isSurplus)).run();
}

/** Gives the id of the incident that holds the evidence of an item that has just opened. */
export async function keepAutomatically(
  scope: Scope,
  { id, code }: Pick<WordedProblem, "id" | "code">,
  title = "",
): Promise<string | null> {
  if (isGone(scope.home)) return null;
  const [home, key, { now }] = [realPath(scope.home.path), serviceKey(scope), scope];
  const fault = DEATHS.includes(code) ? `${key} death` : `${id} ${code}`;
  // A crash loop is one open item for as long as it lasts, so the monitor may be silent about it for hours.
  const isRecent = gt(incidentFaults.seenAt, now - (code === "crash-loop" ? DAY : RECURRENCE));
  const recurring = (store: Store): string | undefined =>
    store
      .update(incidentFaults)
      .set({ seenAt: now })
      .where(and(eq(incidentFaults.fault, fault), isRecent))
      .returning()
      .get()?.incidentId;
  const earlier = withStore(recurring);
  if (earlier) return earlier;

  const capture = captures.get(key) ?? {
    incident: captureInChild(scope, [], withLostLogs(scope, readPerishable(scope), lastSeen.get(key))),
  };
  captures.set(key, capture);
  const incident = await capture.incident.finally(() => captures.delete(key));
  function save(store: Store): string {
    // Another console may be watching the same home.
    const others = recurring(store);
    if (others) return others;
    capture.id ??= saveIncident({ ...incident, title }, home);
    store.update(incidents).set({ automatic: true }).where(eq(incidents.id, capture.id)).run();
    const set = { incidentId: capture.id, seenAt: now };
    store
      .insert(incidentFaults)
      .values({ fault, ...set })
      .onConflictDoUpdate({ target: incidentFaults.fault, set })
      .run();
    prune(store, home, now);
    return capture.id;
  }
  return withStore(() => exclusively(save));
}

/** Takes each reading of a service, and keeps an incident if it died and was restarted since the one before. */
export async function keepIfRestarted(scope: Scope, evidence: Evidence): Promise<string | null> {
  const key = serviceKey(scope);
  const [before, seen] = [lastSeen.get(key), seeService(evidence)];
  // A death that opened an item has its incident, which is found again as a recurrence.
  const kept =
    before && scope.now - (before.deadAt ?? scope.now) < MINUTE && diedUnseen(before, evidence)
      ? keepAutomatically(
          scope,
          { id: key, code: "killed" },
          scope.t("incidents.restarted", { adapter: scope.adapter }),
        )
      : null;
  if (seen) lastSeen.set(key, seen);
  else if (before && evidence.process.state === "dead") before.deadAt ??= scope.now;
  return kept;
}
