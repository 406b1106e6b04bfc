// Runs every rule over a home and builds one list of problems, in which each log line or task is reported only once.
import { uniq } from "es-toolkit";
import { groupBy, isPresent, maxBy } from "@/lib/base/collections";
import { DAY } from "@/lib/base/durations";
import { say } from "@/lib/i18n/phrase";
import type { Case } from "../case";
import { errorFingerprint } from "../errors";
import { RULES } from "./index";
import {
  type ClaimableFact,
  type FoundProblem,
  isChatJobOrWebhook,
  needsAttention,
  type Problem,
  SEVERITIES,
  SUBJECT_KINDS,
} from "./problem";

export const PROBLEM_EXPIRY_AGE = 7 * DAY;
const MAX_MERGED_PROBLEMS_CITED = 5;

type DraftProblem = Problem & Pick<FoundProblem, "follows">;

const factKey = (fact: ClaimableFact): string =>
  typeof fact === "string" ? fact : "taskId" in fact ? fact.taskId : `${fact.file}:${fact.offset}`;

/** Fills in defaults for the optional fields of a problem that a rule returned. */
export function withProblemDefaults(found: FoundProblem, c: Case): DraftProblem {
  const { code, title, role, about, lastAt, follows, subject = { kind: "service", id: c.adapter, name: null } } = found;
  const isRequester = isChatJobOrWebhook(subject);
  const lapsed = isRequester && found.until === undefined && c.now - (lastAt ?? c.now) >= PROBLEM_EXPIRY_AGE;
  const severity = lapsed ? "note" : found.severity;
  // The key of the main problem of a service, chat or job leaves out the code. The key then stays the same when the
  // code changes, as when a stuck task later fails.
  const isMain = role === "state" || (subject.kind !== "service" && severity !== "note" && about === undefined);
  const error = found.error || null;
  return {
    ...{ code, title, role, subject, severity, lapsed, lastAt, follows, error },
    key: [subject.kind, subject.id, !isMain && code, about].filter(isPresent).join(":"),
    adapter: ["model", "job", "webhook"].includes(subject.kind) ? null : c.adapter,
    certainty: found.certainty ?? "recorded",
    detail: [found.detail],
    evidence: found.evidence.filter(isPresent),
    steps: (found.steps ?? []).filter(isPresent),
    facts: (found.facts ?? []).filter(isPresent).map(factKey),
    since: found.since ?? null,
    until: found.until ?? null,
    closes: found.closes ?? "unseen",
    impact: (found.tasks ?? []).map(({ taskId, conversationId }) => ({ taskId, conversationId })),
    fingerprint: [found.fingerprintCode ?? code, !isRequester && subject.id, error && errorFingerprint(error.quote)]
      .filter(isPresent)
      .join(" "),
    revision: found.revision ?? `${code} ${c.latest?.pid} ${c.latest?.at}`,
    findingCode: found.findingCode ?? code,
    ...{ cause: null, partOf: null, dismissed: false },
  };
}

/** Merges problems that share a key into the newest one, and adds a count of the others. */
function mergeProblems(group: DraftProblem[]): DraftProblem {
  const newest = maxBy(group.toReversed(), ({ lastAt = 0 }) => lastAt) as DraftProblem;
  const rest = group.filter((other) => other !== newest);
  if (rest.length === 0) return newest;
  const impact = group.flatMap((one) => one.impact);
  const approvals = rest.filter(({ findingCode }) => findingCode === "approval-pending").slice(0, 1);
  const different = rest.find(({ code }) => code !== newest.code);
  const alike = rest.length - Number(different !== undefined);
  // `since` is shown beside the newest problem's title, so only problems with the same code may contribute to it.
  const times = group.map(({ code, since }) => (code === newest.code ? since : null)).filter(isPresent);
  return {
    ...{ ...newest, impact, merged: group, facts: group.flatMap(({ facts }) => facts) },
    detail: [
      newest.detail,
      different && [
        say("problem.also", { title: different.title }),
        different.subject.kind === "job" && different.detail,
      ],
      impact.length > 0 && alike > 0 && say("problem.more", { count: alike }),
    ],
    error: newest.error ?? different?.error ?? null,
    evidence: [newest, ...rest.slice(0, MAX_MERGED_PROBLEMS_CITED)].flatMap(({ evidence }) => evidence),
    steps: [newest, ...approvals].flatMap(({ steps }) => steps),
    since: times.length > 0 ? Math.min(...times) : null,
    // If one of the other merged problems is a pending approval, never treat the result as another problem's
    // consequence. That would hide the approval, which needs a person's action whatever else is wrong.
    follows: approvals.length > 0 ? undefined : newest.follows,
  };
}

/**
 * Merges each problem whose role is `explanation` into the same service's `state` problem. The explanations' steps are
 * listed before the state problem's steps.
 */
function mergeExplanationsIntoProblem(problem: DraftProblem, all: DraftProblem[]): DraftProblem {
  const isOwn = (role: FoundProblem["role"]) => (other: DraftProblem) =>
    other.role === role && other.adapter === problem.adapter;
  const state = all.find((other) => isOwn("state")(other) && needsAttention(other));
  if (problem.role === "explanation" && state) return { ...problem, severity: "note", partOf: state.key };
  if (problem !== state) return problem;
  const parts = all.filter(isOwn("explanation"));
  return {
    ...problem,
    detail: [problem.detail, ...parts.map(({ title, detail }) => [say("problem.sentence", { title }), detail])],
    evidence: [problem, ...parts].flatMap(({ evidence }) => evidence),
    steps: [...parts, problem].flatMap(({ steps }) => steps),
  };
}

const problemSortRank = ({ severity, subject, role }: Problem): number =>
  SEVERITIES.indexOf(severity) * 100 + SUBJECT_KINDS.indexOf(subject.kind) * 10 + Number(role !== "state");

/**
 * Returns all problems of a home, sorted by severity and then newest first. `dismissals` maps the key of each problem
 * that the operator dismissed to the revision that the problem had at the time.
 */
export function findProblems(services: Case[], dismissals: Map<string, string>): Problem[] {
  // A problem of the whole home, such as a model outage, is reported with the first service that finds it. Sort the
  // services that are down last, so that any other service is preferred.
  const inOrder = services.toSorted(
    (a, b) => Number(a.state === "down") - Number(b.state === "down") || a.adapter.localeCompare(b.adapter),
  );
  const told = new Set<string>();
  const drafts: DraftProblem[] = [];
  for (const rule of RULES) {
    for (const c of inOrder) {
      for (const found of [rule(c, (fact) => !told.has(factKey(fact)))].flat().filter(isPresent)) {
        const draft = withProblemDefaults(found, c);
        if (told.has(draft.facts[0] ?? "")) continue;
        drafts.push({ ...draft, facts: uniq(draft.facts).filter((fact) => !told.has(fact) && told.add(fact)) });
      }
    }
  }
  const merged = [...groupBy(drafts, ({ key }) => key).values()].map(mergeProblems);
  const all = merged
    .map((problem) => mergeExplanationsIntoProblem(problem, merged))
    .sort(
      (a, b) =>
        problemSortRank(a) - problemSortRank(b) || (b.lastAt ?? Number.MAX_VALUE) - (a.lastAt ?? Number.MAX_VALUE),
    );
  const causes = all.filter(needsAttention);
  return all.map(({ follows, ...problem }) => ({
    ...problem,
    cause: (follows && causes.find((other) => other.key !== problem.key && follows(other))?.key) ?? null,
    dismissed: dismissals.get(problem.key) === problem.revision,
  }));
}
