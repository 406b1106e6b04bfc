import type { ReactNode } from "react";
import { firstSelection } from "@/lib/actions/spans";
import type { FrozenTask } from "@/lib/incidents/format/incident";
import { anchors } from "@/lib/incidents/rows";
import { OutcomeBadge } from "../exchange/badges";
import { Panel } from "../kit/layout";
import { Summary } from "../trace/summary";
import { Polls, Relatives, TaskLog } from "../trace/surroundings";
import { Trace } from "../trace/trace";
import { CallList } from "./call-list";
import { type Reader, Row } from "./row";

interface Props {
  view: Reader;
  task: FrozenTask;
  index: number;
  /** How many of its first calls are listed, and not traced. */
  listed: number;
}

export function Task({ view, task, index, listed }: Props): ReactNode {
  const { t } = view;
  const { exchange, questions, earlierCalls } = task;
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
  const aside = (
    <>
      <span className="wrap-anywhere">
        {exchange.channel} <code className="text-xs">{exchange.conversationId}</code>
      </span>
      <OutcomeBadge view={view} outcome={exchange.outcome} answer={exchange.answer} />
    </>
  );
  return (
    <Panel title={title} aside={aside} flush>
      <Row view={view} anchor={anchors.task(index)}>
        <p className="line-clamp-3 py-3 pl-4 font-medium wrap-anywhere">{exchange.request.text}</p>
      </Row>
      <div className="border-t">
        <Summary view={view} questions={questions} integrity={task.integrity} />
      </div>
      <Trace
        view={view}
        task={{ ...task, calls }}
        name={`trace-${index}`}
        selection={firstSelection({ exchange, calls })}
        details={calls}
        pinning={{ anchorOf: (place) => anchorOf(listed + place), tools: view.tools }}
        earlier={earlier}
      />
      <div className="space-y-3 border-t bg-canvas p-3 empty:hidden">
        <Polls view={view} task={task} />
        <Relatives view={view} task={task} />
        <TaskLog view={view} task={task} />
      </div>
    </Panel>
  );
}
