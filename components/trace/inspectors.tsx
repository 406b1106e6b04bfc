// What stands beside the waterfall, for a call, the request or the answer.
import type { ReactNode } from "react";
import type { ActionDetail } from "@/lib/actions/action";
import { present } from "@/lib/base/collections";
import { links, withQuery } from "@/lib/base/links";
import { CallEvents, CallWarnings, WhyAllowed } from "../actions/action-body";
import { ActionBadges } from "../actions/badges";
import { DamageNotice, Input, Output } from "../actions/input-output";
import { EventLines } from "../events/event-lines";
import { AnswerBubble, UserMessage } from "../exchange/chat";
import { Cut } from "../kit/code";
import { Link, Time } from "../kit/link";
import { Notice } from "../kit/notice";
import { FoundMarkdown } from "../search/found";
import { ContextPane, contextBy } from "./context";
import type { TaskProps } from "./model";
import { SubagentCalls } from "./subagent";
import { type Pane, Tabbed } from "./tabs";

export interface InspectorProps extends TaskProps {
  /** Unique on the page. */
  group: string;
  tab?: string;
  /** At the end of its heading. */
  tools?: ReactNode;
}

function contextPane({ view, task: { background } }: TaskProps, at: number): Pane | null {
  if (!background) return null;
  const context = contextBy(background.context, at);
  const content = <ContextPane view={view} context={context} />;
  return { name: "context", title: view.t("trace.tab.context"), count: context.items.length, content };
}

/** `repeats` chooses among the calls of a folded row. */
export function CallInspector(props: InspectorProps & { detail: ActionDetail; repeats?: ReactNode }): ReactNode {
  const { view, task, detail, group, tab } = props;
  const { t } = view;
  const { action } = detail;
  const parts = { view, detail };
  const subagent = task.background?.subagents.find(({ actionId }) => actionId === action.id);
  // The heading already shows the whole of a short command.
  const outputFirst = action.command === action.subject;
  const output = (
    <>
      <CallWarnings {...parts} />
      {subagent && <SubagentCalls view={view} subagent={subagent} />}
      {!outputFirst && <Input {...parts} headed />}
      <Output {...parts} headed />
      {outputFirst && <Input {...parts} headed />}
    </>
  );
  const why = action.outcome === "not-run" ? "whyNot" : "why";
  const panes = [
    { name: "output", title: t("actions.output"), content: output },
    { name: "why", title: t(`trace.tab.${why}`), content: <WhyAllowed {...parts} /> },
    // An incident holds every call's inspector, so it gives the context once, with the request and the answer.
    !view.frozen && contextPane(props, action.at),
    { name: "events", title: t("nav.events"), count: detail.eventCount, content: <CallEvents {...parts} /> },
  ];
  return (
    <>
      <div className="space-y-2 px-4 pt-3 pb-1">
        <div className="flex items-start gap-3">
          <h2 className="line-clamp-3 min-w-0 grow font-mono font-semibold wrap-anywhere">{action.subject}</h2>
          {props.tools}
          {!view.frozen && (
            <Link
              view={view}
              to={action.receiptId ? links.receipt(action.receiptId) : links.action(action.id)}
              className="link shrink-0 text-xs leading-5"
            >
              {t(action.receiptId ? "actions.receipt.title" : "actions.open")}
            </Link>
          )}
        </div>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <Time view={view} at={action.at} clock />
          <ActionBadges view={view} action={action} />
        </div>
        {props.repeats}
      </div>
      <Tabbed group={group} chosen={tab} panes={panes.filter(present)} />
    </>
  );
}

function Request({ view, task: { exchange } }: TaskProps): ReactNode {
  return (
    <>
      <UserMessage view={view} at={exchange.askedAt} text={exchange.request} />
      {exchange.followUps.map(({ at, text }, index) => (
        <UserMessage key={index} view={view} at={at} text={text} aside={view.t("exchange.followUp")} />
      ))}
    </>
  );
}

function Ending({ view, task: { exchange, background } }: TaskProps): ReactNode {
  const { t, now } = view;
  const { cutOffAt } = exchange;
  const plan = background?.plan;
  return (
    <>
      {cutOffAt !== null && <Notice tone="bad">{t("trace.cutOff", { time: t.moment(cutOffAt, now) })}</Notice>}
      <AnswerBubble view={view} exchange={exchange} />
      {plan && (
        <div className="space-y-2 rounded-md border p-3">
          <h3 className="eyebrow">{t("search.kind.plan")}</h3>
          <DamageNotice view={view} damage={plan.damage} />
          <FoundMarkdown view={view} text={plan.text} />
          {plan.cut && <Cut view={view} />}
        </div>
      )}
    </>
  );
}

export function MessageInspector(props: InspectorProps & { side: "asked" | "answer" }): ReactNode {
  const { view, task, side, group, tab } = props;
  const { t } = view;
  const { background, exchange } = task;
  const events = background && (
    <>
      <EventLines view={view} events={background.events} />
      {!view.frozen && (
        <Link
          view={view}
          to={withQuery("/events", { task: exchange.taskId, order: "oldest" })}
          className="link text-xs"
        >
          {t("trace.allEvents")}
        </Link>
      )}
    </>
  );
  const message = side === "asked" ? <Request {...props} /> : <Ending {...props} />;
  const panes = [
    { name: "output", title: t(`trace.tab.${side}`), content: message },
    contextPane(props, Infinity),
    background && { name: "events", title: t("nav.events"), count: background.events.length, content: events },
  ];
  return <Tabbed group={group} chosen={tab} panes={panes.filter(present)} />;
}
