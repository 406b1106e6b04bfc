import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { ActionPage as Model } from "@/lib/queries/action";
import { ProblemsNotice } from "../integrity/result";
import { PageHeading, Panel } from "../kit/layout";
import { Id, Link, Neighbours, Time } from "../kit/link";
import { ActionBody } from "./action-body";
import { ActionBadges } from "./badges";

/** The way back to a task. */
export function TaskTrail({ view, taskId, id }: { view: View; taskId: string | null; id?: string }): ReactNode {
  return (
    <>
      <Link view={view} to="/tasks">
        {view.t("nav.tasks")}
      </Link>
      {taskId && (
        <>
          <span aria-hidden>/</span>
          <Id view={view} id={taskId} to={links.task} />
        </>
      )}
      {id && (
        <>
          <span aria-hidden>/</span>
          <code className="text-xs">{id}</code>
        </>
      )}
    </>
  );
}

interface Props extends Model {
  view: View;
  /** The id in the address. */
  id: string;
  notice?: ReactNode;
}

/** One call on a page of its own, with steps to its neighbours in the task. */
export function ActionPage({ view, id, detail, notice, problems, ...neighbours }: Props): ReactNode {
  const { action } = detail;
  return (
    <>
      <PageHeading
        title={action.subject}
        trail={<TaskTrail view={view} taskId={action.taskId} id={id} />}
        actions={<Neighbours view={view} kind="actions" ids={neighbours} />}
      >
        <Time view={view} at={action.at} />
        <ActionBadges view={view} action={action} />
        <Link view={view} to={links.call(action.taskId, action.id)}>
          {view.t("trace.showInTask")}
        </Link>
      </PageHeading>
      <ProblemsNotice view={view} problems={problems} />
      {notice}
      <Panel title={view.t("actions.call", { tool: action.tool })}>
        <ActionBody view={view} detail={detail} />
      </Panel>
    </>
  );
}
