import { DEFAULT_ADAPTER } from "@/lib/hermit/adapters";
import type { LogMark } from "@/lib/hermit/logs/marks";
import { chatListPhraseValue } from "@/lib/i18n/phrase";
import { cite, formatErrorForDisplay, quotedText, say } from "../rule";
import { describeSendRefusal } from "./refusal";
import { type DescribeRequestProblem, findExceptionAfterTask, requesterPhraseValues } from "./request";

const JOB_CODE_BY_DELIVERY_BASIS: Record<string, string> = { "job-no-chat": "no-chat", "job-not-posted": "not-posted" };

/** Describes a request whose work was done, but whose answer never arrived. */
export const describeLostAnswer: DescribeRequestProblem = (request, c) => {
  const { subject, answer, channel, cited, record } = request;
  const { basis = "not-sent", refusal: line } = answer?.delivery ?? {};
  // Hermit posts the results of jobs and webhooks only to Feishu, so for those, read the error as Feishu's.
  const refusal = line && describeSendRefusal(c, subject.kind === "chat" ? channel : DEFAULT_ADAPTER, line);
  const exception = line || subject.kind === "job" ? undefined : findExceptionAfterTask(c, request);
  const error = exception?.cause ?? (line ? null : record?.deliveryError);
  // Matches other log lines about the same refusal: Hermit logs one for each retry, and one more for a job.
  const isRepeat = ({ kind, id, detail }: LogMark): boolean =>
    kind === "send-failed"
      ? !!line && id === line.id && detail === line.detail
      : kind === "job-failed" && id === subject.id;
  const title = say("lost.title", requesterPhraseValues(subject));
  return {
    // The failed delivery is certain only if a job history row records it. Otherwise it is inferred, because Hermit
    // records only successful sends, and its log lines have no date.
    ...{
      code: JOB_CODE_BY_DELIVERY_BASIS[basis] ?? "undelivered",
      findingCode: "answer-undelivered",
      certainty: record ? "recorded" : "inferred",
    },
    title: refusal ? say("problem.because", { title, reason: refusal.reason }) : title,
    detail: [
      !!record?.chatId && say("lost.target", { chat: chatListPhraseValue(record.chatId) }),
      refusal ? refusal.words : say(`basis.${basis}`),
      !!error && say(exception ? "problem.errorAfter" : "problem.error", { error: formatErrorForDisplay(error) }),
    ],
    error: refusal ? refusal.error : !!error && quotedText(error, 2000),
    facts: [line, exception, ...c.marks.filter(isRepeat)],
    evidence: [cited, ...[line, exception].map((mark) => mark && cite.line(mark))],
    steps: [
      ...(refusal?.steps ?? []),
      basis === "job-no-chat" && { text: say("job.step.giveChat") },
      { text: say("step.passOn"), at: cited },
    ],
    follows: ({ key }) => key.startsWith("service:") && key.endsWith(`:${refusal?.cause}`),
    // A job may have no chat on purpose. A constant revision keeps this problem dismissed when the job runs again.
    ...(basis === "job-no-chat" && { revision: basis }),
  };
};
