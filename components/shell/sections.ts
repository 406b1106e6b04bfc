import {
  Activity,
  Archive,
  Brain,
  CalendarClock,
  ChartColumn,
  ChartGantt,
  Dog,
  FileSearch,
  History,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  ReceiptText,
  Rows3,
  Server,
  ShieldCheck,
} from "lucide-react";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { MessageKey } from "@/lib/i18n/translator";
import type { HeaderData } from "./header";

interface NavigationEntry {
  path: string;
  name: MessageKey;
  Icon: LucideIcon;
  /** The paths of pages that have no navigation entry. This entry is highlighted while one of those pages is shown. */
  includes?: string[];
}

interface NavigationGroup {
  title: MessageKey | null;
  entries: NavigationEntry[];
}

const INCIDENTS_ENTRY: NavigationEntry = { path: links.incidents, name: "nav.incidents", Icon: Archive };
const COLLIE_ENTRY: NavigationEntry = { path: links.collie, name: "nav.collie", Icon: Dog };

const NAVIGATION_GROUPS: NavigationGroup[] = [
  {
    title: null,
    entries: [
      { path: links.verdict, name: "nav.now", Icon: Activity },
      { path: links.problems, name: "nav.problems", Icon: History },
      INCIDENTS_ENTRY,
    ],
  },
  {
    title: "nav.group.activity",
    entries: [
      { path: links.conversations, name: "nav.conversations", Icon: MessagesSquare },
      { path: links.tasks, name: "nav.tasks", Icon: ListChecks },
      { path: links.schedules, name: "nav.schedules", Icon: CalendarClock },
      { path: links.memories, name: "nav.memory", Icon: Brain },
      { path: links.timeline, name: "nav.timeline", Icon: ChartGantt },
    ],
  },
  {
    title: "nav.group.review",
    entries: [
      { path: links.actions, name: "nav.actions", Icon: ReceiptText, includes: [links.receipts, links.artifacts] },
      { path: links.audit, name: "nav.audit", Icon: FileSearch },
      { path: links.report, name: "nav.report", Icon: ChartColumn },
    ],
  },
  {
    title: "nav.group.system",
    entries: [
      { path: links.service, name: "nav.service", Icon: Server },
      { path: links.events, name: "nav.events", Icon: Rows3, includes: [links.records] },
      { path: links.integrity, name: "nav.integrity", Icon: ShieldCheck },
    ],
  },
];

const NAVIGATION_ENTRIES = [...NAVIGATION_GROUPS.flatMap(({ entries }) => entries), COLLIE_ENTRY];

export const sectionIcon = (path: string): LucideIcon =>
  NAVIGATION_ENTRIES.find((entry) => entry.path === path)?.Icon ?? Activity;

export function navigationGroups({ hasCollie, services }: HeaderData): NavigationGroup[] {
  if (services.length === 0)
    return [
      {
        title: null,
        entries: [COLLIE_ENTRY, INCIDENTS_ENTRY, { path: links.verdict, name: "nav.demo", Icon: Activity }],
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
