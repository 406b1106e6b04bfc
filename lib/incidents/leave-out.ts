// Removes the chats, jobs and tasks that the owner excluded from an incident's shared copy, with every mention of them.
// It also removes text that could have come from any chat: unrecognised log lines, memories, and related tasks'
// requests.
import { isPresent } from "@/lib/base/collections";
import { shortId } from "@/lib/base/ids";
import { toChatId } from "@/lib/hermit/markup";
import { KnownStringMatcher } from "@/lib/redaction/known";
import { replaceRanges } from "@/lib/redaction/spans";
import { patternForNames } from "./aliases";
import { type IncidentChat, listChats, parseReceivedLine } from "./chats";
import { applyTextRemover } from "./excerpts";
import { type HermitEvidence, type HermitIncident, mapQuotedValues, type StoredTask } from "./format/incident";
import type { TextRewriteFn } from "./format/parts";
import { phraseTextsInAllLanguages, type QuotedValue, WITHHELD_PLACEHOLDERS } from "./format/phrase";
import { createQuotedMessageFinder } from "./quotations";
import { anchors, withOriginalIndexes } from "./rows";
import { PROVIDER_ERROR_PREFIX, withoutUnrecognisedLogLines } from "./withhold";

const LEFT_OUT_TEXT = WITHHELD_PLACEHOLDERS.leftOut;
/** Matches a Hermit or Feishu id: a lowercase prefix, an underscore, and at least 12 hex digits. */
const HERMIT_OR_FEISHU_ID_PATTERN = /\b[a-z_]+_[0-9a-f]{12,}\b/g;
const WORD_OR_ID_PATTERN = /[\w-]+/g;

const findIds = (value: unknown): string[] => JSON.stringify(value).match(HERMIT_OR_FEISHU_ID_PATTERN) ?? [];
const splitConversationId = (conversationId: string): string[] => conversationId.replace(/^[a-z]+:/, "").split(":");
const collapseWhitespace = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Returns a function that tests whether a text equals one of `texts`, or is the start of one followed by "…". */
function createQuotationMatcher(texts: string[]): (text: string) => boolean {
  const known = new Set(texts.map(collapseWhitespace));
  return (text) => {
    const head = collapseWhitespace(text).replace(/…$/, "");
    return known.has(head) || (text.endsWith("…") && [...known].some((whole) => whole.startsWith(head)));
  };
}

const listCommands = (tasks: StoredTask[]): string[] =>
  tasks
    .flatMap(({ exchange, calls }) => [
      exchange.pendingApproval?.subject,
      ...calls.flatMap(({ action }) => [action.subject, action.command]),
    ])
    .filter(isPresent);

/** Lists the chat messages of these tasks (requests, follow-ups and answers), and any error that ended a task. */
const listMessages = (tasks: StoredTask[]): string[] =>
  tasks
    .flatMap(({ exchange: { request, followUps, answer, reason } }) => [
      ...[request, answer?.text, ...followUps.map(({ text }) => text)].map((part) => part?.text),
      reason,
    ])
    .filter(isPresent);

function removeTextFromOtherChats(task: StoredTask): StoredTask {
  const { background, exchange } = task;
  const items = background.context?.items.map((item) => ({ ...item, text: LEFT_OUT_TEXT, outcome: null })) ?? [];
  return {
    ...task,
    background: {
      ...background,
      context: background.context && { ...background.context, items },
      relatives: background.relatives.map((relative) => ({ ...relative, request: LEFT_OUT_TEXT })),
      log: background.log.filter(({ text }) => text.includes(exchange.taskId)),
    },
  };
}

interface ExcludedIdsAndNames {
  /** The ids that appear only in excluded chats, jobs and tasks. */
  ids: Set<string>;
  /** The names of the excluded chats and jobs, and the short forms of their ids. */
  names: string[];
  taskIds: Set<string>;
  /**
   * The chats from which nothing is excluded. Only these chats keep their "message received" log lines, because such a
   * line does not say which task it belongs to.
   */
  wholeChats: Set<string>;
}

function findExclusions(
  { tasks, logs, chats: conversations, chatNames }: HermitEvidence,
  chats: IncidentChat[],
): ExcludedIdsAndNames {
  const gone = chats.filter(({ isLeftOut }) => isLeftOut);
  const goneIds = new Set(gone.map(({ id }) => id));
  const taskIds = new Set(chats.flatMap((chat) => chat.tasks.flatMap(({ id, isLeftOut }) => (isLeftOut ? id : []))));
  const isWhole = (chat: IncidentChat): boolean => ![chat, ...chat.tasks].some(({ isLeftOut }) => isLeftOut);
  const wholeChats = new Set(chats.filter(isWhole).map(({ id }) => id));
  const mentions = [
    ...tasks.map((task) => ({
      stays: !taskIds.has(task.exchange.taskId),
      ids: [...findIds(task), ...splitConversationId(task.exchange.conversationId)],
    })),
    ...conversations.map((id) => ({ stays: wholeChats.has(toChatId(id)), ids: splitConversationId(id) })),
    ...logs.flatMap(({ lines }) =>
      lines
        .filter(({ kind }) => kind === "received")
        .map((line) => ({ stays: wholeChats.has(parseReceivedLine(line)?.chat ?? ""), ids: findIds(line) })),
    ),
    ...chats.map(({ id, isLeftOut }) => ({ stays: !isLeftOut, ids: splitConversationId(id) })),
  ];
  const staying = new Set(mentions.flatMap(({ stays, ids }) => (stays ? ids : [])));
  const ids = mentions.flatMap((mention) => mention.ids.filter((id) => !staying.has(id)));
  // The ids of excluded chats and tasks are always removed, even if a remaining task mentions them.
  const own = [...taskIds, ...[...goneIds].flatMap(splitConversationId)];
  const members = chatNames.filter(({ id }) => goneIds.has(toChatId(id)));
  return {
    ids: new Set([...ids, ...own, ...goneIds]),
    names: [
      ...gone.map(({ name }) => name),
      ...members.flatMap(({ name }) => phraseTextsInAllLanguages(name)),
      ...[...ids, ...goneIds].map(shortId),
    ].filter((name): name is string => !!name && !/^[a-z_]+_[0-9a-f]{12,}$/.test(name)),
    taskIds,
    wholeChats,
  };
}

/** Removes the rows and findings about excluded chats, jobs and tasks. The remaining rows keep their anchors. */
function removeExcludedRows(
  incident: HermitIncident,
  { ids, names, taskIds, wholeChats }: ExcludedIdsAndNames,
): HermitIncident {
  const { evidence } = incident;
  const mentions = (text: string): boolean => text.match(WORD_OR_ID_PATTERN)?.some((word) => ids.has(word)) ?? false;
  const goneRows = new Set<string | null>();
  function keep<T extends { place?: number }>(rows: T[], anchor: (place: number) => string, goes: (row: T) => boolean) {
    for (const [row, place] of withOriginalIndexes(rows)) if (goes(row)) goneRows.add(anchor(place));
    return withOriginalIndexes(rows).flatMap(([row, place]) => (goes(row) ? [] : { ...row, place }));
  }
  const tasks = keep(evidence.tasks, anchors.task, ({ exchange }) => taskIds.has(exchange.taskId));
  const jobs = keep(evidence.jobs, anchors.job, ({ id }) => ids.has(id)).map((job) => ({
    ...job,
    runs: job.runs.map((run) => (taskIds.has(run.taskId ?? "") ? { ...run, result: null, error: null } : run)),
  }));
  const logs = evidence.logs.map((log, index) => ({
    ...log,
    lines: log.lines.map((line) => {
      const goes =
        line.kind === "received" ? !wholeChats.has(parseReceivedLine(line)?.chat ?? "") : mentions(line.text);
      if (goes) goneRows.add(anchors.line(index, line.offset));
      return goes ? { ...line, kind: "other" as const } : line;
    }),
  }));

  type Statement = Pick<HermitEvidence["verdict"], "evidence">;
  const isGone = ({ label, row }: Statement["evidence"][number]): boolean =>
    goneRows.has(row) ||
    phraseTextsInAllLanguages(label).some(
      (text) => mentions(text) || text.split(" · ").some((name) => names.includes(name)),
    );
  const restsOnGone = ({ evidence: cited }: Statement): boolean => cited.length > 0 && cited.every(isGone);
  const lessCited = <T extends Statement>(one: T): T => ({ ...one, evidence: one.evidence.filter((c) => !isGone(c)) });
  const findings = keep(evidence.findings, anchors.finding, restsOnGone).map(lessCited);
  const isOwed = (item: HermitEvidence["attention"][number]): boolean =>
    ["chat", "job", "webhook"].includes(item.subject.kind) && (mentions(item.subject.id) || restsOnGone(item));
  const items = evidence.attention.filter((item) => !isOwed(item));
  const attention = items.map((item) => {
    const under = items.findIndex((cause) => cause === evidence.attention[item.under ?? -1]);
    return { ...lessCited(item), under: under === -1 ? null : under };
  });
  const { verdict, readings, problem } = evidence;
  const staying = new Set([...wholeChats, ...jobs.map(({ id }) => id)].filter((id) => !mentions(id)));
  return {
    ...incident,
    pins: incident.pins.filter((pin) => !goneRows.has(pin.replace(/-call-\d+$/, ""))),
    evidence: {
      ...evidence,
      ...{ tasks, jobs, logs, findings, attention },
      verdict: lessCited(verdict),
      readings: readings && { dead: lessCited(readings.dead), alive: lessCited(readings.alive) },
      problem: problem && { ...problem, affected: problem.affected.filter(({ id }) => staying.has(id)) },
      addedTasks: evidence.addedTasks.filter(({ index }) => !goneRows.has(anchors.task(index))),
      chats: evidence.chats.filter((id) => !mentions(id)),
      chatNames: evidence.chatNames.filter(({ id }) => !mentions(id)),
    },
  };
}

/** Removes the messages, commands, names and ids of excluded items from all the remaining text. */
function removeExcludedText(
  whole: HermitEvidence,
  rest: HermitIncident,
  { ids, names, taskIds }: ExcludedIdsAndNames,
): HermitIncident {
  const { tasks, jobs, logs } = rest.evidence;
  const goneTasks = whole.tasks.filter(({ exchange }) => taskIds.has(exchange.taskId));
  const results = (among: HermitEvidence["jobs"]): string[] =>
    among.flatMap(({ runs }) => runs.flatMap(({ result, error }) => [result, error].filter(isPresent)));
  const logged = (among: HermitEvidence["logs"]): string[] =>
    among.flatMap(({ lines }) => lines.flatMap((line) => parseReceivedLine(line)?.message ?? []));

  const keptMessages = [...listMessages(tasks), ...results(jobs), ...logged(logs)];
  const isKeptMessage = createQuotationMatcher(keptMessages);
  const isKeptCommand = createQuotationMatcher(listCommands(tasks));
  const goes = ({ kind, text }: QuotedValue): boolean =>
    (kind === "message" && !isKeptMessage(text)) || (kind === "command" && !isKeptCommand(text));
  const [goneQuotes, goneCommands]: [string[], string[]] = [[], []];
  const kept = mapQuotedValues(rest, (value) => {
    if (!goes(value)) return value;
    (value.kind === "message" ? goneQuotes : goneCommands).push(value.text);
    return { kind: value.kind, text: LEFT_OUT_TEXT };
  });
  // Do not remove a model provider's error if a task that stays in the incident had the same error, apart from ids.
  const withoutIds = (error: string): string => error.replace(/\w*\d\w*/g, "");
  const keptErrors = new Set(keptMessages.filter((text) => text.startsWith(PROVIDER_ERROR_PREFIX)).map(withoutIds));
  const messages = [
    ...listMessages(goneTasks),
    ...results(whole.jobs),
    ...logged(whole.logs).filter((start) => !isKeptMessage(`${start}…`)),
    ...goneQuotes,
  ]
    .filter((text) => !isKeptMessage(text) && !keptErrors.has(withoutIds(text)))
    .map((text) => text.replace(PROVIDER_ERROR_PREFIX, "").trim())
    .filter(Boolean);
  const [findMessages, isGoneMessage] = [createQuotedMessageFinder(messages), new Set(messages)];

  const commands = [...goneCommands, ...listCommands(goneTasks)].filter((text) => !isKeptCommand(text));
  const longCommands = new KnownStringMatcher();
  for (const command of commands) longCommands.add(collapseWhitespace(command));
  const anyName = patternForNames(names);
  const inKeptTasks = new Set(JSON.stringify(tasks).match(/"(?:[^"\\]|\\.)*"/g));

  const remove: TextRewriteFn = (text, role) => {
    if (role === "note") return text;
    if (role === "message" && isGoneMessage.has(text)) return LEFT_OUT_TEXT;
    const unquoted =
      role === "message" && isKeptMessage(text) ? text : replaceRanges(text, findMessages(text), () => LEFT_OUT_TEXT);
    // Leave names and commands alone in the text of a task that stays, because a short one may be an ordinary word.
    const isInTask = inKeptTasks.has(JSON.stringify(text));
    const unnamed = isInTask ? unquoted : longCommands.replace(unquoted.replace(anyName, LEFT_OUT_TEXT), LEFT_OUT_TEXT);
    return unnamed.replace(WORD_OR_ID_PATTERN, (word) => (ids.has(word) ? LEFT_OUT_TEXT : word));
  };
  return applyTextRemover(kept, remove);
}

export function removeExcludedChatsAndTasks(incident: HermitIncident, keys: string[]): HermitIncident {
  const leftOut = findExclusions(incident.evidence, listChats(incident.evidence, keys));
  const rows = removeExcludedRows(incident, leftOut);
  const tasks = rows.evidence.tasks.map(removeTextFromOtherChats);
  return removeExcludedText(
    incident.evidence,
    withoutUnrecognisedLogLines({ ...rows, evidence: { ...rows.evidence, tasks } }),
    leftOut,
  );
}
