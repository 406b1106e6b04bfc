// Helpers for rules about a part of the service, such as a plugin. A failed part logs one line, and the service runs
// on.
import { groupBy } from "@/lib/base/collections";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { type Case, cite, type FoundProblem, type Rule } from "../rule";

/**
 * Builds a problem for a failed part of the service, such as a plugin. Hermit retries parts only at startup, so a
 * restart closes it.
 */
export const buildSubsystemProblem = (
  c: Case,
  id: string,
  found: Omit<FoundProblem, "severity"> & Partial<FoundProblem>,
): FoundProblem => ({
  severity: "risk",
  subject: { kind: "part", id, name: null },
  closes: "restarted",
  revision: String(c.latest?.startedAt ?? c.run?.upFrom),
  ...found,
});

type DescribeSubsystemFailure = (
  c: Case,
  mark: LogMark,
) => [id: string, found: Omit<FoundProblem, "severity" | "evidence"> & Partial<FoundProblem>] | null;

/**
 * Builds a rule that groups this run's log lines of one kind by the id that they name, and calls `describe` on the
 * first of each group.
 */
export const createSubsystemRule =
  (kind: LogMark["kind"], describe: DescribeSubsystemFailure): Rule =>
  (c, isNew) => {
    const lines = c.state === "down" ? [] : c.allMarks.filter((mark) => mark.kind === kind && isNew(mark));
    return [...groupBy(lines, ({ id }) => id).values()].map((facts) => {
      const [first] = facts;
      const [id, found] = (first && describe(c, first)) ?? [];
      return first && found && buildSubsystemProblem(c, id ?? "", { facts, evidence: [cite.line(first)], ...found });
    });
  };
