import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { Conversation, ConversationDetail } from "@/lib/collie/conversations";
import { collieLinks, colliePageAnchors } from "@/lib/collie/links";
import type { AgentReport } from "@/lib/collie/report";
import { Badge } from "../kit/badge";
import { Link } from "../kit/link";
import { EmptyState, Notice } from "../kit/notice";
import { QueryAgentButtons } from "./ask";
import { TranscriptItemTime, TranscriptItemView, UnansweredQuestion } from "./items";

interface Props {
  view: View;
  agent: AgentReport;
}

export function ConversationList({ view, agent }: Props): ReactNode {
  const { t } = view;
  const { list, more, chosen } = agent.conversations;
  if (list.length === 0) return null;
  return (
    <div className="border-t">
      <h3 className="eyebrow px-4 pt-3 pb-1">{t("collie.conversations")}</h3>
      <ul tabIndex={0} aria-label={t("collie.conversations")} className="max-h-72 overflow-y-auto -outline-offset-2">
        {list.map(({ id, title, state, questions, activeAt }) => (
          <li
            key={id}
            data-row
            aria-current={id === chosen || undefined}
            className="flex h-9 items-center gap-2 border-l-2 border-transparent pr-4 pl-3.5 text-sm aria-[current]:border-accent aria-[current]:font-medium"
          >
            <Link
              view={view}
              to={collieLinks.conversation(agent.name, id)}
              primary
              className="grow truncate hover:underline"
            >
              {title}
            </Link>
            {questions.length > 0 && <Badge tone="warn">{t("collie.questions", { count: questions.length })}</Badge>}
            {state && questions.length === 0 && <Badge>{t.word("collie.pane", state)}</Badge>}
            <TranscriptItemTime view={view} at={activeAt} />
          </li>
        ))}
      </ul>
      {more && <p className="px-4 py-2 text-xs text-muted">{t("collie.conversations.more")}</p>}
    </div>
  );
}

function ConversationTranscript({ view, agent, shown }: Props & { shown: ConversationDetail }): ReactNode {
  const { t } = view;
  const { id, items, earlier, missing, lastReply, closedQuestions } = shown;
  return (
    <>
      {missing === "later" && <Notice tone="warn">{t("collie.items.missing.later")}</Notice>}
      {items.toReversed().map((item) => (
        <TranscriptItemView key={item.id} view={view} item={item} lastReply={item.id === lastReply?.id} />
      ))}
      {earlier > 0 && (
        <p className="text-center text-xs text-muted">
          {t("collie.items.earlier", { count: earlier })}{" "}
          {!view.frozen && !shown.whole && (
            <Link view={view} to={collieLinks.conversation(agent.name, id)}>
              {t("collie.items.open")}
            </Link>
          )}
        </p>
      )}
      {lastReply && !items.some((item) => item.id === lastReply.id) && (
        <TranscriptItemView view={view} item={lastReply} lastReply />
      )}
      {missing === "earlier" && <p className="text-center text-xs text-muted">{t("collie.items.missing.earlier")}</p>}
      {closedQuestions.length > 0 && (
        <div className="space-y-1 border-t pt-3 text-sm">
          <h4 className="eyebrow">{t("collie.question.closed")}</h4>
          {closedQuestions.toReversed().map(({ id, title, closed }) => (
            <p key={id} className="wrap-anywhere">
              {title} <span className="text-muted">· {t.word("collie.closedBy", closed?.by ?? "")}</span>{" "}
              <TranscriptItemTime view={view} at={closed?.at ?? null} />
            </p>
          ))}
        </div>
      )}
    </>
  );
}

function ConversationDetails({ view, agent, conversation }: Props & { conversation: Conversation }): ReactNode {
  const { t, now } = view;
  const { shown } = agent.conversations;
  const { from, at } = (shown ?? conversation).origin;
  const readable = agent.state === "ready" && (agent.history || conversation.paneId !== null);
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2 border-b px-4 py-2">
        <div className="min-w-0">
          <h3 className="text-sm font-semibold wrap-anywhere">{conversation.title}</h3>
          <p className="text-xs text-muted">
            {t(`collie.origin.${from}`, { time: t.moment(at, now) })} · {t("collie.items.order")}
          </p>
        </div>
        {readable && (
          <QueryAgentButtons view={view} agent={agent} subjects={["conversation"]} conversation={conversation.id} />
        )}
      </div>
      <section
        tabIndex={0}
        aria-label={`${agent.name}: ${conversation.title}`}
        className={`space-y-3 p-4 -outline-offset-2 ${view.frozen ? "" : "max-h-144 overflow-y-auto"}`}
      >
        {conversation.questions.map((question) => (
          <UnansweredQuestion
            key={question.id}
            view={view}
            question={question}
            cached={conversation.origin.from === "cache"}
          />
        ))}
        {shown ? (
          <ConversationTranscript view={view} agent={agent} shown={shown} />
        ) : (
          <EmptyState>{t("collie.conversations.unread")}</EmptyState>
        )}
      </section>
    </>
  );
}

/** The selected conversation of a Collie agent, or a note that there is none to show. */
export function SelectedConversationView({ view, agent }: Props): ReactNode {
  const { list, chosen } = agent.conversations;
  const conversation = list.find(({ id }) => id === chosen);
  return (
    <div id={colliePageAnchors.chat(agent.name)} className="min-w-0 max-lg:border-t lg:border-l">
      {conversation ? (
        <ConversationDetails view={view} agent={agent} conversation={conversation} />
      ) : (
        <EmptyState>
          {view.t(agent.conversations.listed ? "collie.conversations.none" : "collie.conversations.noCopy")}
        </EmptyState>
      )}
    </div>
  );
}
