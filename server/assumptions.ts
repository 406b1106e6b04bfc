// What the reader says of a home that cannot be seen from here: whether Hermit runs, and what time it is.
// The browser remembers it until the home's files change. Commands, JSON and notices never use what is remembered.

import type { Query } from "@/components/view";
import { HOUR } from "@/lib/base/durations";
import { realPath } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { adaptersOf, type Home, homeVersion } from "@/lib/hermit/homes";
import { Mistake } from "@/lib/i18n/failure";
import type { Context, Endpoints } from "./context";
import { readCookie, redirectBack } from "./cookies";
import { readForm } from "./forms";
import { choiceParam, timeParam } from "./params";

const COOKIE = "hermit-console-assumed";
const HOMES_REMEMBERED = 20;
/** That Hermit is running now can stop being true without a trace in its files. */
const RUNNING_LASTS = HOUR;

const cookieKey = (home: Home, adapter: string): string =>
  sha256(`${realPath(home.path)} ${adapter} ${homeVersion(home)}`).slice(0, 12);

/** The `process` and `now` that were chosen for a home, to stand in where an address has neither. */
export function rememberedAssumptions(home: Home, query: Query, headers: Headers): Query {
  const saved = readCookie(headers, COOKIE);
  if (saved.size === 0 || query.process || query.now) return {};
  const adapter = query.adapter?.toLowerCase() ?? adaptersOf(home)[0] ?? "";
  const [process, now, savedAt] = saved.get(cookieKey(home, adapter))?.split("_") ?? [];
  if (process === "alive" && !now && Date.now() - Number(savedAt) > RUNNING_LASTS) return {};
  return { ...(process && { process }), ...(now && { now }) };
}

/** Null for a time that is not understood. */
function typedNow({ t }: Context, query: Query): string | undefined | null {
  try {
    const at = timeParam({ query, t, now: Date.now() }, "now");
    return at === undefined ? at : new Date(at).toISOString();
  } catch (error) {
    if (error instanceof Mistake) return null;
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
    const now = typedNow(context, query);
    const key = cookieKey(context.home, context.adapter);
    const others = [...readCookie(request.headers, COOKIE)].filter(([other]) => other !== key).slice(-HOMES_REMEMBERED);
    const own = process || now ? [[key, [process, now, Date.now()].join("_")]] : [];
    // A time that is not understood goes back in the address alone, and the page says so beside its field.
    const changes = { process, now: now === null ? query.now : now };
    return redirectBack(form, changes, COOKIE, new URLSearchParams([...others, ...own]));
  },
} satisfies Endpoints;
