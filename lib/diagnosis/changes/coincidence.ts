// Finds the settings that changed between the bot's last success and the start of a problem. They are possible causes,
// not proven ones.
import { MINUTE, SECOND } from "@/lib/base/durations";
import { type Sentences, say } from "@/lib/i18n/phrase";
import type { Case } from "../case";
import { isAnswered, outcomeTime } from "../outcomes/request";
import { needsAttention, type Problem } from "../problems/problem";
import {
  type DatedSettingChange,
  describeServiceStart,
  findDifferences,
  listSettingChanges,
  type SettingDifference,
  summarizeDifferences,
  toDatedSettingChange,
} from "./differences";
import type { ServiceStart } from "./settings";
import { failedStartTime, listStartsWithSettings } from "./starts";

/** A failure is blamed on a start of the service only if it occurs within this time after the start. */
const MAX_FAILURE_DELAY_AFTER_START = 10 * MINUTE;

/** Codes of problems that a change of settings cannot cause, such as a manual stop or a full disk. */
const CODES_UNRELATED_TO_SETTINGS =
  /^(?:stopped|stuck-stopping|killed|exit-unknown|never-started|cannot-verify|secret-in-group|suspended|stop-pending|disk-.*)$|-(?:approval|plan|cut-off|dropped|ran-twice|runaway)$/;

export interface SettingChangesBeforeProblem {
  changes: DatedSettingChange[];
  sentences: Sentences;
}

/**
 * Returns when the thing that has the problem last worked, or null if unknown. Hermit records no successes for a part
 * such as a plugin, so a part is assumed to have worked at the service's previous start.
 */
function lastWorkedAt({ subject }: Problem, c: Case, starts: ServiceStart[]): number | null {
  if (subject.kind === "part") return starts.at(-2)?.at ?? null;
  if (subject.kind === "job") return c.jobs.find(({ id }) => id === subject.id)?.lastSuccessAt ?? null;
  const others = subject.kind === "service" ? [] : (c.ledger?.finished ?? []).map(c.judge);
  // For a model problem, an answer that never reached the chat also counts as a success, since the model produced it.
  const worked = [...c.tasks, ...others].filter(
    ({ outcome }) => isAnswered(outcome) || (subject.kind === "model" && outcome === "lost"),
  );
  return worked.length > 0 ? Math.max(...worked.map(outcomeTime)) : null;
}

/** Finds the settings that a start changed between the last success and the problem's first failure. Null if none. */
export function findSettingChangesBeforeProblem(problem: Problem, c: Case): SettingChangesBeforeProblem | null {
  const { code, subject, role, error } = problem;
  // A start that fails immediately records nothing, so the problem's code still describes the previous run, such as
  // `stopped`. Settings may have caused such a failure, so look for changes whatever the code is.
  const failedToStart = role === "state" && failedStartTime(c) !== null;
  const diedOfError = code === "killed" && error !== null;
  if (!needsAttention(problem) || (CODES_UNRELATED_TO_SETTINGS.test(code) && !diedOfError && !failedToStart))
    return null;
  const starts = listStartsWithSettings(c);
  const workedAt = lastWorkedAt(problem, c, starts);
  if (workedAt === null) return null;
  const startAt = (time: number): number => starts.findLastIndex(({ at }) => at <= time);
  const began = failedToStart ? null : problem.since;
  const [worked, failed] = [startAt(workedAt), startAt((began ?? c.now) + SECOND)];
  const [good, bad, latest] = [starts[worked], starts[failed], starts.at(-1)];
  if (!good || !bad || !latest || failed <= worked) return null;
  if (role === "state" && began !== null && began - bad.at > MAX_FAILURE_DELAY_AFTER_START) return null;

  const differences = findDifferences(good, bad);
  const steps = listSettingChanges(starts.slice(worked));
  const broughtIn = ({ what, to }: SettingDifference): number =>
    steps.find((step) => step.what === what && step.to === to)?.at ?? bad.at;
  const changers = starts
    .slice(worked + 1, failed + 1)
    .filter(({ at }) => differences.some((one) => broughtIn(one) === at));
  const [first] = changers;
  if (!first) return null;
  const later = latest === bad ? [] : findDifferences(bad, latest);
  return {
    changes: [
      ...differences.map((one) => toDatedSettingChange(one, changers.find(({ at }) => at === broughtIn(one)) ?? bad)),
      ...steps.filter(({ at, what }) => at > bad.at && later.some((one) => one.what === what)),
    ],
    sentences: [
      say(changers.length > 1 ? "change.began.several" : "change.began", {
        kind: subject.kind,
        start: describeServiceStart(first),
        clauses: summarizeDifferences(differences),
      }),
      say("change.coincidence"),
      later.length > 0 && say("change.since", { clauses: summarizeDifferences(later) }),
    ],
  };
}
