// Language, zone and theme: from the address, else from a cookie, else from the browser and the machine.

import type { Query } from "@/components/view";
import { createTranslator, type Translator, toLocale } from "@/lib/i18n/translator";
import { zoneNamed } from "@/lib/i18n/zones";
import type { Endpoints } from "./context";
import { readCookie, redirectBack } from "./cookies";
import { readForm } from "./forms";

const COOKIE = "hermit-console";
const NAMES = ["lang", "tz", "theme"] as const;
const THEMES = ["light", "dark"] as const;

export interface Preferences {
  t: Translator;
  theme: (typeof THEMES)[number] | "system";
  /** The language and zone if the user chose them explicitly, rather than by default. They are added to every link. */
  chosen: { lang?: string; tz?: string };
}

export function readPreferences(query: Query, headers: Headers, defaultZone: string): Preferences {
  const saved = readCookie(headers, COOKIE);
  const [lang, tz, theme] = NAMES.map((name) => query[name] ?? saved.get(name) ?? undefined);
  const zone = zoneNamed(tz ?? "") ?? zoneNamed(saved.get("tz") ?? "") ?? undefined;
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
    const saved = readCookie(request.headers, COOKIE);
    const changes: Query = {};
    for (const name of NAMES) {
      const value = form.get(name);
      if (value === null) continue;
      // An invalid zone is not saved. It is put in the redirect's URL, so that the page shows an error beside the
      // field.
      if (name !== "tz" || zoneNamed(value)) saved.set(name, value);
      changes[name] = name === "theme" ? undefined : value;
    }
    return redirectBack(form, changes, COOKIE, saved);
  },
} satisfies Endpoints;
