import type { ReactNode } from "react";
import { TaskTrail } from "@/components/actions/action-page";
import { OutcomeBadge } from "@/components/exchange/badges";
import { ChatLink } from "@/components/exchange/chat-link";
import { KeepAndShare } from "@/components/incidents/keep-and-share";
import { PageHeading, Panel } from "@/components/kit/layout";
import { Link, Time } from "@/components/kit/link";
import { withFound } from "@/components/search/found";
import { ToMatch } from "@/components/search/to-match";
import { Selecting } from "@/components/trace/selecting";
import { Summary } from "@/components/trace/summary";
import { Polls, Relatives, TaskLog } from "@/components/trace/surroundings";
import { Trace } from "@/components/trace/trace";
import { links, withQuery } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import { jobIdOf } from "@/lib/hermit/schedules/job";
import { preciseDuration } from "@/lib/i18n/precise-duration";
import { definePage, type PageProps } from "../../define-page";

type Props = PageProps<"/tasks/:id">;

const TITLE_LIMIT = 120;

function Heading({ data: { exchange }, view }: Props): ReactNode {
  const { t } = view;
  const { taskId, request, answer, askedAt, policyProfile } = exchange;
  const jobId = jobIdOf(exchange.conversationId);
  return (
    <PageHeading
      title={oneLine(request.text, TITLE_LIMIT) || taskId}
      trail={<TaskTrail view={view} taskId={null} id={taskId} />}
      actions={<KeepAndShare view={view} taskId={taskId} />}
    >
      <OutcomeBadge view={view} outcome={exchange.outcome} answer={exchange.answer} />
      <Time view={view} at={askedAt} />
      {answer && <span>{t("trace.took", { length: preciseDuration(t, answer.at - askedAt) })}</span>}
      <span className="wrap-anywhere">
        {exchange.channel} <ChatLink view={view} id={exchange.conversationId} />
      </span>
      {jobId && (
        <Link view={view} to={links.job(jobId)}>
          {t("trace.job")}
        </Link>
      )}
      {policyProfile && policyProfile !== "default" && (
        <span>{t("actions.task.profile", { profile: policyProfile })}</span>
      )}
      <Link view={view} to={links.id(taskId)}>
        {t("trace.records")}
      </Link>
    </PageHeading>
  );
}

function Task(props: Props): ReactNode {
  const { data: task, query } = props;
  const view = withFound(props.view, query);
  const { t } = view;
  const { exchange, selection, detail, near } = task;
  const here = links.task(exchange.taskId);
  const beyond = (side: "earlier" | "later"): ReactNode =>
    task[side] && (
      <Link
        view={view}
        to={withQuery(here, { near: task[side], call: task[side] })}
        className="bg-sunken px-4 py-1.5 pl-9.5 text-xs text-accent hover:underline"
      >
        {t(`trace.${side}`)}
      </Link>
    );
  return (
    <>
      <Heading {...props} />
      <Polls view={view} task={task} />
      <Panel flush>
        <Summary view={view} questions={task.questions} integrity={task.integrity}>
          <Link view={view} to={withQuery(here, { ...query, read: "all" })} className="button">
            {t("trace.readAll")}
          </Link>
        </Summary>
        <Selecting>
          <Trace
            {...{ view, task, selection }}
            name="trace"
            tab={query.tab}
            details={detail ? [detail] : []}
            hrefOf={(call) => view.href(withQuery(here, { call, near }))}
            earlier={beyond("earlier")}
            later={beyond("later")}
          />
        </Selecting>
      </Panel>
      <Relatives view={view} task={task} />
      <TaskLog view={view} task={task} />
      {query.q && <ToMatch />}
    </>
  );
}

export default definePage("/tasks/:id", Task);
