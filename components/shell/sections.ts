import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { MessageKey } from "@/lib/i18n/translator";
import type { HeaderData } from "./header";

interface NavigationEntry {
  path: string;
  name: MessageKey;
  icon: string;
  /**
   * The paths of related pages that have no sidebar link of their own. This entry is highlighted on those pages too.
   */
  includes?: string[];
}

interface NavigationGroup {
  title: MessageKey | null;
  entries: NavigationEntry[];
}

const INCIDENTS_ENTRY: NavigationEntry = { path: links.incidents, name: "nav.incidents", icon: "icon-[Archive]" };
const COLLIE_ENTRY: NavigationEntry = { path: links.collie, name: "nav.collie", icon: "icon-[Dog]" };

const NAVIGATION_GROUPS: NavigationGroup[] = [
  {
    title: null,
    entries: [
      { path: links.verdict, name: "nav.now", icon: "icon-[Activity]" },
      { path: links.problems, name: "nav.problems", icon: "icon-[History]" },
      INCIDENTS_ENTRY,
    ],
  },
  {
    title: "nav.group.activity",
    entries: [
      { path: links.conversations, name: "nav.conversations", icon: "icon-[MessagesSquare]" },
      { path: links.tasks, name: "nav.tasks", icon: "icon-[ListChecks]" },
      { path: links.schedules, name: "nav.schedules", icon: "icon-[CalendarClock]" },
      { path: links.memories, name: "nav.memory", icon: "icon-[Brain]" },
      { path: links.timeline, name: "nav.timeline", icon: "icon-[ChartGantt]" },
    ],
  },
  {
    title: "nav.group.review",
    entries: [
      {
        path: links.actions,
        name: "nav.actions",
        icon: "icon-[ReceiptText]",
        includes: [links.receipts, links.artifacts],
      },
      { path: links.audit, name: "nav.audit", icon: "icon-[FileSearch]" },
      { path: links.report, name: "nav.report", icon: "icon-[ChartColumn]" },
    ],
  },
  {
    title: "nav.group.system",
    entries: [
      { path: links.service, name: "nav.service", icon: "icon-[Server]" },
      { path: links.events, name: "nav.events", icon: "icon-[Rows3]", includes: [links.records] },
      { path: links.integrity, name: "nav.integrity", icon: "icon-[ShieldCheck]" },
    ],
  },
];

const NAVIGATION_ENTRIES = [...NAVIGATION_GROUPS.flatMap(({ entries }) => entries), COLLIE_ENTRY];

export const sectionIcon = (path: string): string =>
  NAVIGATION_ENTRIES.find((entry) => entry.path === path)?.icon ?? "icon-[Activity]";

export function navigationGroups({ hasCollie, services }: HeaderData): NavigationGroup[] {
  if (services.length === 0)
    return [
      {
        title: null,
        entries: [COLLIE_ENTRY, INCIDENTS_ENTRY, { path: links.verdict, name: "nav.demo", icon: "icon-[Activity]" }],
      },
    ];
  return hasCollie ? [...NAVIGATION_GROUPS, { title: "nav.group.agents", entries: [COLLIE_ENTRY] }] : NAVIGATION_GROUPS;
}

export interface NavigationSection {
  /** The first segment of the paths of this section's pages, such as `tasks`. */
  folder: string;
  name: string;
  href: string;
}

/** The sections that the ⌘K search palette offers to open. */
export const listNavigationSections = ({ t, href }: View, header: HeaderData): NavigationSection[] =>
  navigationGroups(header)
    .flatMap(({ entries }) => entries)
    .map(({ path, name }) => ({ folder: path.slice(1), name: t(name), href: href(path) }));
