// What the rules about a part of a running serve share. A part that fails leaves one log line, and serve carries on.
import { groupBy } from "@/lib/base/collections";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { type Case, cite, type Found, type Rule } from "../rule";

/** Hermit tries a part again only when it starts, so that is also what closes its problem. */
export const partProblem = (c: Case, id: string, found: Omit<Found, "severity"> & Partial<Found>): Found => ({
  severity: "risk",
  subject: { kind: "part", id, name: null },
  closes: "restarted",
  revision: String(c.latest?.startedAt ?? c.run?.upFrom),
  ...found,
});

type Describe = (
  c: Case,
  mark: LogMark,
) => [id: string, found: Omit<Found, "severity" | "evidence"> & Partial<Found>] | null;

/** A rule that is given the first of this run's lines of one kind about each thing that they name. */
export const partRule =
  (kind: LogMark["kind"], describe: Describe): Rule =>
  (c, isNew) => {
    const lines = c.state === "down" ? [] : c.allMarks.filter((mark) => mark.kind === kind && isNew(mark));
    return [...groupBy(lines, ({ id }) => id).values()].map((facts) => {
      const [first] = facts;
      const [id, found] = (first && describe(c, first)) ?? [];
      return first && found && partProblem(c, id ?? "", { facts, evidence: [cite.line(first)], ...found });
    });
  };
