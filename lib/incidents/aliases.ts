// Replaces the ids and names of chats, people and machines with aliases. A given id or name gets the same alias in
// every incident.

import { uniq } from "es-toolkit";
import { quote } from "shell-quote";
import { isPresent } from "@/lib/base/collections";
import { ADAPTERS, joinAdapterPatterns } from "@/lib/hermit/adapters";
import { createPersonalDataAlias, createPersonalDataHider } from "@/lib/redaction/personal";
import { redactionKey } from "@/lib/store/keys";
import { type Incident, listTexts, mapTexts } from "./format/incident";
import { phraseTextsInAllLanguages } from "./format/phrase";

const adapterIdPattern = (kind: "chat" | "user"): RegExp =>
  new RegExp(`()(?<![A-Za-z0-9])(${joinAdapterPatterns(({ ids }) => ids?.[kind])})`, "g");

/**
 * The prefixes of conversation ids of the form `PREFIX:CHAT:USER`, as in Slack and Telegram. The chat and user ids may
 * have no distinctive format, so they are found by this prefix.
 */
const ADAPTER_ID_PREFIXES = ADAPTERS.map(({ idPrefix }) => idPrefix).filter((prefix) => prefix.endsWith(":"));

/** Patterns for chat and user ids. Group 1 is the text before the id, and group 2 is the id. */
export const ID_PATTERNS: [kind: string, pattern: RegExp][] = [
  ["chat", adapterIdPattern("chat")],
  ["user", adapterIdPattern("user")],
  [
    "chat",
    new RegExp(String.raw`(\b(?:chat=|chat_id=|channel_id=|${ADAPTER_ID_PREFIXES.join("|")}))(?!chat-)([\w-]+)`, "g"),
  ],
  ["user", /(\b(?:sender|sender_id|user_id|open_id)=)(?!user-)([\w-]+)/g],
];

const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Returns the name as given and with its first letter capitalised, as it would appear at the start of a sentence. */
const withCapitalisedVariant = (name: string): string[] =>
  name ? uniq([name, name.charAt(0).toUpperCase() + name.slice(1)]) : [];

/**
 * Builds a regex that matches each name as a whole word, and each id at the end of a word. It prefers longer matches.
 */
export function patternForNames(names: string[], ids: string[] = []): RegExp {
  const words = new Set(names.flatMap(withCapitalisedVariant));
  const patterns = uniq([...words, ...ids])
    .sort((a, b) => b.length - a.length)
    .map((text) => {
      const before = words.has(text) && /^\w/.test(text) ? "(?<![A-Za-z0-9])" : "";
      return before + escapeRegExp(text) + (/\w$/.test(text) ? "(?![A-Za-z0-9])" : "");
    });
  return new RegExp(patterns.join("|") || "(?!)", "g");
}

export function withAliases(incident: Incident): Incident {
  const key = redactionKey();
  const alias = (kind: string, id: string): string => createPersonalDataAlias(key, kind, id);
  const { kind, evidence } = incident;
  const folders =
    kind === "hermit" ? [evidence.home, evidence.copiedFrom] : [evidence.folders.config, evidence.folders.state];
  const named = new Map<string, string>();
  for (const conversation of kind === "hermit" ? evidence.chats.slice(0, 500) : []) {
    const [platform, chat, user] = conversation.split(":");
    if (!ADAPTER_ID_PREFIXES.includes(`${platform}:`)) continue;
    if (chat) named.set(chat, alias("chat", chat));
    if (user) named.set(user, alias("user", user));
  }
  for (const folder of folders.filter(isPresent)) {
    for (const spelling of [folder, quote([folder])]) named.set(spelling, `/${alias("folder", folder)}`);
  }
  const ids = [...named.keys()].filter(({ length }) => length > 3 && length < 1000);
  // Replace each name that the operator gave to a chat with that chat's alias, even if the name is one character long.
  const chatNames = kind === "hermit" ? evidence.chatNames.slice(0, 500) : [];
  const given = chatNames.flatMap(({ id, name }) =>
    phraseTextsInAllLanguages(name).map((text) => ({ id, name: text })),
  );
  for (const { id, name } of given)
    for (const spelling of withCapitalisedVariant(name)) named.set(spelling, alias("chat", id));
  const anyName = patternForNames(
    given.map(({ name }) => name),
    ids,
  );
  return mapTexts(incident, (text) =>
    ID_PATTERNS.reduce(
      (aliased, [idKind, pattern]) =>
        aliased.replace(pattern, (_, before: string, id: string) => before + alias(idKind, id)),
      text.replace(anyName, (name) => named.get(name) ?? name),
    ),
  );
}

/**
 * Hides personal data in `incident`. `whole` is the same incident before anything was withheld, and is used to
 * recognise numbers that a log line truncated.
 */
export function withoutPersonalData(incident: Incident, whole: Incident): Incident {
  const hide = createPersonalDataHider(
    redactionKey(),
    listTexts(whole).map(({ text }) => text),
  );
  const copy = mapTexts(incident, hide);
  // Collie's evidence also stores each segment of a socket's path as a `name`, which could be a user name. Derive each
  // `name` again from the masked path.
  for (const part of copy.kind === "collie" ? copy.evidence.agents.flatMap(({ path }) => path) : []) {
    part.name = part.path.split("/").at(-1) || "/";
  }
  return copy;
}
