import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { Action } from "@/lib/actions/action";
import { formatEffects, resultLabel } from "@/lib/actions/labels";
import type { TaskQuestionAnswers } from "@/lib/actions/questions";
import { links } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import { TONE_TEXT_CLASSES, type Tone } from "../kit/badge";
import { Link } from "../kit/link";
import { Notice } from "../kit/notice";
import { describeApprovalMismatch } from "./chain";
import { sideEffectAnswerLabels } from "./short-answers";

const MAX_CALLS_SHOWN = 4;
const MAX_PATHS_SHOWN = 5;
const MAX_PATH_LENGTH = 300;
/** A long list shows its first few items and collapses the rest. At most this many collapsed items are rendered. */
const MAX_COLLAPSED_ITEMS = 200;

interface Props {
  view: View;
  questions: TaskQuestionAnswers;
}

interface QuestionCardProps {
  question: string;
  answer: string;
  tone: Tone;
  children: ReactNode;
}

function QuestionCard({ question, answer, tone, children }: QuestionCardProps): ReactNode {
  return (
    <section aria-label={question} className="min-w-0 space-y-2 rounded-lg border bg-surface p-4 text-sm wrap-anywhere">
      <h2 className="text-muted">{question}</h2>
      <strong className={`block text-lg leading-6 font-semibold ${tone === "neutral" ? "" : TONE_TEXT_CLASSES[tone]}`}>
        {answer}
      </strong>
      {children}
    </section>
  );
}

interface CollapsibleListProps<T> {
  view: View;
  items: T[];
  shown: number;
  render(item: T): ReactNode;
}

function CollapsibleList<T>({ view, items, shown, render }: CollapsibleListProps<T>): ReactNode {
  const list = (some: T[]): ReactNode => (
    <ul className="space-y-1">
      {some.map((item, index) => (
        <li key={index}>{render(item)}</li>
      ))}
    </ul>
  );
  const beyond = items.length - MAX_COLLAPSED_ITEMS;
  return (
    <>
      {list(items.slice(0, shown))}
      {items.length > shown && (
        <details className="space-y-1">
          <summary className="w-fit text-xs text-muted">
            {view.t("actions.more", { count: items.length - shown })}
          </summary>
          {list(items.slice(shown, MAX_COLLAPSED_ITEMS))}
          {beyond > 0 && <p className="text-xs text-warn">{view.t("actions.notShown", { count: beyond })}</p>}
        </details>
      )}
    </>
  );
}

function CallLink({ view, action, text = action.subject }: { view: View; action: Action; text?: string }): ReactNode {
  return (
    <Link view={view} to={links.action(action.id)} className="link font-mono text-xs">
      {text}
    </Link>
  );
}

function CallLinkList({ view, lead, actions }: { view: View; lead: string; actions: Action[] }): ReactNode {
  const { t } = view;
  const note = (action: Action): string =>
    action.approval === "denied" || action.approval === "pending"
      ? t(`actions.approval.${action.approval}`)
      : `${formatEffects(action, t)} · ${resultLabel(action, t).text}`;
  const render = (action: Action): ReactNode => (
    <>
      <CallLink view={view} action={action} /> <span className="text-xs text-muted">{note(action)}</span>
    </>
  );
  if (actions.length === 0) return null;
  return (
    <div className="space-y-1">
      <p>{lead}</p>
      <CollapsibleList view={view} items={actions} shown={MAX_CALLS_SHOWN} render={render} />
    </div>
  );
}

function WasTaskReadOnlyCard({ view, questions }: Props): ReactNode {
  const { t } = view;
  const { readOnly, started, unfinished, mayHideCall, listsEveryCall } = questions;
  const { changing, doubtful } = readOnly;
  const { text: answer, tone } = sideEffectAnswerLabels(questions, t).readOnly;
  const onlyReads = changing.length + doubtful.length === 0;
  return (
    <QuestionCard question={t("actions.q.readOnly")} answer={answer} tone={tone}>
      {(unfinished || mayHideCall) && <p>{t(mayHideCall ? "actions.q.mayHideCall" : "actions.q.unfinished")}</p>}
      {onlyReads && <p>{t("actions.q.onlyReads", { count: started })}</p>}
      {onlyReads && !listsEveryCall && <p className="text-muted">{t("actions.q.unlisted")}</p>}
      <CallLinkList view={view} lead={t("actions.q.changing", { count: changing.length })} actions={changing} />
      <CallLinkList view={view} lead={t("actions.q.doubtful", { count: doubtful.length })} actions={doubtful} />
    </QuestionCard>
  );
}

function DeletedPath({ view, action, text }: { view: View; action: Action; text: string }): ReactNode {
  const search = /^\$\((.*)\)$/s.exec(text)?.[1];
  return (
    <>
      {search && `${view.t("actions.q.listedBy")} `}
      <CallLink view={view} action={action} text={oneLine(search ?? text, MAX_PATH_LENGTH)} />
    </>
  );
}

function DeletionsCard({ view, questions }: Props): ReactNode {
  const { t } = view;
  const { reply, deleting, attempted, doubtful, withheld } = questions.deleted;
  const paths = deleting.flatMap((action) =>
    (action.deletedPaths.length > 0 ? action.deletedPaths : [action.subject]).map((text) => ({ action, text })),
  );
  const probably = reply === "unknown" && deleting.length > 0;
  const { text: answer, tone } = sideEffectAnswerLabels(questions, t).deleted;
  return (
    <QuestionCard question={t("actions.q.deleted")} answer={answer} tone={tone}>
      {paths.length > 0 && (
        <CollapsibleList
          view={view}
          items={paths}
          shown={MAX_PATHS_SHOWN}
          render={(path) => <DeletedPath view={view} {...path} />}
        />
      )}
      {deleting.length > 0 && (
        <p className="text-xs text-muted">
          {t.sentences(
            t("actions.q.basis"),
            (probably || deleting.some((action) => action.deletionUnconfirmed)) && t("actions.q.unconfirmed"),
            deleting.some((action) => !action.deletedPathsExact) && t("actions.q.inexact"),
          )}
        </p>
      )}
      {[...deleting, ...attempted].some((action) => action.unaskedDeletion) && (
        <Notice tone="bad">{t("actions.unasked")}</Notice>
      )}
      {reply === "no" && <p>{t("actions.q.noDeletion")}</p>}
      <CallLinkList view={view} lead={t("actions.q.attempted")} actions={attempted} />
      <CallLinkList view={view} lead={t("actions.q.mayDelete", { count: doubtful.length })} actions={doubtful} />
      <CallLinkList view={view} lead={t("actions.q.withheld")} actions={withheld} />
      {questions.mayHideCall && <p>{t("actions.q.hiddenDeletion")}</p>}
    </QuestionCard>
  );
}

function RepeatedApprovalsCard({ view, questions }: Props): ReactNode {
  const { t } = view;
  const { drifts, differing } = questions.reapproved;
  if (drifts.length + differing.length === 0) return null;
  const { text: answer, tone } = sideEffectAnswerLabels(questions, t).reapproved;
  const render = ({ action, drift }: (typeof drifts)[number]): ReactNode => (
    <>
      <p>{describeApprovalMismatch(drift, t)}</p>
      <CallLink view={view} action={action} />
    </>
  );
  return (
    <QuestionCard question={t("actions.q.reapproved")} answer={answer} tone={tone}>
      <CollapsibleList view={view} items={drifts} shown={MAX_CALLS_SHOWN} render={render} />
      {differing.length > 0 && (
        <Notice tone="bad">
          <CallLinkList view={view} lead={t("actions.q.differing")} actions={differing} />
        </Notice>
      )}
    </QuestionCard>
  );
}

/**
 * Renders cards that answer three questions about a task: was it read-only, were files deleted, and did an approval
 * have to be given again? The third card appears only if the evidence suggests a repeated approval.
 */
export function SideEffectCards(props: Props): ReactNode {
  return (
    <div className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
      <WasTaskReadOnlyCard {...props} />
      <DeletionsCard {...props} />
      <RepeatedApprovalsCard {...props} />
    </div>
  );
}
