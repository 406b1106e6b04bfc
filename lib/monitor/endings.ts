// Decides when to look for the end of a home's open incidents. A look may read the ledger, so not every tick has one.
import { MINUTE } from "@/lib/base/durations";
import type { Home } from "@/lib/hermit/homes";
import { noteRecoveries } from "@/lib/incidents/ending";
import { listTracked } from "@/lib/incidents/store";
import type { HomeState } from "./home";

/** `onFailure` is told once of each look that fails. */
export function createEndingWatch(onFailure: (error: unknown) => void): (state: HomeState) => void {
  const last = new Map<Home, { outline: string; readAt: number }>();
  return ({ home, services, items, readAt }) => {
    const present = services[0]?.found?.present;
    const open = present ? listTracked(home, "open") : [];
    if (!present || open.length === 0) return;
    // A reading from before a capture knows nothing of its problem.
    const due = open.filter(({ tracking }) => tracking.seenAt <= present.cases[0].now);
    const outline = [...due, ...items]
      .map(({ id }) => id)
      .concat(services.map(({ label }) => label))
      .join();
    const before = last.get(home);
    if (due.length === 0 || (before?.outline === outline && readAt - before.readAt < MINUTE)) return;
    last.set(home, { outline, readAt });
    try {
      noteRecoveries(home, present, due);
    } catch (error) {
      onFailure(error);
    }
  };
}
