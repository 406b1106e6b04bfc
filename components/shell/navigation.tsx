import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { Badge } from "../kit/badge";
import type { HeaderData } from "./header";
import { NavigationLinks } from "./navigation-links";
import { navigationGroups } from "./sections";

const NAVIGATION_ELEMENT_ID = "navigation";

/** The button that opens the navigation drawer on a narrow screen. It works without JavaScript. */
export const NavigationButton = ({ view: { t } }: { view: View }): ReactNode => (
  <button type="button" popoverTarget={NAVIGATION_ELEMENT_ID} className="button button-quiet -ml-2 text-ink lg:hidden">
    <i aria-hidden className="icon-[Menu] size-5" />
    <span className="sr-only">{t("shell.menu")}</span>
  </button>
);

/** The links to the console's sections, shown as a sidebar on a wide screen and as a drawer on a narrow screen. */
export function Navigation({ view, header }: { view: View; header: HeaderData }): ReactNode {
  const { t } = view;
  const shown = `/${header.path.split("/")[1]}`;
  const groups = navigationGroups(header);
  const current = groups
    .flatMap(({ entries }) => entries)
    .find(({ path, includes = [] }) => [path, ...includes].includes(shown));
  const count = header.openProblems;
  return (
    <nav id={NAVIGATION_ELEMENT_ID} popover="auto" aria-label={t("shell.sections")} className="navigation">
      <p className="flex h-12 items-center gap-2 px-2 font-semibold tracking-tight">
        <span aria-hidden className="size-6 bg-[url(/icon.svg)]" />
        hermit-console
      </p>
      <NavigationLinks
        groups={groups.map(({ title, entries }) => ({
          title: title && t(title),
          entries: entries.map(({ path, name }) => [path, t(name)]),
        }))}
        carried={view.href("/").slice(1)}
        current={current?.path}
        badge={
          count > 0 && (
            <Badge tone="bad" title={t("attention.count", { count })}>
              {count}
            </Badge>
          )
        }
      />
    </nav>
  );
}
