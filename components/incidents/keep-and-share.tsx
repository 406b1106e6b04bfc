import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { api } from "@/lib/base/links";
import { DoubleSubmitGuard } from "./once";

interface Props {
  view: View;
  /** The task to save as an incident. If omitted, the incident holds the service's diagnosis and related tasks. */
  taskId?: string;
  /** The URL that the form posts to in order to capture the incident. */
  action?: string;
  /** If true, neither button gets the primary style. Set it when there is no problem worth saving as an incident. */
  quiet?: boolean;
}

/** Two buttons that both save an incident. "Keep" then opens the incident, and "Share" opens its sharing page. */
export function SaveIncidentButtons({ view, taskId, quiet, action = api.incidents }: Props): ReactNode {
  return (
    <form method="post" action={view.href(action)} className="flex flex-wrap gap-2">
      <DoubleSubmitGuard />
      {taskId && <input type="hidden" name="task" value={taskId} />}
      <button type="submit" className={taskId || quiet ? "button" : "button button-primary"}>
        <i aria-hidden className="icon-[Archive] size-3.5" />
        {view.t("incidents.keep")}
      </button>
      <button type="submit" name="next" value="share" className="button">
        <i aria-hidden className="icon-[Share2] size-3.5" />
        {view.t("incidents.share")}
      </button>
    </form>
  );
}

/** Replaces `SaveIncidentButtons` once the incident has been saved. `incident` is the URL of the incident's page. */
export function SavedIncidentLinks({ view, incident }: { view: View; incident: string }): ReactNode {
  return (
    <div className="flex flex-wrap gap-2">
      <a href={view.href(incident)} className="button">
        <i aria-hidden className="icon-[Archive] size-3.5" />
        {view.t("incidents.openKept")}
      </a>
      <a href={view.href(`${incident}/share`)} className="button">
        <i aria-hidden className="icon-[Share2] size-3.5" />
        {view.t("incidents.share")}
      </a>
    </div>
  );
}
