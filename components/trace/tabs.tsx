import { Fragment, type ReactNode } from "react";
import type { View } from "@/components/view";

export interface TabPane {
  name: string;
  title: string;
  content: ReactNode;
}

/** The placeholder for a pane whose content is loaded only when it is selected. */
export const LoadingPlaceholder = ({ view }: { view: View }): ReactNode => (
  <p className="unloaded p-4 text-sm text-muted">{view.t("kit.loading")}</p>
);

/** Tabs made of radio buttons. `group` must be unique on the page. If `chosen` names no pane, the first is opened. */
export function TabbedPanes({ group, panes, chosen }: { group: string; panes: TabPane[]; chosen?: string }): ReactNode {
  const open = panes.find(({ name }) => name === chosen) ?? panes[0];
  return (
    <div className="tabs">
      {panes.map((pane) => {
        const id = `${group}-${pane.name}`;
        return (
          <Fragment key={id}>
            <input
              id={id}
              type="radio"
              name={group}
              value={pane.name}
              defaultChecked={pane === open}
              className="sr-only"
            />
            <label htmlFor={id} className="tab">
              {pane.title}
            </label>
            <section>{pane.content}</section>
          </Fragment>
        );
      })}
    </div>
  );
}
