import { readChatNames } from "@/lib/store/chat-names";
import { ID_PATTERNS, patternForNames } from "./aliases";
import { type Incident, listTexts } from "./format/incident";
import { phraseTextsInAllLanguages, WITHHELD_PLACEHOLDERS } from "./format/phrase";

/**
 * Prepares a "what fixed it" note that was written on another page for copying into `incident`. It removes the names
 * and ids of chats and people that the incident's evidence does not hold, since the owner cannot leave those out.
 */
export function withoutUnmentionedChats(note: string, incident: Incident): string {
  if (!note) return note;
  const { leftOut } = WITHHELD_PLACEHOLDERS;
  const evidence = listTexts(incident).flatMap(({ text, role }) => (role === "note" ? [] : text));
  const isMentioned = (word: string): boolean => evidence.some((text) => text.includes(word));
  const chats = incident.kind === "hermit" ? incident.evidence.chatNames : [];
  const ownNames = chats.flatMap(({ name }) => phraseTextsInAllLanguages(name));
  const isOwnName = (found: string): boolean => ownNames.some((name) => name.toLowerCase() === found.toLowerCase());
  // The incident's own names are matched too, so that a longer one is kept whole if it contains another chat's name.
  const anyName = patternForNames([...ownNames, ...readChatNames().values()]);
  return ID_PATTERNS.reduce(
    (text, [, pattern]) =>
      text.replace(pattern, (found, before: string, id: string) => (isMentioned(id) ? found : before + leftOut)),
    note.replace(anyName, (found) => (isOwnName(found) ? found : leftOut)),
  );
}
