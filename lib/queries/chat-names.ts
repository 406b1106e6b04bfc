// Builds display labels for the ids of chats, people and jobs. Labels are unique within a home.

import { uniq } from "es-toolkit";
import { createCache } from "@/lib/base/cache";
import { groupBy, isPresent } from "@/lib/base/collections";
import { valueOr } from "@/lib/base/source";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { type Home, hasNoRecentWrite, ledgerChangeStamp } from "@/lib/hermit/homes";
import { getChatConversationIds, getChatKinds } from "@/lib/hermit/ledger/conversations";
import { type Ledger, readLedger } from "@/lib/hermit/ledger/open";
import { groupMemberId, toChatId, toWebhookRoute } from "@/lib/hermit/markup";
import { getJobDeliveryChatIds } from "@/lib/hermit/schedules/history";
import { isJobRunConversation, JOB_CONVERSATION_PREFIX, toJobId } from "@/lib/hermit/schedules/job";
import { getJobs } from "@/lib/hermit/schedules/jobs";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { Translator } from "@/lib/i18n/translator";
import type { PhraseTranslationContext } from "@/lib/i18n/word";
import { readChatNames } from "@/lib/store/chat-names";

/** The ids of all chats, all people or all jobs, grouped by their last characters. */
type IdsBySuffix = Map<string, string[]>;

const MIN_ID_SUFFIX_LENGTH = 3;
/**
 * How many trailing characters of an id its label shows, if the id is not in the ledger. This is more than the usual
 * minimum, because such a suffix cannot be checked for uniqueness.
 */
const UNKNOWN_ID_SUFFIX_LENGTH = 6;
const MAX_FILTER_CHOICES = 200;

const groupBySuffix = (ids: Iterable<string>): IdsBySuffix =>
  groupBy(new Set(ids), (id) => id.slice(-MIN_ID_SUFFIX_LENGTH));
const containsId = (ids: IdsBySuffix, id: string): boolean =>
  ids.get(id.slice(-MIN_ID_SUFFIX_LENGTH))?.includes(id) ?? false;

/** Returns the shortest suffix, of at least the minimum length, that distinguishes an id from all the others. */
function uniqueSuffix(ids: IdsBySuffix, id: string): string {
  const others = (ids.get(id.slice(-MIN_ID_SUFFIX_LENGTH)) ?? []).filter((other) => other !== id);
  let length = containsId(ids, id) ? MIN_ID_SUFFIX_LENGTH : UNKNOWN_ID_SUFFIX_LENGTH;
  while (length < id.length && others.some((other) => other.endsWith(id.slice(-length)))) length++;
  return id.slice(-length);
}

interface ChatDirectory {
  /** Each chat's kind. It is `other` when unknown, as for a chat that only receives job results. */
  kinds: Map<string, "group" | "direct" | "other">;
  jobNames: Map<string, string>;
  /** The ids of group members' conversations. Each member of a group has a separate conversation. */
  members: string[];
  chats: IdsBySuffix;
  people: IdsBySuffix;
  jobs: IdsBySuffix;
}

function buildChatDirectory(ledger?: Ledger): ChatDirectory {
  const conversations = ledger ? getChatConversationIds(ledger) : [];
  const jobs = ledger ? getJobs(ledger).jobs : [];
  const kinds: ChatDirectory["kinds"] = ledger ? getChatKinds(ledger, conversations) : new Map();
  const postedTo = [
    ...(ledger ? getJobDeliveryChatIds(ledger) : []),
    ...jobs.map(({ chatId }) => chatId).filter(isPresent),
  ];
  for (const chat of postedTo) if (!kinds.has(chat)) kinds.set(chat, "other");
  return {
    kinds,
    jobNames: new Map(jobs.map(({ id, name }) => [id, name])),
    members: conversations.filter(groupMemberId),
    chats: groupBySuffix(kinds.keys()),
    people: groupBySuffix(conversations.map(groupMemberId).filter(isPresent)),
    jobs: groupBySuffix(jobs.map(({ id }) => id)),
  };
}

const chatDirectoryCache = createCache<{ directory: ChatDirectory; version: string | null }>();

/**
 * Returns a function that gives the home's directory of chats, people and jobs, from a cache if possible. The ledger is
 * read again only if it has changed, and the caller's `suffices` test does not accept the cached directory.
 */
function createChatDirectoryReader(home: Home): (suffices?: (known: ChatDirectory) => boolean) => ChatDirectory {
  let current: ChatDirectory | undefined;
  return (suffices) => {
    if (current) return current;
    function read(): { directory: ChatDirectory; version: string | null } {
      const version = ledgerChangeStamp(home);
      const directory = valueOr(readLedger(home, buildChatDirectory), null);
      current = directory ?? buildChatDirectory();
      return { directory: current, version: directory && hasNoRecentWrite(version) ? version : null };
    }
    return chatDirectoryCache(home.path, "", read, ({ directory, version }) => {
      if (current || suffices?.(directory)) return true;
      if (version === ledgerChangeStamp(home)) current = directory;
      return current !== undefined;
    }).directory;
  };
}

/**
 * Returns a function that looks up a conversation's name: the name that the operator gave to the chat or group member,
 * or the name of the job. Nothing is read until the first lookup.
 */
export function createChatNameLookup(home: Home): (conversationId: string) => string | null {
  const directory = createChatDirectoryReader(home);
  let given: Map<string, string> | undefined;
  return (id) => {
    const jobId = toJobId(id);
    if (jobId) return directory().jobNames.get(jobId) ?? null;
    given ??= readChatNames();
    return given.get(groupMemberId(id) ?? id) ?? null;
  };
}

export interface ChatAndPersonLabels {
  /**
   * Returns the name that the operator gave a chat, or else a label such as "Group …68d". For a group member's
   * conversation, the member's label follows the group's.
   */
  chat(conversationId: string): string;
  /** A person's label, which is the same in every chat. */
  person(userId: string): string;
  /** Returns the conversation ids of the home's chats and of its groups' members. */
  known(): { chats: string[]; members: string[] };
  isNamed(conversationId: string): boolean;
}

/** Creates the functions that label chats and people. They read nothing until a label is first requested. */
export function createChatAndPersonLabels(home: Home, t: Translator): ChatAndPersonLabels {
  const directory = createChatDirectoryReader(home);
  let stored: Map<string, string> | undefined;
  const given = (): Map<string, string> => {
    stored ??= readChatNames();
    return stored;
  };

  /** Returns the name for an id. If two ids share a name, the end of the id is appended to tell them apart. */
  function distinctName(names: Map<string, string>, ids: IdsBySuffix, id: string): string | undefined {
    const name = names.get(id);
    const isShared = name && [...names].some(([other, its]) => its === name && other !== id && containsId(ids, other));
    return isShared ? `${name} …${uniqueSuffix(ids, id)}` : name;
  }

  function person(id: string): string {
    const { people } = directory((known) => containsId(known.people, id));
    return distinctName(given(), people, id) ?? t("chat.person", { end: uniqueSuffix(people, id) });
  }

  function job(id: string | null): string {
    if (id === null) return t("chat.job");
    const { jobNames, jobs } = directory();
    return distinctName(jobNames, jobs, id) ?? `${t("chat.job")} …${uniqueSuffix(jobs, id)}`;
  }

  function chat(id: string): string {
    if (isJobRunConversation(id) || `${id}-` === JOB_CONVERSATION_PREFIX) return job(toJobId(id));
    if (id.startsWith("webhook-")) {
      const route = /-[0-9a-f]{8}$/.test(id) ? toWebhookRoute(id) : id.slice("webhook-".length);
      return given().get(`webhook-${route}`) ?? t("chat.webhook", { route });
    }
    if (!adapterForConversation(id)) return given().get(id) ?? (id === "cli-oneshot" ? t("chat.terminal") : id);
    const [shared, member] = [toChatId(id), groupMemberId(id)];
    const { kinds, chats } = directory((known) => (known.kinds.get(shared) ?? "other") !== "other");
    const kind = shared === id ? (kinds.get(id) ?? "other") : "group";
    const label = distinctName(given(), chats, shared) ?? t(`chat.${kind}`, { end: uniqueSuffix(chats, shared) });
    return member ? `${label} · ${person(member)}` : label;
  }

  return {
    chat,
    person,
    known: () => ({ chats: [...directory().kinds.keys()], members: directory().members }),
    isNamed: (id) => given().has(groupMemberId(id) ?? id),
  };
}

export const createChatLabeller = (home: Home, t: Translator): ChatAndPersonLabels["chat"] =>
  createChatAndPersonLabels(home, t).chat;

export interface FilterChoices {
  /** The options that the filter menu shows, each as an id and its label. */
  offered: [id: string, label: string][];
  omitted: number;
}

/**
 * Builds the options of a filter menu, with the ids that the user has named first. The list is capped in length, but
 * always includes `chosen`, the current selection.
 */
export function buildFilterChoices(
  ids: string[],
  chosen: string | undefined,
  label: (id: string) => string,
  isNamed: (id: string) => boolean,
): FilterChoices {
  const namedFirst = (a: string, b: string): number => Number(isNamed(b)) - Number(isNamed(a));
  const offered = uniq([...ids.toSorted(namedFirst).slice(0, MAX_FILTER_CHOICES), chosen].filter(isPresent))
    .map((id): [string, string] => [id, label(id)])
    .sort(([a, first], [b, second]) => namedFirst(a, b) || (first < second ? -1 : 1));
  return { offered, omitted: Math.max(0, ids.length - MAX_FILTER_CHOICES) };
}

export function buildChatFilterChoices({ home, t }: ServiceScope, chosen: string | undefined): FilterChoices {
  const labels = createChatAndPersonLabels(home, t);
  return buildFilterChoices(labels.known().chats, chosen, labels.chat, labels.isNamed);
}

/** Builds the context that turns a diagnosis into sentences, so that they show this home's chats and jobs by name. */
export const createWordingContextForHome = (
  home: Home,
  { t, now }: PhraseTranslationContext,
): PhraseTranslationContext => ({
  t,
  now,
  chatName: createChatLabeller(home, t),
});
