import { createTranslator } from "@/lib/i18n/translator";
import type { WordedIncident } from "@/lib/incidents/format/incident";
import type { Reader } from "./row";

/** Times stay in the zone of the capture, since its phrases hold times too. */
export const frozenView = ({ zone, locale, kind, evidence }: WordedIncident, tools: Reader["tools"]): Reader => ({
  t: createTranslator(locale, zone),
  now: evidence.now,
  href: (path) => path,
  frozen: true,
  chatName: (id) => (kind === "hermit" && evidence.chatNames.findLast((chat) => chat.id === id)?.name) || null,
  tools,
});
