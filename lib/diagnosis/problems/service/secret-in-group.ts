import { uniq } from "es-toolkit";
import { isPresent } from "@/lib/base/collections";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { toChatId } from "@/lib/hermit/markup";
import { chatListPhraseValue } from "@/lib/i18n/phrase";
import { cite, quotedText, type Rule, say, timePhraseValue } from "../rule";

const MAX_LEAKS_SHOWN = 3;

/**
 * Reports secrets posted in a group chat. They stay in the chat's history, so the problem never expires. It ends when
 * the operator marks the secret as rotated.
 */
export const secretPostedInGroupChat: Rule = (c) => {
  const isOthers = (chat: string): boolean =>
    c.services.some(({ adapter }) => adapter !== c.adapter && adapter === adapterForConversation(chat)?.name);
  const leaks = c.leaks.filter(({ chat }) => !isOthers(chat));
  const [newest] = leaks;
  if (!newest) return null;
  const told = leaks.slice(0, MAX_LEAKS_SHOWN);
  const naming = (name: string | null) => ({ named: name !== null, name: quotedText(name ?? "", 40) });
  return {
    ...{ code: "secret-in-group", severity: "risk", facts: leaks.map(({ secretId }) => `secret ${secretId}`) },
    ...{ since: leaks.at(-1)?.at, lastAt: newest.at, revision: String(newest.at) },
    title: say("secret-in-group.title", { count: leaks.length, ...naming(newest.name) }),
    detail: [
      ...told.map(({ how, name, chat, at }) =>
        say("secret-in-group.detail", {
          how,
          ...naming(name),
          chat: chatListPhraseValue(toChatId(chat)),
          time: timePhraseValue(at),
        }),
      ),
      leaks.length > MAX_LEAKS_SHOWN && say("secret-in-group.more", { count: leaks.length - MAX_LEAKS_SHOWN }),
    ],
    evidence: [
      ...uniq(told.map(({ taskId }) => taskId).filter(isPresent)).map((taskId) => cite.task({ taskId })),
      { kind: "secrets" },
    ],
    steps: [{ text: say("secret-in-group.step", { count: leaks.length }), at: { kind: "secrets" } }],
  };
};
