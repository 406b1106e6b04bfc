// Captures the main problem of an incident, and the environment in which Hermit was running.
import os from "node:os";
import { valueOr } from "@/lib/base/source";
import type { Case } from "@/lib/diagnosis/case";
import { listStartsWithSettings } from "@/lib/diagnosis/changes/starts";
import { type Occurrence, toOccurrence } from "@/lib/diagnosis/history/occurrence";
import { updateOccurrences } from "@/lib/diagnosis/history/present";
import type { UntranslatedDiagnosis } from "@/lib/diagnosis/judge";
import { faultIdentityForProblem } from "@/lib/diagnosis/kept-faults";
import { needsAttention, type Problem } from "@/lib/diagnosis/problems/problem";
import type { Home } from "@/lib/hermit/homes";
import { partitionProblems } from "@/lib/queries/diagnosis/problems";
import { readOccurrences } from "@/lib/store/occurrences";
import { readProblemNotes } from "@/lib/store/problem-notes";
import type { HermitEvidence } from "./format/incident";

export interface MainProblem {
  problem: Problem;
  occurrence: Occurrence;
  /** The operator's note on what fixed the problem, if one has been written. */
  fix: string;
}

/**
 * Picks the problem that an incident is about: the first open problem named in `faults` (the faults that triggered an
 * automatic capture), or else the problem that the verdict describes.
 */
export function findMainProblem(
  home: Home,
  cases: [Case, ...Case[]],
  judgement: UntranslatedDiagnosis,
  faults: string[] = [],
): MainProblem | null {
  const { lead, open } = partitionProblems(judgement);
  const { problems, now } = judgement;
  const isKeptFor = (one: Problem): boolean => faults.includes(faultIdentityForProblem(one, cases[0].services).name);
  const problem = [...(lead ? [lead] : []), ...open].find(isKeptFor) ?? lead;
  if (!problem || !needsAttention(problem) || problem.code === "cannot-verify") return null;
  const alone = toOccurrence(problem, now);
  const seen = valueOr(readOccurrences(home, now), []).filter(({ since }) => since <= now);
  const own = updateOccurrences(seen, { cases, problems }).filter(({ key, state }) => state && key === problem.key);
  const occurrence = own.find(({ problemId }) => problemId === alone.problemId) ?? own[0] ?? alone;
  const note = valueOr(readProblemNotes(home), []).find(({ problemId }) => problemId === occurrence.problemId);
  return { problem, occurrence, fix: note && note.writtenAt >= occurrence.since ? note.text : "" };
}

export function captureEnvironment(c: Case): HermitEvidence["environment"] {
  const { provider = null, model = null } = listStartsWithSettings(c).at(-1)?.values ?? {};
  const runsHere = c.copiedFrom === null && c.process.basis === "table";
  const system = c.onMac ? "macOS" : runsHere ? os.type() : null;
  return { system: runsHere ? `${system} (${os.release()}, ${os.machine()})` : system, provider, model };
}
