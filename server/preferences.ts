// Chooses the language, time zone and theme: from the URL, else from a cookie, else from browser and system defaults.

import type { Query } from "@/components/view";
import { createTranslator, type Translator, toLocale } from "@/lib/i18n/translator";
import { parseZoneName } from "@/lib/i18n/zones";
import type { Endpoints } from "./context";
import { readCookie, redirectBack } from "./cookies";
import { readForm } from "./forms";

const PREFERENCES_COOKIE = "hermit-console";
const PREFERENCE_NAMES = ["lang", "tz", "theme"] as const;
const THEMES = ["light", "dark"] as const;

export interface Preferences {
  t: Translator;
  theme: (typeof THEMES)[number] | "system";
  /** The language and zone if the user chose them explicitly, rather than by default. They are added to every link. */
  chosen: { lang?: string; tz?: string };
}

export function readPreferences(query: Query, headers: Headers, defaultZone: string): Preferences {
  const saved = readCookie(headers, PREFERENCES_COOKIE);
  const [lang, tz, theme] = PREFERENCE_NAMES.map((name) => query[name] ?? saved.get(name) ?? undefined);
  const zone = parseZoneName(tz ?? "") ?? parseZoneName(saved.get("tz") ?? "") ?? undefined;
  const locale = toLocale(lang ?? headers.get("accept-language") ?? undefined);
  return {
    t: createTranslator(locale, zone ?? defaultZone),
    theme: THEMES.find((known) => known === theme) ?? "system",
    chosen: { lang: lang && locale, tz: zone },
  };
}

export const endpoints = {
  "POST /api/preferences": async (_context, request) => {
    const form = await readForm(request);
    const saved = readCookie(request.headers, PREFERENCES_COOKIE);
    const changes: Query = {};
    for (const name of PREFERENCE_NAMES) {
      const value = form.get(name);
      if (value === null) continue;
      // An invalid zone is not saved. It is put in the redirect's URL, so that the page shows an error beside the
      // field.
      if (name !== "tz" || parseZoneName(value)) saved.set(name, value);
      changes[name] = name === "theme" ? undefined : value;
    }
    return redirectBack(form, changes, PREFERENCES_COOKIE, saved);
  },
} satisfies Endpoints;
