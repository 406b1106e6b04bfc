// A task's page lists the task's steps, and shows a detail panel (an "inspector") beside the selected step. This file
// renders the panel for a tool call and the panel for the end of the task.
import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { Action, ActionDetail } from "@/lib/actions/action";
import { links, withQuery } from "@/lib/base/links";
import { CallEvents, CallWarnings } from "../actions/action-body";
import { ActionBadges } from "../actions/badges";
import { CallInput, CallOutput } from "../actions/input-output";
import { ReceiptSummary } from "../actions/receipt";
import { WhyAllowedExplanation } from "../actions/why-allowed";
import { EventLines } from "../events/event-lines";
import { Collapsible } from "../kit/fold";
import { Link, TimeLink } from "../kit/link";
import type { TaskProps } from "./model";
import { SubagentCalls } from "./subagent";
import { LoadingPlaceholder } from "./tabs";

/** The tabs of a call's detail panel. trace.css has a selector for each name, so change both together. */
const CALL_TABS = ["output", "why", "receipt", "events"] as const;

/**
 * Renders the radio buttons that hold which tab is open in a tool call's detail panel. All of a task's calls share one
 * set of buttons, so the same tab stays open when the user selects another call.
 */
export function CallTabRadioButtons({
  view,
  trace,
  chosen,
}: {
  view: View;
  trace: string;
  chosen?: string;
}): ReactNode {
  const open = CALL_TABS.find((tab) => tab === chosen) ?? "output";
  return CALL_TABS.map((tab) => (
    <input
      key={tab}
      id={`${trace}-tab-${tab}`}
      type="radio"
      name={`${trace}-tab`}
      value={tab}
      aria-label={view.t(`trace.tab.${tab}`)}
      defaultChecked={tab === open}
    />
  ));
}

function CallDetailTabPanes({ view, task, detail }: TaskProps & { detail: ActionDetail }): ReactNode {
  const { action } = detail;
  const parts = { view, detail };
  const subagent = task.background.subagents.find(({ actionId }) => actionId === action.id);
  // If the heading already shows the whole command, the output comes before the input.
  const outputFirst = action.command === action.subject;
  return (
    <>
      <section data-tab="output">
        <CallWarnings {...parts} />
        {subagent && <SubagentCalls view={view} subagent={subagent} />}
        {!outputFirst && <CallInput {...parts} headed />}
        <CallOutput {...parts} headed />
        {outputFirst && <CallInput {...parts} headed />}
      </section>
      <section data-tab="why">
        <WhyAllowedExplanation {...parts} />
      </section>
      <section data-tab="receipt">
        <ReceiptSummary {...parts} />
        {!view.frozen && (
          <Link
            view={view}
            to={action.receiptId ? links.receipt(action.receiptId) : links.action(action.id)}
            className="link text-sm"
          >
            {view.t(action.receiptId ? "actions.openReceipt" : "actions.openCall")}
          </Link>
        )}
      </section>
      <section data-tab="events">
        <CallEvents {...parts} />
      </section>
    </>
  );
}

interface CallDetailPanelProps extends TaskProps {
  /** The name of the step list (the `Trace`) that this panel belongs to. It prefixes the ids of the radio buttons. */
  trace: string;
  action: Action;
  /** The call's details, or undefined until they have been loaded. */
  detail: ActionDetail | undefined;
  /** Buttons to show at the end of the panel's heading. */
  tools?: ReactNode;
  /** When several repeated tool calls share one row of the step list, this is the control for choosing among them. */
  repeats?: ReactNode;
}

export function CallDetailPanel({
  view,
  task,
  trace,
  action,
  detail,
  tools,
  repeats,
}: CallDetailPanelProps): ReactNode {
  const { t } = view;
  return (
    <>
      <div className="space-y-2 px-4 pt-3 pb-1">
        <div className="flex items-start gap-3">
          <h2 className="line-clamp-3 min-w-0 grow font-mono font-semibold wrap-anywhere">{action.subject}</h2>
          {tools}
        </div>
        <div className="flex min-h-5 flex-wrap items-center gap-x-3 gap-y-1">
          {detail && <TimeLink view={view} at={action.at} clock />}
          {detail && <ActionBadges view={view} action={action} />}
        </div>
        {detail && repeats}
      </div>
      <div className="flex flex-wrap border-b px-2">
        {CALL_TABS.map((tab) => (
          <label key={tab} htmlFor={`${trace}-tab-${tab}`} data-tab={tab} className="tab">
            {t(`trace.tab.${tab === "why" && action.outcome === "not-run" ? "whyNot" : tab}`)}
          </label>
        ))}
      </div>
      {detail ? <CallDetailTabPanes view={view} task={task} detail={detail} /> : <LoadingPlaceholder view={view} />}
    </>
  );
}

/**
 * The detail panel for the last step of a task. It leaves out the answer's text and any problem with the answer,
 * because the top of the page already shows both.
 */
export function TaskEndDetailPanel({ view, task: { exchange, background } }: TaskProps): ReactNode {
  const { t, now } = view;
  const { answer, lastEvent, taskId } = exchange;
  const delivery = answer?.delivery.state !== "undelivered" && answer?.delivery;
  return (
    <div className="space-y-2 px-4 py-3">
      <h2 className="font-semibold">{t(answer ? "task.answer" : "trace.noAnswer")}</h2>
      <p>
        {t.sentences(
          answer && t("trace.finished", { time: t.moment(answer.at, now) }),
          !answer && lastEvent && t("trace.lastRecord", { time: t.moment(lastEvent.at, now) }),
          delivery && delivery.basis !== "empty" && t(`basis.${delivery.basis}`),
        )}
      </p>
      {background.events.length > 0 && (
        <Collapsible title={t("trace.taskEvents")}>
          <EventLines view={view} events={background.events} />
          {!view.frozen && (
            <p className="flex flex-wrap gap-x-4 pt-2 text-xs">
              <Link view={view} to={withQuery(links.events, { task: taskId, order: "oldest" })}>
                {t("trace.allEvents")}
              </Link>
              <Link view={view} to={links.id(taskId)}>
                {t("record.row")}
              </Link>
            </p>
          )}
        </Collapsible>
      )}
    </div>
  );
}
