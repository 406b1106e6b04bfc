// The user can tell the console two things that it cannot always observe about a home: whether Hermit is running, and
// what time to treat as now. A cookie stores these "assumptions" until the home's files change. The cookie affects only
// pages, not commands, JSON or notices.

import type { Query } from "@/components/view";
import { HOUR } from "@/lib/base/durations";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { type Home, homeFilesChangeStamp, listAdapters } from "@/lib/hermit/homes";
import { FieldFailure } from "@/lib/i18n/failure";
import type { Endpoints, RequestContext } from "./context";
import { readCookie, redirectBack } from "./cookies";
import { readForm } from "./forms";
import { choiceParam, timeParam } from "./params";

const ASSUMPTIONS_COOKIE = "hermit-console-assumed";
const MAX_HOMES_REMEMBERED = 20;
/**
 * How long, in milliseconds, the cookie remembers the user's statement that Hermit is running. The statement expires
 * because Hermit can die without changing any file.
 */
const ASSUME_HERMIT_RUNNING_TTL = HOUR;

const cookieKey = (home: Home, adapter: string): string =>
  sha256(`${resolveSymlinksIfPossible(home.path)} ${adapter} ${homeFilesChangeStamp(home)}`).slice(0, 12);

/**
 * Reads from the cookie what the user has stated about a home: whether Hermit is running (`process`), and what time to
 * treat as now (`now`). Returns an empty object if the URL already has either parameter.
 */
export function readProcessAndNowFromCookie(home: Home, query: Query, headers: Headers): Query {
  const saved = readCookie(headers, ASSUMPTIONS_COOKIE);
  if (saved.size === 0 || query.process || query.now) return {};
  const adapter = query.adapter?.toLowerCase() ?? listAdapters(home)[0] ?? "";
  const [process, now, savedAt] = saved.get(cookieKey(home, adapter))?.split("_") ?? [];
  if (process === "alive" && !now && Date.now() - Number(savedAt) > ASSUME_HERMIT_RUNNING_TTL) return {};
  return { ...(process && { process }), ...(now && { now }) };
}

/** Parses the `now` parameter into an ISO time. Returns undefined if it is absent, and null if it is invalid. */
function parseNowParam({ t }: RequestContext, query: Query): string | undefined | null {
  try {
    const at = timeParam({ query, t, now: Date.now() }, "now");
    return at === undefined ? at : new Date(at).toISOString();
  } catch (error) {
    if (error instanceof FieldFailure) return null;
    throw error;
  }
}

export const endpoints = {
  "POST /api/assumptions": async (context, request) => {
    const form = await readForm(request);
    const fields = [...Object.entries(context.query), ...form].map(([name, value]) => [
      name,
      value?.trim() || undefined,
    ]);
    const query: Query = Object.fromEntries(fields);
    const process = choiceParam(query, "process", ["alive", "dead"]);
    const now = parseNowParam(context, query);
    const key = cookieKey(context.home, context.adapter);
    const others = [...readCookie(request.headers, ASSUMPTIONS_COOKIE)]
      .filter(([other]) => other !== key)
      .slice(-MAX_HOMES_REMEMBERED);
    const own = process || now ? [[key, [process, now, Date.now()].join("_")]] : [];
    // An invalid time is not saved. It is put in the redirect's URL, so that the page shows an error beside the field.
    const changes = { process, now: now === null ? query.now : now };
    return redirectBack(form, changes, ASSUMPTIONS_COOKIE, new URLSearchParams([...others, ...own]));
  },
} satisfies Endpoints;
