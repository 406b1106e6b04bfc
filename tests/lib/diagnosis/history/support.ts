import { buildHomeCases } from "@/lib/diagnosis/case";
import { findProblems } from "@/lib/diagnosis/problems/find";
import { HistoryRecorder } from "@/lib/monitor/history";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { readProblem } from "@/lib/queries/problems/problem";
import { listProblemHistory } from "@/lib/queries/problems/problems";
import { scopeOf } from "../support";

/** Gives a function that takes one reading as the monitor does, at the story's time. */
export function watch(home) {
  const recorder = new HistoryRecorder();
  return (stated = "alive", after = 1000) => {
    const evidence = readEvidence(scopeOf(home, stated, { after }));
    const cases = buildHomeCases(evidence);
    recorder.record(home.home, { cases, problems: findProblems(cases, evidence.dismissals) });
    return home.wait(after);
  };
}

export const problemsIn = (home, stated = "alive", options?, query = {}) =>
  listProblemHistory(scopeOf(home, stated, options), query).problems;

export const summaries = (...args) =>
  problemsIn(...args).map(({ code, status, count, requests }) => `${code} ${status} ${count} ${requests}`);

export const pageOf = (home, id, stated = "alive", options?) => readProblem(scopeOf(home, stated, options), id, {});
