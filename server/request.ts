// Parses a request's URL and headers, and builds the context that page loaders and endpoints receive.

import type { Query } from "@/components/view";
import { createQueryAppender } from "@/lib/base/links";
import type { Home } from "@/lib/hermit/homes";
import { chooseAdapter } from "@/lib/hermit/scope";
import { Failure, FieldFailure } from "@/lib/i18n/failure";
import { parseZoneName } from "@/lib/i18n/zones";
import { createChatAndPersonLabels } from "@/lib/queries/chat-names";
import { readProcessAndNowFromCookie } from "./assumptions";
import type { RequestContext, ServerSettings } from "./context";
import { choiceParam, timeParam } from "./params";
import { type Preferences, readPreferences } from "./preferences";

export interface ParsedRequest extends Preferences {
  path: string;
  query: Query;
}

export function parseRequest(settings: ServerSettings, url: URL, headers: Headers): ParsedRequest {
  // Drop empty parameters, and `_rsc`, an internal parameter that Next's router adds to its requests.
  const given = [...url.searchParams].map(([name, value]) => [name, value.trim()]);
  const query: Query = Object.fromEntries(given.filter(([name, value]) => value && name !== "_rsc"));
  return { path: url.pathname, query, ...readPreferences(query, headers, settings.zone) };
}

/**
 * Parses a page's request, and adds to its query what the user has stated about the home in a cookie: whether Hermit is
 * running (`process`), and what time to treat as now (`now`).
 */
export function parsePageRequest(settings: ServerSettings, url: URL, headers: Headers): ParsedRequest {
  const request = parseRequest(settings, url, headers);
  const home = requestedHome(settings, request);
  return {
    ...request,
    query: { ...request.query, ...(home && readProcessAndNowFromCookie(home, request.query, headers)) },
  };
}

export function tryDecodeUriComponent(text: string): string | null {
  try {
    return decodeURIComponent(text);
  } catch {
    return null;
  }
}

/**
 * Matches a path against a route. Returns the decoded `:id` (empty if the route has none), or null if there is no
 * match.
 */
export function matchRouteId(route: string, path: string): string | null {
  const [wanted, given] = [route.split("/"), path.split("/")];
  const fits = wanted.every((part, index) => (part === ":id" ? given[index] : part === given[index]));
  return fits && wanted.length === given.length ? tryDecodeUriComponent(given[wanted.indexOf(":id")] ?? "") : null;
}

const requestedHome = ({ homes }: ServerSettings, { query }: ParsedRequest): Home | undefined =>
  query.home === undefined ? homes[0] : homes.find(({ name }) => name.toLowerCase() === query.home?.toLowerCase());

/** The homes to try for a request: the one that the URL names, and then, if the URL has an id, all the others. */
export function candidateHomes(settings: ServerSettings, request: ParsedRequest, id: string): Home[] {
  const asked = requestedHome(settings, request);
  const others = id ? settings.homes.filter((home) => home !== asked) : [];
  if (!asked && !id)
    throw new Failure("not-found", "error.unknownHome", {
      name: request.query.home ?? "",
      known: settings.homes.map(({ name }) => name).join(", "),
    });
  return asked ? [asked, ...others] : others;
}

export function createContext(
  settings: ServerSettings,
  request: ParsedRequest,
  home: Home,
  id: string,
): RequestContext {
  const { query, t, chosen } = request;
  if (query.tz && !parseZoneName(query.tz)) throw new FieldFailure("tz", "error.zone", { name: query.tz });
  // The `process`, `now` and `adapter` parameters apply only to the requested home, not to other homes tried for an id.
  const said = home === requestedHome(settings, request) ? query : {};
  const stated = choiceParam(said, "process", ["alive", "dead"]);
  const now = timeParam({ query: { now: said.now }, t, now: Date.now() }, "now") ?? Date.now();
  const adapter = chooseAdapter(home, said.adapter);
  const carried = {
    home: settings.homes.length > 1 ? home.name : undefined,
    adapter: said.adapter && adapter,
    process: stated,
    now: said.now && new Date(now).toISOString(),
    ...chosen,
  };
  const labels = createChatAndPersonLabels(home, t);
  const view = {
    t,
    now,
    frozen: false,
    chatName: labels.chat,
    personName: labels.person,
    href: createQueryAppender(carried),
  };
  return { settings, home, adapter, now, isNowFixed: said.now !== undefined, stated, t, id, query, view };
}

/** Builds the request context for the error page. It parses no query parameters, since one of them may be the error. */
export function errorPageContext(settings: ServerSettings, request: ParsedRequest): RequestContext {
  const home = requestedHome(settings, request) ?? settings.homes[0];
  return { ...createContext(settings, { ...request, query: {} }, home, ""), query: request.query };
}
