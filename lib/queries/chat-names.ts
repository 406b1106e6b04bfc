// What to show in place of a conversation's id.

import { createCache } from "@/lib/base/cache";
import { valueOr } from "@/lib/base/source";
import { adapterOf } from "@/lib/hermit/adapters";
import type { Home } from "@/lib/hermit/homes";
import { getChatKinds } from "@/lib/hermit/ledger/conversations";
import { readLedger } from "@/lib/hermit/ledger/open";
import { chatOf } from "@/lib/hermit/markup";
import { jobIdOf } from "@/lib/hermit/schedules/job";
import { getJobs } from "@/lib/hermit/schedules/jobs";
import type { Translator } from "@/lib/i18n/translator";
import type { Reader } from "@/lib/i18n/word";
import { readChatNames } from "@/lib/store/chat-names";

type ChatNames = (conversationId: string) => string | null;

/** Enough of an id's end to tell one chat or person from the others. */
const END = 3;

export const unnamedMember = (id: string, t: Translator): string => t("chat.member", { end: id.slice(-END) });

/** The name that the operator gave to a chat or to a member of a group, or a job's name. Nothing is read until it is asked for. */
export function chatNames(home: Home): ChatNames {
  let given: Map<string, string> | undefined;
  let jobs: Map<string, string> | undefined;
  return (id) => {
    const jobId = jobIdOf(id);
    if (jobId) jobs ??= new Map(valueOr(readLedger(home, getJobs), null)?.jobs.map(({ id, name }) => [id, name]));
    else given ??= readChatNames();
    return (jobId ? jobs?.get(jobId) : given?.get(id)) ?? null;
  };
}

const cachedKinds = createCache<ReturnType<typeof getChatKinds>>();

/** A chat never changes its kind, so the ledger is read again only for a chat that is not yet known. */
function chatKinds(home: Home): (chat: string) => "group" | "direct" | "other" {
  let isFresh = false;
  const read = (): ReturnType<typeof getChatKinds> => {
    isFresh = true;
    return valueOr(readLedger(home, getChatKinds), new Map());
  };
  return (chat) => cachedKinds(home.path, "", read, (kinds) => isFresh || kinds.has(chat)).get(chat) ?? "other";
}

/** What to call a conversation: its given name, or else a label such as "Group …68d". A member follows the group's name. */
export function chatLabels(home: Home, t: Translator): (conversationId: string) => string {
  const [nameOf, kindOf] = [chatNames(home), chatKinds(home)];
  return (id) => {
    if (!adapterOf(id)) return nameOf(id) ?? id;
    const chat = chatOf(id);
    const label = nameOf(chat) ?? t(`chat.${chat === id ? kindOf(chat) : "group"}`, { end: chat.slice(-END) });
    return chat === id ? label : `${label} · ${nameOf(id) ?? unnamedMember(id, t)}`;
  };
}

/** Words phrases with the names that this home's chats and jobs have. */
export const readerOf = (home: Home, { t, now }: Reader): Reader => ({ t, now, chatName: chatLabels(home, t) });
