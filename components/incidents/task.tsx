import type { ReactNode } from "react";
import { defaultSelectedRowId } from "@/lib/actions/spans";
import { isPresent } from "@/lib/base/collections";
import type { TranslatedStoredTask } from "@/lib/incidents/format/incident";
import { anchors } from "@/lib/incidents/rows";
import { Panel } from "../kit/layout";
import { TaskRequestAndAnswer } from "../trace/exchange";
import { TaskSummaryBar } from "../trace/summary";
import { PendingBackgroundWorkNotices, RelatedTasks, TaskLog } from "../trace/surroundings";
import { TabbedPanes } from "../trace/tabs";
import { TaskStepTrace } from "../trace/trace";
import { CompactToolCallList } from "./call-list";
import { ModelContextPane } from "./context";
import { type IncidentView, LinkableEvidenceRow } from "./row";

interface Props {
  view: IncidentView;
  task: TranslatedStoredTask;
  index: number;
  /** How many tool calls, counting from the task's first, go in a compact list. The rest are shown in full. */
  listed: number;
}

export function IncidentTask({ view, task, index, listed }: Props): ReactNode {
  const { t } = view;
  const { exchange, questions, earlierCalls, background } = task;
  const calls = task.calls.slice(listed);
  const anchorAt = (place: number): string => anchors.call(index, place);
  const earlier = earlierCalls + listed > 0 && (
    <div>
      {earlierCalls > 0 && (
        <p className="px-4 py-1.5 text-xs text-warn">{t("incidents.earlierCalls", { count: earlierCalls })}</p>
      )}
      {listed > 0 && <CompactToolCallList view={view} task={task} count={listed} anchorAt={anchorAt} />}
    </div>
  );
  const title = (
    <>
      {t("column.task")} <code className="font-normal wrap-anywhere">{exchange.taskId}</code>
    </>
  );
  const steps = (
    <TaskStepTrace
      view={view}
      task={{ ...task, calls }}
      name={`trace-${index}`}
      selection={defaultSelectedRowId({ exchange, calls })}
      details={calls}
      pinning={{ anchorAt: (place) => anchorAt(listed + place), tools: view.tools }}
      earlier={earlier}
    />
  );
  const panes = [
    { name: "steps", title: t("task.steps"), content: steps },
    background.context && {
      name: "context",
      title: t("task.given"),
      content: <ModelContextPane view={view} context={background.context} />,
    },
  ];
  return (
    <Panel title={title} flush>
      <LinkableEvidenceRow view={view} anchor={anchors.task(index)}>
        <TaskRequestAndAnswer view={view} task={task} />
      </LinkableEvidenceRow>
      <TaskSummaryBar view={view} task={task} questions={questions} integrity={task.integrity} />
      <div className="border-t">
        <TabbedPanes group={`task-tabs-${index}`} panes={panes.filter(isPresent)} />
      </div>
      <div className="space-y-3 border-t bg-canvas p-3 empty:hidden">
        <PendingBackgroundWorkNotices view={view} task={task} />
        <RelatedTasks view={view} task={task} />
        <TaskLog view={view} task={task} />
      </div>
    </Panel>
  );
}
