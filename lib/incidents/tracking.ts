// Builds the data that links an incident to its problem's occurrence in a home's history. A problem's key or an
// adapter's name may contain text that the owner later masks, so only their hashes are stored.
import { sha256 } from "@/lib/base/hash";
import type { Occurrence } from "@/lib/diagnosis/history/occurrence";
import type { Incident } from "./format/incident";

export type IncidentProblemReference = NonNullable<Incident["tracking"]>;

export const shortSha256 = (text: string): string => sha256(text).slice(0, 16);

export const problemReferenceForOccurrence = (occurrence: Occurrence, seenAt: number): IncidentProblemReference => ({
  problemId: occurrence.problemId,
  key: shortSha256(occurrence.key),
  adapter: occurrence.adapter && shortSha256(occurrence.adapter),
  kind: occurrence.kind,
  subject: occurrence.subject.kind,
  closes: occurrence.closes,
  lastAt: occurrence.mayBeShorter && occurrence.kind !== "killed" ? seenAt : occurrence.lastAt,
  seenAt,
});

/** The kinds of problem which mean that `hermit serve` is not running. Each of them ends when Hermit is started. */
export const SERVICE_DOWN_KINDS = ["killed", "crashed", "stopped", "start-refused"];

/**
 * Builds the data that links an incident to an outage in its home's history, when all that is known of the incident's
 * problem is the verdict's code. Returns null unless that code means that Hermit was down.
 */
export function problemReferenceForOutage(
  code: string,
  adapter: string,
  seenAt: number,
): IncidentProblemReference | null {
  const kind = code === "crash-loop" ? "crashed" : code;
  if (!SERVICE_DOWN_KINDS.includes(kind) || adapter.includes("[masked")) return null;
  const names = { problemId: null, key: shortSha256(`service:${adapter}`), adapter: shortSha256(adapter) };
  return { ...names, kind, subject: "service", closes: "restarted", lastAt: seenAt, seenAt };
}
