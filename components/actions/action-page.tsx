import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { ActionPage as Model } from "@/lib/queries/action";
import { PersonLink } from "../exchange/person-link";
import { IntegrityProblemsNotice } from "../integrity/result";
import { CopyButton } from "../kit/copy-button";
import { PageHeading, Panel } from "../kit/layout";
import { Link, PreviousNextLinks, TimeLink } from "../kit/link";
import { ToolCallDetailSections } from "./action-body";
import { ActionBadges } from "./badges";

/** An id in small type, with a button that copies it. */
export function CopyableId({ view: { t }, id }: { view: View; id: string }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-0.5">
      <code className="text-xs wrap-anywhere">{id}</code>
      <CopyButton
        text={id}
        label={t("kit.copy")}
        doneLabel={t("kit.copied")}
        className="button button-quiet h-6 px-1 text-xs *:[span]:sr-only"
      />
    </span>
  );
}

/** Breadcrumbs: links to the task list and to the task, followed by the id of the record on this page. */
export function TaskBreadcrumbs({ view, taskId, id }: { view: View; taskId: string | null; id: string }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-2 text-sm text-muted">
      <Link view={view} to={links.tasks}>
        {view.t("nav.tasks")}
      </Link>
      <span aria-hidden>/</span>
      {taskId && (
        <>
          <Link view={view} to={links.task(taskId)}>
            {view.t("task.itsTask")}
          </Link>
          <span aria-hidden>/</span>
        </>
      )}
      <CopyableId view={view} id={id} />
    </div>
  );
}

interface Props extends Model {
  view: View;
  /** The id that appears in the page's URL. */
  id: string;
  notice?: ReactNode;
}

/** The page of one tool call, with buttons to the previous and next calls of its task. */
export function ActionPage({ view, id, detail, notice, problems, people, ...neighbours }: Props): ReactNode {
  const { action } = detail;
  return (
    <>
      <PageHeading
        title={action.subject}
        trail={<TaskBreadcrumbs view={view} taskId={action.taskId} id={id} />}
        actions={<PreviousNextLinks view={view} kind="actions" ids={neighbours} />}
      >
        <TimeLink view={view} at={action.at} />
        <ActionBadges view={view} action={action} />
        {people.askedBy && (
          <span>
            {view.t("who.askedBy")} <PersonLink view={view} id={people.askedBy} />
          </span>
        )}
        <Link view={view} to={links.call(action.taskId, action.id)}>
          {view.t("trace.showInTask")}
        </Link>
      </PageHeading>
      <IntegrityProblemsNotice view={view} problems={problems} />
      {notice}
      <Panel title={view.t("actions.call", { tool: action.tool })}>
        <ToolCallDetailSections view={{ ...view, people }} detail={detail} />
      </Panel>
    </>
  );
}
