// Builds a problem that describes the service's state. The first rule that returns one decides the verdict.
import type { VerdictCode } from "../../verdict";
import { type Case, cite, type FoundProblem } from "../rule";

export const serviceStateProblem = (
  c: Case,
  code: VerdictCode,
  found: Pick<FoundProblem, "title"> & Partial<FoundProblem>,
): FoundProblem => ({
  severity: "down",
  role: "state",
  since: c.latest?.at,
  evidence: [cite.status(c), cite.process(c)],
  revision: `${code} ${c.latest?.pid} ${c.latest?.at} ${c.lastTask?.taskId}`,
  ...found,
  code,
  facts: [`state ${c.adapter}`, ...(found.facts ?? [])],
});
