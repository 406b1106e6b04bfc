// Stores the incidents that the console captures automatically: one per fault, up to a limit for each home.
import { and, desc, eq, gt, lt, notInArray, or, sql } from "drizzle-orm";
import { DAY, MINUTE } from "@/lib/base/durations";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import type { AutoSavedFaultIdentity } from "@/lib/diagnosis/kept-faults";
import type { ServiceScope } from "@/lib/hermit/scope";
import { inWriteTransaction, type Store, withStore } from "@/lib/store/store";
import { incidentFaults, incidents } from "@/lib/store/tables/incidents";
import type { VolatileEvidence } from "./capture";
import { captureIncidentInChildProcess } from "./child-process";
import { AUTOMATIC_INCIDENT_RETENTION, saveIncident } from "./store";

/**
 * A fault that recurs within this time gets no new incident. The exception is a death of `hermit serve`: each one
 * counts as a new fault.
 */
export const FAULT_DEDUPLICATION_WINDOW_MS = 10 * MINUTE;

export type FaultWithStartTime = AutoSavedFaultIdentity & { since: number };

function pruneAutomaticIncidents(store: Store, home: string, now: number): void {
  const isAutomatic = eq(incidents.automatic, true);
  const ofHome = eq(incidents.home, home);
  const newest = store
    .select({ id: incidents.id })
    .from(incidents)
    .where(and(isAutomatic, ofHome))
    .orderBy(desc(sql`rowid`))
    .limit(AUTOMATIC_INCIDENT_RETENTION.count);
  const isSurplus = or(
    lt(incidents.savedAt, now - AUTOMATIC_INCIDENT_RETENTION.days * DAY),
    and(ofHome, notInArray(incidents.id, newest)),
  );
  store.delete(incidents).where(and(isAutomatic, isSurplus)).run();
}

/** Whether an incident already exists for the fault. If so, this also updates when the fault was last seen. */
function hasIncidentForFault(store: Store, home: string, { name, isEnd, since }: FaultWithStartTime): boolean {
  const { fault, seenAt } = incidentFaults;
  const same = and(eq(fault, `${home} ${name}`), isEnd ? undefined : gt(seenAt, since - FAULT_DEDUPLICATION_WINDOW_MS));
  return (
    store
      .update(incidentFaults)
      .set({ seenAt: sql`max(${seenAt}, ${since})` })
      .where(same)
      .run().changes > 0
  );
}

interface CaptureRequest {
  /** The faults that trigger the capture. It happens only if at least one of them has no incident yet. */
  faults: FaultWithStartTime[];
  /** Other faults that the same incident will cover. They do not trigger a capture themselves. */
  alongside: FaultWithStartTime[];
  /** Reads the evidence. It is called before the first `await`, so that a restart cannot overwrite the files first. */
  read(): VolatileEvidence;
  /** Returns the id of an automatic incident to delete once the new one is saved. */
  replaces?(): string | null;
}

/** Captures and stores an incident. Returns its id, or null if every fault already has an incident. */
export async function captureIncidentForNewFaults(
  scope: ServiceScope,
  request: CaptureRequest,
): Promise<string | null> {
  const [home, { now }] = [resolveSymlinksIfPossible(scope.home.path), scope];
  const unkept = (store: Store, faults: FaultWithStartTime[]): FaultWithStartTime[] =>
    faults.filter((one) => !hasIncidentForFault(store, home, one));
  if (withStore((store) => unkept(store, request.faults)).length === 0) return null;
  const incident = await captureIncidentInChildProcess(scope, [], {
    ...request.read(),
    faults: request.faults.map(({ name }) => name),
  });
  function save(store: Store): string | null {
    // Check again, since another console watching the same home may have saved an incident during the capture.
    const faults = unkept(store, request.faults);
    if (faults.length === 0) return null;
    const id = saveIncident(incident, home);
    store.update(incidents).set({ automatic: true }).where(eq(incidents.id, id)).run();
    const set = { incidentId: id, seenAt: now };
    for (const { name } of [...faults, ...unkept(store, request.alongside)]) {
      const row = { fault: `${home} ${name}`, ...set };
      store.insert(incidentFaults).values(row).onConflictDoUpdate({ target: incidentFaults.fault, set }).run();
    }
    const replaced = request.replaces?.();
    if (replaced)
      store
        .delete(incidents)
        .where(and(eq(incidents.id, replaced), eq(incidents.automatic, true)))
        .run();
    pruneAutomaticIncidents(store, home, now);
    return id;
  }
  return withStore(() => inWriteTransaction(save));
}
