import { eq } from "drizzle-orm";
import { MAX_CHAT_NAME_LENGTH } from "@/lib/base/ids";
import { valueOr } from "@/lib/base/source";
import { plain } from "@/lib/base/text";
import { groupMemberId } from "@/lib/hermit/markup";
import { Failure } from "@/lib/i18n/failure";
import { readFromStore } from "./observations";
import { openStore, withStore } from "./store";
import { chatNames } from "./tables/chat-names";

/**
 * Reads the display names that the operator gave to chats and people, keyed by chat or person id. Returns an empty map
 * if the store cannot be read.
 */
export function readChatNames(): Map<string, string> {
  const rows = readFromStore(() => openStore().select().from(chatNames).all());
  return new Map(valueOr(rows, []).map(({ chat, name }) => [chat, name]));
}

/**
 * Saves the operator's display name for a chat. If `id` is the conversation of one member of a group, the name is saved
 * for that person instead. An empty name removes the saved name.
 */
export function setChatName(id: string, typed: string): void {
  const chat = groupMemberId(id) ?? id;
  const name = typed.replace(/\s+/g, " ").trim();
  if ([...name].length > MAX_CHAT_NAME_LENGTH)
    throw new Failure("bad-input", "chatName.tooLong", { limit: MAX_CHAT_NAME_LENGTH });
  const set = { name: plain(name) };
  withStore((store) =>
    name === ""
      ? store.delete(chatNames).where(eq(chatNames.chat, chat)).run()
      : store
          .insert(chatNames)
          .values({ chat, ...set })
          .onConflictDoUpdate({ target: chatNames.chat, set })
          .run(),
  );
}
