// Finds the secrets in a task and records where each was exposed. For example, a key may be pasted in a chat message or
// printed by a tool, and later appear in a command or in the bot's answer.
import { createHmac } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import { isPresent, maxBy } from "@/lib/base/collections";
import { EXPOSURE_KINDS, type ExposureKind, type SecretExposure } from "@/lib/base/exposures";
import { oneLine } from "@/lib/base/text";
import { buildExchangeLogContext, type Exchange, readExchanges } from "@/lib/hermit/exchanges";
import { getNextBatchEndBookmark } from "@/lib/hermit/ledger/changes";
import { getConversations, type IncomingMessageRow } from "@/lib/hermit/ledger/conversations";
import { type Ledger, memoizePerLedger } from "@/lib/hermit/ledger/open";
import { getTaskPage } from "@/lib/hermit/ledger/tasks";
import { MASKED_SECRET_PLACEHOLDER } from "@/lib/hermit/logs/host-secrets";
import { groupMemberId, withoutMarkup } from "@/lib/hermit/markup";
import { findJobResultChatId } from "@/lib/hermit/schedules/delivery";
import { isJobRunConversation } from "@/lib/hermit/schedules/job";
import { findSecrets } from "@/lib/redaction/find";
import { KnownStringMatcher, listEscapedForms } from "@/lib/redaction/known";
import { replaceRanges, textAt } from "@/lib/redaction/spans";
import {
  findHighConfidenceSecrets,
  findSecretLikeWords,
  type HighConfidenceSecret,
  mayContainSecrets,
} from "@/lib/redaction/sure";
import type { CallInputAndOutputText } from "./texts";

/**
 * The maximum number of secrets traced in one task. If a task has more, the secrets in its chat messages and its answer
 * are traced first.
 */
const MAX_SECRETS_PER_TASK = 500;
const MAX_SOURCE_COMMAND_LENGTH = 100;
/**
 * The fewest leading characters of a secret that count as exposing it. A shorter prefix, such as `sk-proj-…`, only
 * tells which secret is meant.
 */
const MIN_EXPOSED_PREFIX_LENGTH = 12;
const PRINT_EXAMPLE_FILE_COMMAND_PATTERN =
  /^(?:cd \S+ && )?(?:cat|head|tail)(?: -n \d+| -\w+)* \S*\.(?:example|sample|template|dist)(?:\.\w+)?$/;

type ChatAudience = Pick<SecretExposure, "chat" | "inGroup">;

/** One of a task's texts, to be searched for secrets. `how` says how a secret that is found there was exposed. */
interface TextToScan {
  how: ExposureKind;
  text: string;
  at: number;
  /** Returns the chat in which this text is a message, and whether that chat is a group. */
  audience?: () => ChatAudience;
  actionId?: string;
  /** If the text is a tool call's output, the command that printed it. */
  printedBy?: string;
  /** The text is a web page or a template file, so keys in it are not treated as the operator's secrets. */
  isPublic?: boolean;
}

export interface TracedSecrets {
  exposures: SecretExposure[];
  /** Masks the secrets found, and anything else that looks like a secret, in a text from the same task. */
  mask(text: string): string;
}

/**
 * Returns the HMAC key that turns a secret into an id. The key joins the random ids of the ledger's first event and
 * first task. It therefore stays the same, and only someone who can already read the ledger's secrets can know it.
 */
const getSecretIdHmacKey = memoizePerLedger((_, ledger) =>
  (["events", "tasks"] as const).map((table) => getNextBatchEndBookmark(ledger, table, 0, 1).id).join(),
);

export const hashSecretToId = (ledger: Ledger, value: string): string =>
  createHmac("sha256", getSecretIdHmacKey(ledger)).update(value).digest("hex").slice(0, 12);

export function maskSecrets(text: string, known?: KnownStringMatcher): string {
  const spans = [...(mayContainSecrets(text) ? findSecrets(text) : []), ...(known?.find(text) ?? [])];
  return replaceRanges(text, spans, () => MASKED_SECRET_PLACEHOLDER);
}

const revealsSecret = (shown: string, value: string): boolean =>
  shown.length >= Math.min(value.length, Math.max(MIN_EXPOSED_PREFIX_LENGTH, value.length / 2));

/**
 * Finds the secrets in the texts in `places`, which must be in time order, and returns the most serious exposure of
 * each. `carried` lists secrets from an earlier task, which are searched for too.
 */
function traceSecretsInTexts(
  ledger: Ledger,
  places: TextToScan[],
  owner: Pick<SecretExposure, "taskId" | "chat">,
  carried: HighConfidenceSecret[] = [],
): TracedSecrets {
  const names = new Map<string, string | null>();
  // A key that first appeared in a web page or a template file is only an example. Ignore it in every text, even where
  // the bot repeats it.
  const isExample = ({ value }: HighConfidenceSecret): boolean =>
    !!places.find(({ text }) => text.includes(value))?.isPublic;
  const hasExamples = places.some(({ isPublic }) => isPublic);
  const named = places.map(({ isPublic, text, printedBy }) =>
    isPublic ? [] : findHighConfidenceSecrets(text, printedBy).filter((secret) => !hasExamples || !isExample(secret)),
  );
  const inChatFirst = [...named.filter((_, n) => places[n]?.audience), carried, ...named].flat();
  for (const { value } of inChatFirst) if (names.size < MAX_SECRETS_PER_TASK) names.set(value, null);
  if (names.size === 0) return { exposures: [], mask: maskSecrets };
  // A secret can appear under several names, so keep the first. That is usually the name of a setting, such as
  // `API_KEY`, whereas later names tend to be HTTP headers.
  for (const { value, name } of [carried, ...named].flat()) if (names.get(value) === null) names.set(value, name);

  const known = new KnownStringMatcher();
  const values = new Map(
    [...names.keys()].flatMap((value) => listEscapedForms(value).map((one) => [one, value] as const)),
  );
  for (const spelling of values.keys()) known.add(spelling);
  const mask = (text: string): string => maskSecrets(text, known);
  const findValue = (shown: string): string[] => {
    const value = values.get(known.complete(shown));
    return value && revealsSecret(shown, value) ? [value] : [];
  };
  const held = places.map(({ text }) => new Set(known.find(text).flatMap((range) => findValue(textAt(text, range)))));

  const exposures = [...names].flatMap(([value, name]): SecretExposure | [] => {
    const own = places.filter((_, n) => held[n]?.has(value) || named[n]?.some((one) => one.value === value));
    const furthest = maxBy(own, ({ how }) => EXPOSURE_KINDS.indexOf(how));
    if (!furthest) return [];
    const audience = own.map((place) => place.audience?.()).filter(isPresent);
    const source = own.find(({ printedBy }) => printedBy)?.printedBy;
    return {
      ...owner,
      ...(audience.find(({ inGroup }) => inGroup) ?? audience.at(-1) ?? { inGroup: false }),
      secretId: hashSecretToId(ledger, value),
      name: name && mask(name),
      how: furthest.how,
      at: Math.floor(furthest.at),
      actionId: (own.find(({ how }) => how === "sent") ?? own.find(({ actionId }) => actionId))?.actionId ?? null,
      source: source ? oneLine(mask(source), MAX_SOURCE_COMMAND_LENGTH) : null,
    };
  });
  return { exposures, mask };
}

function listCallTextsToScan({ action, input, output }: CallInputAndOutputText): TextToScan[] {
  const { id: actionId, at, endedAt, tool, outcome, effects } = action;
  const canSend = outcome !== "not-run" && effects.some((effect) => effect === "network" || effect === "unknown");
  // A secret in the input of a call that may use the network counts as "sent". Calls to a sub-agent (`delegate_…`) are
  // the exception, because the secret only goes to the model that has already read it.
  const how = canSend && !tool.startsWith("delegate_") ? "sent" : "read";
  const printed = stripVTControlCharacters(output.text);
  return [
    { how, text: input.text, at, actionId },
    {
      how: "read",
      text: printed,
      at: endedAt ?? at,
      actionId,
      printedBy: input.text,
      isPublic: /^web_/.test(tool) || PRINT_EXAMPLE_FILE_COMMAND_PATTERN.test(input.text),
    },
  ];
}

const toChatAudience = (chat: string): ChatAudience => ({ chat, inGroup: groupMemberId(chat) !== null });

/**
 * Finds the chat that received a task's answer, and whether that chat is a group. If a scheduled job posted the answer
 * to a chat that has no conversation in the ledger, the chat is assumed to be a group.
 */
function findAnswerAudience(ledger: Ledger, exchange: Exchange): ChatAudience {
  const posted = isJobRunConversation(exchange.conversationId) && findJobResultChatId(ledger, exchange);
  if (!posted) return toChatAudience(exchange.conversationId);
  return { chat: posted, inGroup: getConversations(ledger, [posted]).length === 0 };
}

function getAnswerTextToScan(ledger: Ledger, exchange: Exchange): TextToScan | null {
  const { answer } = exchange;
  if (!answer?.text) return null;
  const [{ at, delivery }, { text }] = [answer, answer.text];
  // A secret in an answer whose delivery failed never reached the chat, so it counts only as "read". An answer that has
  // not been sent yet still counts as "answered", because the adapter may send it later.
  const isLost = delivery.state === "undelivered" && delivery.basis !== "not-sent";
  return isLost
    ? { how: "read", text, at }
    : { how: "answered", text, at, audience: () => findAnswerAudience(ledger, exchange) };
}

/**
 * Finds secrets that appear both in the chat's previous task (its request or answer) and in a tool call of this task
 * that may use the network. Hermit shows the model the previous request and answer, so a command can use a secret that
 * appears nowhere else in this task.
 */
function findSecretsFromPreviousTask(
  ledger: Ledger,
  { conversationId, row }: Exchange,
  places: TextToScan[],
): HighConfidenceSecret[] {
  const sent = places.filter(({ how }) => how === "sent").map(({ text }) => text);
  if (!sent.some((text) => findSecretLikeWords(text).length > 0)) return [];
  const { rows } = getTaskPage(ledger, { conversationId, askedFor: true, before: row }, 1);
  return readExchanges(ledger, rows, buildExchangeLogContext(Date.now()))
    .flatMap(({ request, answer }) => findHighConfidenceSecrets(`${request.text}\n${answer?.text?.text ?? ""}`))
    .filter(({ value }) => sent.some((text) => text.includes(value)));
}

export function traceSecrets(ledger: Ledger, exchange: Exchange, calls: CallInputAndOutputText[]): TracedSecrets {
  const { taskId, conversationId: chat, askedAt, request, followUps } = exchange;
  const messages = [{ at: askedAt, text: request }, ...followUps].map(
    ({ at, text }): TextToScan => ({ how: "pasted", text: text.text, at, audience: () => toChatAudience(chat) }),
  );
  const places = [...messages, ...calls.flatMap(listCallTextsToScan), getAnswerTextToScan(ledger, exchange)].filter(
    isPresent,
  );
  return traceSecretsInTexts(ledger, places, { taskId, chat }, findSecretsFromPreviousTask(ledger, exchange, places));
}

/** Finds the secrets in a chat message that started no task. */
export function traceSecretsInMessage(
  ledger: Ledger,
  { conversationId: chat, text, at }: IncomingMessageRow,
): SecretExposure[] {
  const place: TextToScan = { how: "pasted", text: withoutMarkup(text), at, audience: () => toChatAudience(chat) };
  return traceSecretsInTexts(ledger, [place], { taskId: null, chat }).exposures;
}
