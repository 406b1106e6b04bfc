// An occurrence is one stretch of time in which a problem was open. Problems with one fingerprint share a history.
import { MINUTE } from "@/lib/base/durations";
import { sha256 } from "@/lib/base/hash";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { toChatId } from "@/lib/hermit/markup";
import { isChatJobOrWebhook, type Problem, type ProblemSubject } from "../problems/problem";

/**
 * The fields needed to display a problem's name. If a later release lacks the title's translation, it can still show
 * the code and the error.
 */
export type ProblemHeading = Pick<Problem, "code" | "title" | "error">;

/** The store keeps this as JSON, so a field must keep its name and its meaning. */
export interface Occurrence
  extends ProblemHeading,
    Pick<Problem, "key" | "severity" | "subject" | "adapter" | "closes"> {
  /** A digest of the fingerprint. */
  problemId: string;
  /** The problem code that the fingerprint begins with. */
  kind: string;
  since: number;
  /** The last time that the problem happened, such as the time of its last failed request. */
  lastAt: number;
  /** When the evidence showed that the problem had ended. Null if no end is known. */
  until: number | null;
  /** True if the times are only bounds: the problem may have begun later or ended earlier. */
  mayBeShorter: boolean;
  /** The tasks that failed because of the problem, oldest first. */
  taskIds: string[];
  /** The chats, jobs and webhooks that it affected. */
  affected: ProblemSubject[];
  /** When the console last saw the problem open. Absent if the occurrence is known only from Hermit's records. */
  seenAt?: number;
  /** The id of this occurrence's row in the console's database. */
  row?: number;
  /** Set only while the problem is ongoing. `dismissed` means that the operator has dismissed it. */
  state?: "open" | "dismissed";
}

export const problemIdFor = (fingerprint: string): string => sha256(fingerprint).slice(0, 12);

export const uniqueSubjects = (subjects: ProblemSubject[]): ProblemSubject[] => [
  ...new Map(subjects.map((subject) => [`${subject.kind} ${subject.id}`, subject])).values(),
];

/** Converts a problem to an occurrence. `since` is used if the problem does not say when it began. */
export function toOccurrence(problem: Problem, since: number): Occurrence {
  const { code, title, error, key, severity, subject, adapter, closes, fingerprint, impact, until } = problem;
  const chats = impact.filter(({ conversationId }) => adapterForConversation(conversationId));
  return {
    ...{ code, title, error, key, severity, subject, adapter, closes, until },
    problemId: problemIdFor(fingerprint),
    kind: fingerprint.split(" ")[0] ?? code,
    since: problem.since ?? since,
    lastAt: Math.max(problem.lastAt ?? 0, problem.since ?? since),
    mayBeShorter: problem.since === null,
    taskIds: impact.map(({ taskId }) => taskId).reverse(),
    affected: isChatJobOrWebhook(subject)
      ? [subject]
      : uniqueSubjects(chats.map(({ conversationId }) => ({ kind: "chat", id: toChatId(conversationId), name: null }))),
  };
}

/** Returns `cause` with the tasks and affected subjects of the other occurrences added. */
export const withAffectedTasksAndSubjects = (
  cause: Occurrence,
  others: Pick<Occurrence, "taskIds" | "affected">[],
): Occurrence => ({
  ...cause,
  taskIds: [...new Set([cause, ...others].flatMap(({ taskIds }) => taskIds))],
  affected: uniqueSubjects([cause, ...others].flatMap(({ affected }) => affected)),
});

/** By problem code, how long an ordinary event such as a planned restart must last before it appears in the history. */
const MAX_ROUTINE_OUTAGE_MS_BY_CODE: Record<string, number> = {
  stopped: 10 * MINUTE,
  "stuck-stopping": MINUTE,
  "connection-lost": MINUTE,
};

export const wasBriefRoutineOutage = ({ kind, since, until }: Occurrence): boolean =>
  until !== null && until - since < (MAX_ROUTINE_OUTAGE_MS_BY_CODE[kind] ?? -Infinity);
