import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { Question, TranscriptItem } from "@/lib/collie/transcript";
import { ChatBubble } from "../exchange/bubble";
import { Badge, type Tone } from "../kit/badge";
import { CodeBlock, TruncationMark } from "../kit/code";
import { Markdown } from "../kit/markdown";

const TOOL_STATUS_TONES = new Map<string, Tone>([
  ["running", "accent"],
  ["failed", "bad"],
  ["denied", "warn"],
]);

/**
 * Shows a Collie transcript item's time. Unlike `TimeLink`, it does not link to the timeline, which covers only Hermit.
 */
export function TranscriptItemTime({ view, at }: { view: View; at: number | null }): ReactNode {
  return (
    at !== null && <span className="whitespace-nowrap text-muted tabular-nums">{view.t.moment(at, view.now)}</span>
  );
}

function ToolCall({ view, item }: { view: View; item: Extract<TranscriptItem, { kind: "tool" }> }): ReactNode {
  const { name, summary, output, status, at } = item;
  return (
    <div className="space-y-1 text-xs">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <i aria-hidden className="icon-[Wrench] size-3.5 text-muted" />
        <span className="font-mono font-medium wrap-anywhere">{name}</span>
        <span className="min-w-0 font-mono text-muted wrap-anywhere">{summary}</span>
        <Badge tone={TOOL_STATUS_TONES.get(status)}>{view.t.word("collie.tool", status)}</Badge>
        <TranscriptItemTime view={view} at={at} />
      </p>
      {output.text && (
        <CodeBlock>
          {output.text}
          {output.cut && <TruncationMark view={view} />}
        </CodeBlock>
      )}
    </div>
  );
}

export function TranscriptItemView({
  view,
  item,
  lastReply,
}: {
  view: View;
  item: TranscriptItem;
  lastReply: boolean;
}): ReactNode {
  const { t } = view;
  if (item.kind === "tool") return <ToolCall view={view} item={item} />;
  if (item.kind === "unanswered" || item.kind === "notice") {
    return (
      <p className="text-center text-xs text-muted wrap-anywhere">
        {item.kind === "unanswered"
          ? t("collie.item.unanswered", { known: item.reason !== null, reason: item.reason })
          : item.text.text}
        {item.kind === "notice" && item.text.cut && <TruncationMark view={view} />}{" "}
        <TranscriptItemTime view={view} at={item.at} />
      </p>
    );
  }
  const { kind, text, at, partial } = item;
  const heading = (
    <>
      <span className="font-medium">{t(`collie.item.${kind}`)}</span>
      <TranscriptItemTime view={view} at={at} />
      {lastReply && <Badge tone="accent">{t("collie.item.lastReply")}</Badge>}
      {partial && <Badge tone="warn">{t("collie.item.partial")}</Badge>}
    </>
  );
  return (
    <ChatBubble from={kind === "user" ? "user" : "bot"} heading={heading} hollow={kind === "thinking"}>
      {kind === "reply" || kind === "markdown" ? (
        <Markdown text={text.text} />
      ) : (
        <p className={`whitespace-pre-wrap ${kind === "code" ? "font-mono text-xs" : ""}`}>{text.text}</p>
      )}
      {text.cut && <TruncationMark view={view} />}
    </ChatBubble>
  );
}

/**
 * Shows a question that a Collie agent is waiting on. Its choices are plain text rather than buttons, because the
 * console is read-only and cannot answer.
 */
export function UnansweredQuestion({
  view,
  question,
  cached,
}: {
  view: View;
  question: Question;
  cached: boolean;
}): ReactNode {
  const { t, now } = view;
  const { title, reason, tool, options, raisedAt, expiresAt } = question;
  return (
    <div data-question className="space-y-1.5 rounded-lg border border-warn/40 bg-warn-tint px-3.5 py-2.5 text-sm">
      <p className="flex flex-wrap gap-x-2 text-xs text-muted">
        <span className="font-medium text-warn">{t(cached ? "collie.question.cached" : "collie.question.open")}</span>
        <TranscriptItemTime view={view} at={raisedAt} />
        {expiresAt !== null && t("collie.question.expires", { time: t.moment(expiresAt, now) })}
      </p>
      <p className="font-semibold wrap-anywhere">{title}</p>
      {reason && <p className="wrap-anywhere">{reason}</p>}
      {tool && <p className="font-mono text-xs text-muted wrap-anywhere">{tool}</p>}
      {options.length > 0 && (
        <p className="text-xs text-muted wrap-anywhere">{options.map(({ label }) => label).join(" / ")}</p>
      )}
    </div>
  );
}
