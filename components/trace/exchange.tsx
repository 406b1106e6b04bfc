// The top of a task's page: who asked, the full request, the full answer, and the outcome.

import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { Excerpt } from "@/lib/base/text";
import { causeOfModelError, isProviderError } from "@/lib/diagnosis/causes";
import { displayedStage } from "@/lib/diagnosis/outcomes/request";
import { answerFlaw } from "@/lib/hermit/answer-flaw";
import { toChatId } from "@/lib/hermit/markup";
import { toJobId } from "@/lib/hermit/schedules/job";
import { formatPreciseDuration } from "@/lib/i18n/precise-duration";
import { ArtifactDamageNotice } from "../actions/input-output";
import { OutcomeBadge } from "../exchange/badges";
import { ChatLink } from "../exchange/chat-link";
import { PersonLink } from "../exchange/person-link";
import { TruncationMark } from "../kit/code";
import { Link, TimeLink } from "../kit/link";
import { Notice } from "../kit/notice";
import { HighlightedMarkdown, HighlightedText } from "../search/found";
import type { TaskProps } from "./model";

/** A request of up to this many characters is shown in the large heading font. */
const MAX_TITLE_LENGTH = 160;
/** Text with more lines than this is collapsed, so that it does not push the task's steps off the screen. */
const MAX_LINES_BEFORE_COLLAPSE = 16;
const ASSUMED_BYTES_PER_LINE = 120;

const estimateWrappedLineCount = (text: string): number =>
  text
    .split("\n")
    .reduce((sum, line) => sum + Math.ceil(new TextEncoder().encode(line).length / ASSUMED_BYTES_PER_LINE), 0);

/** Collapses a long text to its first lines, with a "show all" toggle. A page opened from a search shows all of it. */
function CollapsibleText({ view, text, children }: { view: View; text: string; children: ReactNode }): ReactNode {
  if (view.found || estimateWrappedLineCount(text) <= MAX_LINES_BEFORE_COLLAPSE) return children;
  return (
    <div className="unfolding">
      <div>{children}</div>
      <details>
        <summary className="link w-fit list-none text-sm">
          <span className="in-open:hidden">{view.t("task.showAll", { count: [...text].length })}</span>
          <span className="hidden in-open:inline">{view.t("task.showLess")}</span>
        </summary>
      </details>
    </div>
  );
}

function TaskRequester({ view, task: { exchange } }: TaskProps): ReactNode {
  const { conversationId } = exchange;
  const jobId = toJobId(conversationId);
  const { origin, askedBy } = view.people ?? {};
  if (!jobId || origin === "hermit") {
    return (
      <>
        {askedBy && <PersonLink view={view} id={askedBy} />}
        <ChatLink view={view} id={askedBy ? toChatId(conversationId) : conversationId} />
        {!askedBy && origin && origin !== "automatic" && <span>{view.t(`who.${origin}`)}</span>}
      </>
    );
  }
  return (
    <span>
      {view.t("task.jobRun")}{" "}
      <Link view={view} to={links.job(jobId)}>
        {view.chatName?.(conversationId) ?? view.t("task.unnamedJob")}
      </Link>
    </span>
  );
}

function TaskByline(props: TaskProps): ReactNode {
  const { view, task } = props;
  const { t } = view;
  const { askedAt, answer, outcome } = task.exchange;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm text-muted wrap-anywhere">
      <TaskRequester {...props} />
      <TimeLink view={view} at={askedAt} />
      {answer && <span>{t("task.took", { length: formatPreciseDuration(t, answer.at - askedAt) })}</span>}
      <span className="sm:ml-auto">
        <OutcomeBadge view={view} outcome={outcome} answer={answer} />
      </span>
    </div>
  );
}

function TaskRequest({ view, task: { exchange } }: TaskProps): ReactNode {
  const { text, cut } = exchange.request;
  // An incident's page already uses `h1` for the incident's title, so there the user's request is rendered as a `p`.
  const Heading = view.frozen ? "p" : "h1";
  const look = text.length <= MAX_TITLE_LENGTH ? "text-xl font-semibold tracking-tight" : "font-medium";
  return (
    <>
      <CollapsibleText view={view} text={text}>
        <Heading className={`whitespace-pre-wrap wrap-anywhere ${look}`}>
          <HighlightedText terms={view.found} text={text || view.t("task.noRequest")} />
          {cut && <TruncationMark view={view} />}
        </Heading>
      </CollapsibleText>
      {exchange.followUps.map(({ at, text }, index) => (
        <CollapsibleText key={index} view={view} text={text.text}>
          <p className="whitespace-pre-wrap wrap-anywhere">
            <span className="text-sm text-muted">
              {view.t("task.followUp", { time: view.t.moment(at, exchange.askedAt) })}
            </span>{" "}
            <HighlightedText terms={view.found} text={text.text} />
            {text.cut && <TruncationMark view={view} />}
          </p>
        </CollapsibleText>
      ))}
    </>
  );
}

const MarkdownExcerpt = ({ view, text }: { view: View; text: Excerpt }): ReactNode => (
  <CollapsibleText view={view} text={text.text}>
    <HighlightedMarkdown view={view} text={text.text} />
    {text.cut && <TruncationMark view={view} />}
  </CollapsibleText>
);

/** Explains why a task has no answer: it is still working, awaits approval, was denied or was cut off. */
function NoAnswerExplanation({ view, task: { exchange } }: TaskProps): ReactNode {
  const { t, now } = view;
  const { outcome, reason, pendingApproval, cutOffAt } = exchange;
  const stage = displayedStage(exchange);
  const quoted = pendingApproval?.subject ?? (stage === "plan" ? null : reason);
  const said = t.sentences(
    t(outcome === "working" || outcome === "waiting" ? "task.noAnswerYet" : "task.noAnswer"),
    outcome === "denied" && t("task.denied"),
    cutOffAt !== null && t("task.cutOff", { time: t.moment(cutOffAt, now) }),
    stage && t("exchange.where", { where: t(`where.${stage}`) }),
    pendingApproval
      ? t("task.awaitsApproval", { time: t.moment(pendingApproval.at, now) })
      : quoted && t("task.reason"),
  );
  return (
    <p className="text-muted">
      {said}{" "}
      <code className="text-ink">
        <HighlightedText terms={view.found} text={quoted ?? ""} />
      </code>
    </p>
  );
}

function TaskAnswer(props: TaskProps): ReactNode {
  const { view } = props;
  const { t } = view;
  const { answer, reason, secondAnswer } = props.task.exchange;
  if (!answer) return <NoAnswerExplanation {...props} />;
  if (answer.delivery.basis === "empty") return <p className="text-muted">{t("basis.empty")}</p>;
  if (!answer.text) return <p className="text-muted">{t.sentences(t("exchange.notKept"), reason)}</p>;
  return (
    <>
      <MarkdownExcerpt view={view} text={answer.text} />
      {secondAnswer && (
        <>
          <p className="text-sm text-muted">{t("exchange.secondAnswer")}</p>
          <MarkdownExcerpt view={view} text={secondAnswer.text} />
        </>
      )}
    </>
  );
}

/** A notice that explains what is wrong with a task's answer, such as a model error or a failed delivery. */
function AnswerProblemNotice({ view, task: { exchange } }: TaskProps): ReactNode {
  const { t } = view;
  const { outcome, answer, request, reason } = exchange;
  const { state, basis, refusal } = answer?.delivery ?? {};
  const flaw = outcome === "unusable" && answerFlaw(answer?.text?.text ?? "", request.text);
  const cause = outcome === "failed" && reason && isProviderError(reason) && causeOfModelError(reason);
  const said = t.sentences(
    cause && cause !== "context" && cause !== "other" && t("problem.sentence", { title: t(`model.${cause}`) }),
    outcome === "turn-limit" && t("exchange.turnLimit"),
    outcome === "unusable" &&
      t(flaw === "error" || flaw === "markup" ? `exchange.unusable.${flaw}` : "exchange.unusable"),
    state === "undelivered" && basis && basis !== "empty" && t(`basis.${basis}`),
  );
  if (!said) return null;
  return (
    <Notice tone="bad">
      {said}
      {refusal && (
        <Link view={view} to={links.log(refusal.file, refusal.offset)} className="link block font-mono text-xs">
          {refusal.text}
        </Link>
      )}
    </Notice>
  );
}

export function TaskRequestAndAnswer(props: TaskProps): ReactNode {
  const { view, task } = props;
  const plan = task.background.plan;
  return (
    <div className="space-y-2.5 p-4">
      <TaskByline {...props} />
      <TaskRequest {...props} />
      <div className="flex gap-2">
        <i
          role="img"
          aria-label={view.t("task.answer")}
          className="icon-[CornerDownRight] mt-0.5 size-4 shrink-0 text-muted"
        />
        <div className="max-w-4xl min-w-0 grow space-y-2 wrap-anywhere">
          <TaskAnswer {...props} />
          {plan && (
            <div className="space-y-2 rounded-md border p-3">
              <p className="eyebrow">{view.t("task.plan")}</p>
              <ArtifactDamageNotice view={view} damage={plan.damage} />
              <MarkdownExcerpt view={view} text={plan} />
            </div>
          )}
        </div>
      </div>
      <AnswerProblemNotice {...props} />
    </div>
  );
}
