import { plain } from "@/lib/base/text";
import type { Locale } from "@/lib/i18n/translator";
import type { Incident } from "@/lib/incidents/format/incident";
import { toJson } from "@/lib/incidents/json";
import { toMarkdown } from "@/lib/incidents/markdown";
import { toHtml } from "./document";

/** The file formats in which an incident can be exported, by extension. */
export const EXPORT_FORMATS = {
  html: { type: "text/html", write: toHtml },
  md: { type: "text/markdown", write: toMarkdown },
  json: { type: "application/json", write: (incident, _locale?) => plain(toJson(incident)) },
} satisfies Record<string, { type: string; write(incident: Incident, locale?: Locale): string }>;

export const EXPORT_EXTENSIONS = Object.keys(EXPORT_FORMATS) as (keyof typeof EXPORT_FORMATS)[];
