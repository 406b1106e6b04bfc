// Builds every URL of the console. They are kept in one file so that they stay stable for users who share links.

export type QueryParams = Record<string, string | number | null | undefined>;

/** Adds query parameters to a root-relative URL. A parameter already in the URL is not overwritten. */
export function withQuery(href: string, query: QueryParams): string {
  const url = new URL(href, "http://console");
  // Edit a copy of the parameters, because each change to `url.searchParams` parses the whole URL again.
  const params = new URLSearchParams(url.search);
  const given = [...params].length;
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined && value !== "" && !params.has(name)) params.set(name, String(value));
  }
  return url.pathname + ([...params].length > given ? `?${params}` : url.search) + url.hash;
}

/** Matches a root-relative URL that is already escaped, and captures its path, query and fragment. */
const ESCAPED_RELATIVE_URL_PATTERN = /^((?:\/[\w%-]+)+|\/)(?:\?([\w%=&.+-]+))?(#[\w-]+)?$/;

/**
 * Returns a function that adds `query` to a URL, as `withQuery` does. The function is faster, because it avoids parsing
 * simple URLs. That matters on a page with hundreds of links.
 */
export function createQueryAppender(query: QueryParams): (href: string) => string {
  const added = withQuery("/", query).slice("/?".length);
  const names = [...new URLSearchParams(added).keys()];
  return (href) => {
    const [, path, own = "", fragment = ""] = ESCAPED_RELATIVE_URL_PATTERN.exec(href) ?? [];
    if (!path || names.some((name) => own.includes(name))) return withQuery(href, query);
    const search = own && added ? `${own}&${added}` : own || added;
    return path + (search && `?${search}`) + fragment;
  };
}

const linkBuilderFor =
  (folder: string) =>
  (id: string): string =>
    `/${folder}/${encodeURIComponent(id.toWellFormed())}`;

export const links = {
  task: linkBuilderFor("tasks"),
  conversation: linkBuilderFor("conversations"),
  event: linkBuilderFor("events"),
  action: linkBuilderFor("actions"),
  receipt: linkBuilderFor("receipts"),
  artifact: linkBuilderFor("artifacts"),
  incident: linkBuilderFor("incidents"),
  /** A scheduled job's page. With `before`, the page lists the runs before that time. */
  job: (id: string, before?: number): string =>
    withQuery(`${linkBuilderFor("schedules")(id)}${before === undefined ? "" : "#runs"}`, { before }),
  /** A problem's history page. With `since`, the link jumps to the occurrence that began at that time. */
  problem: (id: string, since?: number): string =>
    `${linkBuilderFor("problems")(id)}${since === undefined ? "" : `#at-${Math.floor(since)}`}`,
  share: linkBuilderFor("share"),
  /** A task's trace page with one tool call selected. Pass "answer" as `call` to select the task's answer. */
  call: (taskId: string, call: string): string => withQuery(linkBuilderFor("tasks")(taskId), { call }),
  /** The tab of a task's page that shows the memories and other context that were sent to the model. */
  given: (taskId: string): string => withQuery(linkBuilderFor("tasks")(taskId), { tab: "context" }),
  compare: (taskId: string, other?: string): string =>
    withQuery(linkBuilderFor("tasks")(taskId), { tab: "compare", with: other }),
  /** The task list, filtered to the tasks that one person requested. */
  person: (id: string): string => withQuery("/tasks", { person: id }),
  /** The path, under `/api`, to which the form for naming a person is posted. */
  personForm: linkBuilderFor("people"),
  memory: linkBuilderFor("memory"),
  /** The page for the ledger row with this id, whichever table holds it (steps or approvals, for example). */
  id: linkBuilderFor("records"),
  log: (file: string, offset?: number): string =>
    withQuery(`/service#${offset === undefined ? "logs" : `at-${offset}`}`, { log: file, at: offset }),
  around: (at: number): string => withQuery("/timeline", { around: new Date(at).toISOString() }),
  verdict: "/",
  icon: "/icon.svg",
  tasks: "/tasks",
  conversations: "/conversations",
  timeline: "/timeline",
  search: "/search",
  actions: "/actions",
  schedules: "/schedules",
  events: "/events",
  memories: "/memory",
  report: "/report",
  problems: "/problems",
  incidents: "/incidents",
  integrity: "/integrity",
  collie: "/collie",
  service: "/service",
  receipts: "/receipts",
  artifacts: "/artifacts",
  records: "/records",
  reportRows: "/report#rows",
  timelineRows: "/timeline#rows",
  logs: "/service#logs",
  allSchedules: "/schedules?all=1",
  changes: "/timeline?lane=change",
  audit: "/audit",
  secrets: "/audit?show=secrets",
  /** The history of a file that the bot changed. */
  file: (path: string): string => withQuery("/audit/file", { path }),
  probe: "/#probe",
  process: "/service#process",
  status: "/service#status",
  exits: "/service#exits",
  settings: "/service#settings",
  sources: "/service#sources",
  observations: "/service#observations",
};

/** The API URLs used by forms, downloads and polling. */
export const api = {
  /** Returns the API URL that corresponds to a page's URL. For example, `/tasks` gives `/api/tasks`. */
  under: (href: string): string => `/api${href}`,
  live: "/api/live",
  actionsCsv: "/api/actions.csv",
  incidents: "/api/incidents",
  importIncident: "/api/incidents/import",
  heads: "/api/integrity/heads",
  rotations: "/api/audit/rotations",
  collieIncidents: "/api/collie/incidents",
  askCollie: "/api/collie/ask",
  suggestions: "/api/search/suggestions",
  mute: "/api/mute",
  assumptions: "/api/assumptions",
  preferences: "/api/preferences",
  dismissals: "/api/status/dismissals",
};

/** Returns the URL of the page that shows a ledger id. The id's prefix, such as `task_`, decides which page. */
export function linkById(id: string): string {
  const kind = (["task", "event", "receipt", "artifact", "memory"] as const).find((prefix) =>
    id.startsWith(`${prefix}_`),
  );
  return links[kind ?? "id"](id);
}
