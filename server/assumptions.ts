// Assumptions are what the user states about a home that the console cannot observe: whether Hermit runs, and the time.
// A cookie keeps them until the home's files change. Only pages use the cookie, not commands, JSON or notices.

import type { Query } from "@/components/view";
import { HOUR } from "@/lib/base/durations";
import { realPath } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { type Home, homeFilesVersion, listAdapters } from "@/lib/hermit/homes";
import { FieldFailure } from "@/lib/i18n/failure";
import type { Endpoints, RequestContext } from "./context";
import { readCookie, redirectBack } from "./cookies";
import { readForm } from "./forms";
import { choiceParam, timeParam } from "./params";

const ASSUMPTIONS_COOKIE = "hermit-console-assumed";
const MAX_HOMES_REMEMBERED = 20;
/** How long "Hermit is running" is remembered. It expires because Hermit can die without changing any file. */
const RUNNING_ASSUMPTION_TTL = HOUR;

const cookieKey = (home: Home, adapter: string): string =>
  sha256(`${realPath(home.path)} ${adapter} ${homeFilesVersion(home)}`).slice(0, 12);

/** The `process` and `now` parameters saved in the cookie for a home. Empty if the URL already has either one. */
export function rememberedAssumptions(home: Home, query: Query, headers: Headers): Query {
  const saved = readCookie(headers, ASSUMPTIONS_COOKIE);
  if (saved.size === 0 || query.process || query.now) return {};
  const adapter = query.adapter?.toLowerCase() ?? listAdapters(home)[0] ?? "";
  const [process, now, savedAt] = saved.get(cookieKey(home, adapter))?.split("_") ?? [];
  if (process === "alive" && !now && Date.now() - Number(savedAt) > RUNNING_ASSUMPTION_TTL) return {};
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
