// Decides when to check whether the problems behind a home's unresolved incidents have ended. Such a check may read the
// ledger, so it is throttled.
import { MINUTE } from "@/lib/base/durations";
import type { Home } from "@/lib/hermit/homes";
import { recordRecoveries } from "@/lib/incidents/ending";
import { listIncidentsLinkedToProblems } from "@/lib/incidents/store";
import type { HomeState } from "./home";

/**
 * Returns a function to call on each tick of the monitor, which marks incidents as resolved once their problems have
 * ended. `onFailure` is called once for each check that fails.
 */
export function createIncidentRecoveryCheck(onFailure: (error: unknown) => void): (state: HomeState) => void {
  const last = new Map<Home, { outline: string; readAt: number }>();
  return ({ home, services, items, readAt }) => {
    const present = services[0]?.found?.present;
    const open = present ? listIncidentsLinkedToProblems(home, "open") : [];
    if (!present || open.length === 0) return;
    // Skip incidents that were captured after this evidence was read. The evidence may not show their problems yet, so
    // they would wrongly look resolved.
    const due = open.filter(({ tracking }) => tracking.seenAt <= present.cases[0].now);
    const outline = [...due, ...items]
      .map(({ id }) => id)
      .concat(services.map(({ label }) => label))
      .join();
    const before = last.get(home);
    if (due.length === 0 || (before?.outline === outline && readAt - before.readAt < MINUTE)) return;
    last.set(home, { outline, readAt });
    try {
      recordRecoveries(home, present, due);
    } catch (error) {
      onFailure(error);
    }
  };
}
