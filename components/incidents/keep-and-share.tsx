import { Archive, Share2 } from "lucide-react";
import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { Once } from "./once";

interface Props {
  view: View;
  /** The task to capture, in place of the last task and the last reply's. */
  taskId?: string;
  /** The endpoint that captures. */
  action?: string;
  /** Nothing is wrong, so neither button stands out. */
  quiet?: boolean;
}

/** Both buttons freeze an incident. One goes on to the incident, and the other to the ways of sharing it. */
export function KeepAndShare({ view, taskId, quiet, action = "/api/incidents" }: Props): ReactNode {
  return (
    <form method="post" action={view.href(action)} className="flex flex-wrap gap-2">
      <Once />
      {taskId && <input type="hidden" name="task" value={taskId} />}
      <button type="submit" className={taskId || quiet ? "button" : "button button-primary"}>
        <Archive aria-hidden className="size-3.5" />
        {view.t("incidents.keep")}
      </button>
      <button type="submit" name="next" value="share" className="button">
        <Share2 aria-hidden className="size-3.5" />
        {view.t("incidents.share")}
      </button>
    </form>
  );
}

/** In their place, once the evidence is kept. `incident` is the address of its page. */
export function OpenAndShare({ view, incident }: { view: View; incident: string }): ReactNode {
  return (
    <div className="flex flex-wrap gap-2">
      <a href={view.href(incident)} className="button">
        <Archive aria-hidden className="size-3.5" />
        {view.t("incidents.openKept")}
      </a>
      <a href={view.href(`${incident}/share`)} className="button">
        <Share2 aria-hidden className="size-3.5" />
        {view.t("incidents.share")}
      </a>
    </div>
  );
}
