import { asString, parseJsonObject } from "@/lib/base/json";
import type { LedgerEvent } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import type { StoredExcerpt } from "./action";
import { readArtifactExcerpt } from "./stored";

/** Reads the text of the newest plan that Hermit drafted for a task, or returns null if the task has no plan. */
export function readPlan(ledger: Ledger, events: LedgerEvent[], limit: number): StoredExcerpt | null {
  const drafted = events.findLast(({ type }) => type === "plan.artifact_created" || type === "plan.selected");
  const artifactId = asString(parseJsonObject(drafted?.payload ?? null).artifact_ref);
  return artifactId ? readArtifactExcerpt(ledger, artifactId, limit) : null;
}
