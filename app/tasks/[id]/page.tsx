import type { ReactNode } from "react";
import { TaskBreadcrumbs } from "@/components/actions/action-page";
import { SaveIncidentButtons } from "@/components/incidents/keep-and-share";
import { Panel } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { withSearchTerms } from "@/components/search/found";
import { ScrollToMatch } from "@/components/search/to-match";
import { TaskRequestAndAnswer } from "@/components/trace/exchange";
import { TaskSummaryBar } from "@/components/trace/summary";
import { PendingBackgroundWorkNotices, RelatedTasks, TaskLog } from "@/components/trace/surroundings";
import { LoadingPlaceholder, TabbedPanes } from "@/components/trace/tabs";
import { TaskStepTrace } from "@/components/trace/trace";
import { links, withQuery } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import { TaskSecretExposures } from "../../audit/secrets";
import { definePage, type PageProps } from "../../define-page";
import { TraceSelectionController } from "./choosing";
import { RunComparisonPane } from "./compare";
import { ModelInputPane } from "./given";

type Props = PageProps<"/tasks/:id">;

const MAX_TITLE_LENGTH = 120;

function TaskSteps({ data: task, view, query }: Props): ReactNode {
  const beyond = (side: "earlier" | "later"): ReactNode =>
    task[side] && (
      <Link
        view={view}
        to={withQuery(links.call(task.exchange.taskId, task[side]), { near: task[side] })}
        className="bg-sunken px-4 py-1.5 pl-9.5 text-xs text-accent hover:underline"
      >
        {view.t(`trace.${side}`)}
      </Link>
    );
  return (
    <TaskStepTrace
      key={task.near}
      {...{ view, task }}
      name="trace"
      selection={task.selection}
      tab={query.tab}
      details={task.details}
      earlier={beyond("earlier")}
      later={beyond("later")}
    />
  );
}

function TaskDetailPage(props: Props): ReactNode {
  const { data: task, query } = props;
  const view = { ...withSearchTerms(props.view, query), people: task.people };
  const { t } = view;
  const { exchange, input, comparison } = task;
  const { taskId, request, conversationId } = exchange;
  const unloaded = <LoadingPlaceholder view={view} />;
  const panes = [
    { name: "steps", title: t("task.steps"), content: <TaskSteps {...props} view={view} /> },
    {
      name: "context",
      title: t("task.given"),
      content: input ? <ModelInputPane {...{ view, input, conversationId }} /> : unloaded,
    },
    {
      name: "compare",
      title: t("task.compare"),
      content: comparison ? <RunComparisonPane {...{ view, comparison }} task={exchange} /> : unloaded,
    },
  ];
  return (
    <>
      <title>{`${oneLine(request.text, MAX_TITLE_LENGTH) || t("column.task")} · hermit-console`}</title>
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <TaskBreadcrumbs view={view} taskId={null} id={taskId} />
        <SaveIncidentButtons view={view} taskId={taskId} />
      </div>
      <Panel flush>
        <TaskRequestAndAnswer view={view} task={task} />
        <TaskSummaryBar view={view} task={task} questions={task.questions} integrity={task.integrity}>
          <Link view={view} to={withQuery(links.task(taskId), { ...query, read: "all" })}>
            {t("task.readAll")}
          </Link>
        </TaskSummaryBar>
      </Panel>
      <TaskSecretExposures view={view} exposures={task.secrets} />
      <PendingBackgroundWorkNotices view={view} task={task} />
      <Panel flush>
        <TraceSelectionController key={taskId}>
          <TabbedPanes group="task" panes={panes} chosen={query.tab} />
        </TraceSelectionController>
      </Panel>
      <TaskLog view={view} task={task} />
      <RelatedTasks view={view} task={task} />
      {query.q && <ScrollToMatch />}
    </>
  );
}

export default definePage("/tasks/:id", TaskDetailPage);
