import { readChatNames } from "@/lib/store/chat-names";
import { ID_PATTERNS, patternForNames } from "./aliases";
import { type Incident, listTexts } from "./format/incident";
import { phraseTextsInAllLanguages, WITHHELD_PLACEHOLDERS } from "./format/phrase";

/**
 * Cleans a "what fixed it" note from another page before it is copied into `incident`. Names and ids of chats and
 * people that the incident does not otherwise mention are removed, because the sharing form offers no way to exclude
 * them.
 */
export function withoutUnmentionedChats(note: string, incident: Incident): string {
  if (!note) return note;
  const { leftOut } = WITHHELD_PLACEHOLDERS;
  const evidence = listTexts(incident).flatMap(({ text, role }) => (role === "note" ? [] : text));
  const isMentioned = (word: string): boolean => evidence.some((text) => text.includes(word));
  const chats = incident.kind === "hermit" ? incident.evidence.chatNames : [];
  const ownNames = chats.flatMap(({ name }) => phraseTextsInAllLanguages(name));
  const isOwnName = (found: string): boolean => ownNames.some((name) => name.toLowerCase() === found.toLowerCase());
  // Match the incident's own chat names too, so that a name like "Ops team" survives when another chat is named "Ops".
  const anyName = patternForNames([...ownNames, ...readChatNames().values()]);
  return ID_PATTERNS.reduce(
    (text, [, pattern]) =>
      text.replace(pattern, (found, before: string, id: string) => (isMentioned(id) ? found : before + leftOut)),
    note.replace(anyName, (found) => (isOwnName(found) ? found : leftOut)),
  );
}
