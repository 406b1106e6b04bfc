// A `Case` is the input of every rule: one service's evidence, its tasks' outcomes, and facts that many rules need.
import { maxBy } from "@/lib/base/collections";
import { valueOr } from "@/lib/base/source";
import type { Exchange, ExchangeAnswer } from "@/lib/hermit/exchanges";

import { getLogMarks } from "@/lib/hermit/logs/log";
import type { LogMark } from "@/lib/hermit/logs/marks";
import type { Evidence, HomeEvidence, LedgerEvidence } from "./evidence";
import { type JudgedJob, judgeJobs } from "./jobs/judge";

import { isAnswered, type JudgedTask, judgeTask, servicesForChannel } from "./outcomes/request";
import { logLineTime } from "./records";

import { deriveServiceFromEvidence, type Service } from "./service";
import { deriveConnectionStatus, type SocketStatus } from "./socket";

export type AnsweredTask = JudgedTask & { answer: ExchangeAnswer };

export interface Case extends Service {
  /** Returns a log line's time in epoch milliseconds, or null if the line has no date. */
  logLineTime(mark: LogMark): number | null;
  /** The data read from the ledger. Null if the ledger is missing or could not be read. */
  ledger: LedgerEvidence | null;
  socket: SocketStatus | null;
  /** The chat requests that were read from the ledger, each with its outcome, newest first. */
  tasks: JudgedTask[];
  lastTask: JudgedTask | undefined;
  lastReply: AnsweredTask | null;
  /** The newest answered task whose answer is not known to have been lost. */
  lastDelivered: AnsweredTask | null;
  /** Every service of the home, including the one that this case is about. */
  services: Service[];
  jobs: JudgedJob[];
  leaks: HomeEvidence["leaks"];
  /** Works out the outcome of any task of the home. */
  judge(task: Exchange): JudgedTask;
}

function buildCase(service: Service, services: Service[], jobs: JudgedJob[], leaks: Case["leaks"] = []): Case {
  const ledger = valueOr(service.work, null);
  const judge = (task: Exchange): JudgedTask =>
    judgeTask(task, service.now, () => servicesForChannel(services, task.channel).map(({ runs }) => runs));
  const dateLine = (mark: LogMark): number | null => logLineTime(service, mark);
  const tasks = ledger?.exchanges.map(judge) ?? [];
  const answered = tasks.filter((task): task is AnsweredTask => task.answer !== null);
  const newest = (among: AnsweredTask[]): AnsweredTask | null => maxBy(among, ({ answerSeq }) => answerSeq ?? 0);
  return {
    ...{ ...service, ledger, tasks, services, jobs, leaks, judge },
    logLineTime: dateLine,
    socket: deriveConnectionStatus(service.marks, {
      ...service,
      logLineTime: dateLine,
      heardAt: tasks[0]?.askedAt ?? 0,
    }),
    lastTask: tasks[0],
    lastReply: newest(answered),
    lastDelivered: newest(answered.filter(({ answer }) => answer.delivery.state !== "undelivered")),
  };
}

/** Builds the `Case` of one service alone, without its home's jobs and other services. */
export function buildCaseForSingleService(evidence: Evidence): Case {
  const service = deriveServiceFromEvidence(evidence);
  return buildCase(service, [service], []);
}

/** Builds a `Case` for each service of a home. The first is for the service that the evidence was read for. */
export function buildHomeCases({ others, jobs, leaks, ...own }: HomeEvidence): [Case, ...Case[]] {
  const services = [own, ...others].map(deriveServiceFromEvidence);
  const judged = jobs ? judgeJobs(jobs, services, own.now) : [];
  return services.map((service) => buildCase(service, services, judged, leaks)) as [Case, ...Case[]];
}

/**
 * Returns the requests that arrived after an undated log line: those later than the line's latest possible time, and
 * those logged below it in the same file.
 */
export function requestsAfterLogLine(c: Case, mark: LogMark): JudgedTask[] {
  const log = c.logs.find(({ file }) => file === mark.file);
  const later = (log ? getLogMarks(log) : []).filter(({ kind, offset }) => kind === "received" && offset > mark.offset);
  const ids = new Set(later.map(({ id }) => id));
  return c.tasks.filter(
    ({ askedAt, messageId }) => askedAt > mark.before || (messageId !== null && ids.has(messageId)),
  );
}

/** Whether a chat has had an answer since a line was written. */
export const hasAnsweredSinceLogLine = (c: Case, mark: LogMark): boolean =>
  [...c.tasks.filter(({ answer }) => (answer?.at ?? 0) > mark.before), ...requestsAfterLogLine(c, mark)].some(
    ({ outcome }) => isAnswered(outcome),
  );
