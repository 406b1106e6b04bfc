// Builds the problem that says what state the service is in, such as crashed or stopped. The first rule that returns
// such a problem decides the verdict.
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
