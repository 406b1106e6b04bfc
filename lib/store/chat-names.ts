import { eq } from "drizzle-orm";
import { MAX_CHAT_NAME_LENGTH } from "@/lib/base/ids";
import { valueOr } from "@/lib/base/source";
import { plain } from "@/lib/base/text";
import { groupMemberId } from "@/lib/hermit/markup";
import { Failure } from "@/lib/i18n/failure";
import { readFromStore } from "./observations";
import { openStore, withStore } from "./store";
import { chatNames } from "./tables/chat-names";

/** Reads the names that the operator gave, by chat or person id. Empty if the store cannot be read. */
export function readChatNames(): Map<string, string> {
  const rows = readFromStore(() => openStore().select().from(chatNames).all());
  return new Map(valueOr(rows, []).map(({ chat, name }) => [chat, name]));
}

/** Names a chat, or a person if `id` is a group member's conversation. An empty name removes the current one. */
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
