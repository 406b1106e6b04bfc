import { createTranslator } from "@/lib/i18n/translator";
import type { TranslatedIncident } from "@/lib/incidents/format/incident";
import type { IncidentView } from "./row";

/**
 * Creates the `View` for rendering a stored incident. It uses the time zone in which the incident was captured, so that
 * its times agree with those already written into the stored sentences.
 */
export const createIncidentView = (
  { zone, locale, kind, evidence }: TranslatedIncident,
  tools: IncidentView["tools"],
): IncidentView => ({
  t: createTranslator(locale, zone),
  now: evidence.now,
  href: (path) => path,
  frozen: true,
  chatName: (id) => (kind === "hermit" && evidence.chatNames.findLast((chat) => chat.id === id)?.name) || null,
  tools,
});
