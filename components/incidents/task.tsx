import type { ReactNode } from "react";
import { firstSelection } from "@/lib/actions/spans";
import { present } from "@/lib/base/collections";
import type { FrozenTask } from "@/lib/incidents/format/incident";
import { anchors } from "@/lib/incidents/rows";
import { Panel } from "../kit/layout";
import { ContextPane } from "../trace/context";
import { TaskExchange } from "../trace/exchange";
import { Summary } from "../trace/summary";
import { Polls, Relatives, TaskLog } from "../trace/surroundings";
import { Tabbed } from "../trace/tabs";
import { Trace } from "../trace/trace";
import { CallList } from "./call-list";
import { type IncidentView, Row } from "./row";

interface Props {
  view: IncidentView;
  task: FrozenTask;
  index: number;
  /** How many of the task's first calls are shown as a compact list instead of in the trace. */
  listed: number;
}

export function Task({ view, task, index, listed }: Props): ReactNode {
  const { t } = view;
  const { exchange, questions, earlierCalls, background } = task;
  const calls = task.calls.slice(listed);
  const anchorOf = (place: number): string => anchors.call(index, place);
  const earlier = earlierCalls + listed > 0 && (
    <div>
      {earlierCalls > 0 && (
        <p className="px-4 py-1.5 text-xs text-warn">{t("incidents.earlierCalls", { count: earlierCalls })}</p>
      )}
      {listed > 0 && <CallList view={view} task={task} count={listed} anchorOf={anchorOf} />}
    </div>
  );
  const title = (
    <>
      {t("column.task")} <code className="font-normal wrap-anywhere">{exchange.taskId}</code>
    </>
  );
  const steps = (
    <Trace
      view={view}
      task={{ ...task, calls }}
      name={`trace-${index}`}
      selection={firstSelection({ exchange, calls })}
      details={calls}
      pinning={{ anchorOf: (place) => anchorOf(listed + place), tools: view.tools }}
      earlier={earlier}
    />
  );
  const panes = [
    { name: "steps", title: t("task.steps"), content: steps },
    background.context && {
      name: "context",
      title: t("task.given"),
      content: <ContextPane view={view} context={background.context} />,
    },
  ];
  return (
    <Panel title={title} flush>
      <Row view={view} anchor={anchors.task(index)}>
        <TaskExchange view={view} task={task} />
      </Row>
      <Summary view={view} task={task} questions={questions} integrity={task.integrity} />
      <div className="border-t">
        <Tabbed group={`task-tabs-${index}`} panes={panes.filter(present)} />
      </div>
      <div className="space-y-3 border-t bg-canvas p-3 empty:hidden">
        <Polls view={view} task={task} />
        <Relatives view={view} task={task} />
        <TaskLog view={view} task={task} />
      </div>
    </Panel>
  );
}
