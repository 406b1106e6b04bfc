import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/exchange/badges";
import { ChatBubble } from "@/components/exchange/bubble";
import { TruncationMark } from "@/components/kit/code";
import { Link, TimeLink } from "@/components/kit/link";
import { HighlightedMarkdown, HighlightedText } from "@/components/search/found";
import type { View } from "@/components/view";
import { links, withQuery } from "@/lib/base/links";
import type { Excerpt } from "@/lib/base/text";
import { displayedStage } from "@/lib/diagnosis/outcomes/request";
import type { TranslatedStoredTask } from "@/lib/incidents/format/incident";

/** The fields of an exchange (a request and its answer) that are displayed. An incident stores just these. */
type DisplayedRequestAndAnswer = TranslatedStoredTask["exchange"];

/**
 * Props for showing one exchange, which is a user's request together with Hermit's answer. Pages that show several
 * exchanges set `linked`, which adds a link from each exchange to its task's page.
 */
type Props = { view: View; exchange: DisplayedRequestAndAnswer; linked?: boolean };

type MessageProps = { view: View; at: number; text: Excerpt; aside?: ReactNode };

export function UserMessage({ view, at, text, aside, sender }: MessageProps & { sender?: ReactNode }): ReactNode {
  const heading = (
    <>
      {aside}
      <span className="font-medium">{sender || view.t("exchange.user")}</span>
      <TimeLink view={view} at={at} />
    </>
  );
  return (
    <ChatBubble from="user" heading={heading}>
      <p className="whitespace-pre-wrap">
        <HighlightedText terms={view.found} text={text.text} />
        {text.cut && <TruncationMark view={view} />}
      </p>
    </ChatBubble>
  );
}

function AnswerBubble({ view, exchange, linked }: Props): ReactNode {
  const { t } = view;
  const { answer } = exchange;
  if (!answer) return <NoReplyExplanation view={view} exchange={exchange} />;
  const { delivery, text } = answer;
  const heading = (
    <>
      <span className="font-medium">{t("exchange.bot")}</span>
      <TimeLink view={view} at={answer.at} />
      <span>{t("exchange.after", { duration: t.duration(answer.at - exchange.askedAt) })}</span>
      <OutcomeBadge view={view} outcome={exchange.outcome} answer={exchange.answer} quiet={linked} />
      {linked && (
        <Link view={view} to={withQuery(links.call(exchange.taskId, "answer"), { tab: "context" })}>
          {t("trace.whatItKnew")}
        </Link>
      )}
    </>
  );
  const isLost = delivery.state === "undelivered";
  const isAtLimit = exchange.outcome === "turn-limit";
  const isUnusable = exchange.outcome === "unusable";
  const note = (isLost || isAtLimit || isUnusable) && (
    <>
      {t.sentences(
        isAtLimit && t("exchange.turnLimit"),
        isUnusable && t("exchange.unusable"),
        isLost && t(`basis.${delivery.basis}`),
      )}{" "}
      {delivery.refusal && (
        <Link view={view} to={links.log(delivery.refusal.file, delivery.refusal.offset)}>
          {delivery.refusal.text}
        </Link>
      )}
    </>
  );
  const second = exchange.secondAnswer;
  return (
    <>
      <ChatBubble from="bot" heading={heading} hollow={isLost || !text} note={note}>
        {text ? (
          <HighlightedMarkdown view={view} text={text.text} />
        ) : (
          <p className="text-muted">{t.sentences(t("exchange.notKept"), exchange.reason)}</p>
        )}
        {text?.cut && <TruncationMark view={view} />}
      </ChatBubble>
      {second && (
        <ChatBubble
          from="bot"
          heading={<TimeLink view={view} at={second.at} />}
          hollow
          note={t("exchange.secondAnswer")}
        >
          <HighlightedMarkdown view={view} text={second.text.text} />
        </ChatBubble>
      )}
    </>
  );
}

function NoReplyExplanation({ view, exchange }: { view: View; exchange: DisplayedRequestAndAnswer }): ReactNode {
  const { t } = view;
  const { reason, pendingApproval, lastEvent } = exchange;
  const stage = displayedStage(exchange);
  const heading = (
    <>
      <span className="font-medium">{t("exchange.noAnswer")}</span>
      {lastEvent && <TimeLink view={view} at={lastEvent.at} />}
      <OutcomeBadge view={view} outcome={exchange.outcome} />
    </>
  );
  return (
    <ChatBubble from="bot" heading={heading} hollow>
      <p className="text-muted">
        {stage ? t("exchange.where", { where: t(`where.${stage}`) }) : pendingApproval && t("exchange.toApprove")}{" "}
        <code className="text-ink">
          <HighlightedText terms={view.found} text={pendingApproval?.subject ?? reason ?? ""} />
        </code>
      </p>
    </ChatBubble>
  );
}

/** A request, its follow-up messages and its answer, drawn as chat bubbles. */
export function RequestAndAnswerBubbles({ view, exchange, linked, sender }: Props & { sender?: ReactNode }): ReactNode {
  const { askedAt, request, followUps, taskId } = exchange;
  return (
    <div className="space-y-3">
      <UserMessage
        view={view}
        at={askedAt}
        text={request}
        sender={sender}
        aside={
          linked && (
            <Link view={view} to={links.task(taskId)}>
              {view.t("exchange.task")}
            </Link>
          )
        }
      />
      {followUps.map(({ at, text }) => (
        <UserMessage key={at} view={view} at={at} text={text} aside={view.t("exchange.followUp")} />
      ))}
      <AnswerBubble view={view} exchange={exchange} linked={linked} />
    </div>
  );
}
