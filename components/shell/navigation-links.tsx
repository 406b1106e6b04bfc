"use client";
// Renders the links in the sidebar. This is a client component to keep pages small: the server then serialises only the
// links' paths and names, instead of a React element for every link and icon.

import type { ReactNode } from "react";
import { sectionIcon } from "./sections";

interface Props {
  groups: { title: string | null; entries: [path: string, name: string][] }[];
  /** The query string to add to each link, which keeps the current home, language and time zone. */
  carried: string;
  current: string | undefined;
  /** Shown beside the link to the verdict page. */
  badge: ReactNode;
}

export const NavigationLinks = ({ groups, carried, current, badge }: Props): ReactNode =>
  groups.map(({ title, entries }) => (
    <div key={title} className="pb-3">
      {title && <p className="px-2 py-1 text-xs text-muted">{title}</p>}
      {entries.map(([path, name]) => {
        const icon = sectionIcon(path);
        return (
          <a key={path} href={path + carried} aria-current={path === current ? "page" : undefined}>
            <i aria-hidden className={icon} />
            <span className="grow">{name}</span>
            {path === "/" && badge}
          </a>
        );
      })}
    </div>
  ));
