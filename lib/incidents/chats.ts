// Lists the chats, jobs and tasks in an incident, so that its owner can choose which to leave out when sharing. A
// choice is stored as a position in the evidence (a key), because masking can change an id.
import { groupBy, isPresent } from "@/lib/base/collections";
import { oneLine } from "@/lib/base/text";
import { toChatId } from "@/lib/hermit/markup";
import { toJobId } from "@/lib/hermit/schedules/job";
import type { Locale } from "@/lib/i18n/translator";
import type { FrozenLog, HermitEvidence, StoredTask } from "./format/incident";
import { phraseText } from "./format/phrase";
import { anchors, withOriginalIndexes } from "./rows";

export interface IncidentChatTask {
  key: string;
  id: string;
  request: string;
  askedAt: number;
  isLeftOut: boolean;
}

export interface IncidentChat {
  /** One key for each place where the incident mentions this chat, such as `chat-2`. Any key identifies the chat. */
  keys: string[];
  kind: "chat" | "job";
  /** The chat's or job's id. A group chat has a single id here, although Hermit has one conversation per member. */
  id: string;
  /** The job's name, or the name that the operator gave to the chat. */
  name: string | null;
  /** The start of the chat's newest message in the log. It helps the owner recognise a chat that has no task. */
  logged: string | null;
  isLeftOut: boolean;
  tasks: IncidentChatTask[];
}

/** Parses a "message received" log line. Returns null for any other line, or if masking has made it unparsable. */
export function parseReceivedLine({
  kind,
  text,
}: FrozenLog["lines"][number]): { chat: string; message: string } | null {
  const [, chat, message] = (kind === "received" && /\bchat=(\S+) .*?\btext=(.*?)(?: images=\d+)?$/.exec(text)) || [];
  return chat === undefined || message === undefined ? null : { chat, message };
}

interface ChatMention extends Pick<IncidentChat, "kind" | "id"> {
  key: string;
  task?: Omit<IncidentChatTask, "isLeftOut">;
  message?: string;
}

function findMentions({ tasks, jobs, chats, logs }: HermitEvidence): ChatMention[] {
  const jobByTask = new Map(jobs.flatMap(({ id, runs }) => runs.map(({ taskId }) => [taskId, id] as const)));
  const jobByConversation = new Map(
    tasks.map(({ exchange }) => [exchange.conversationId, jobByTask.get(exchange.taskId)]),
  );
  function owner(conversationId: string): Pick<IncidentChat, "kind" | "id"> {
    const job = toJobId(conversationId) ?? jobByConversation.get(conversationId);
    return job ? { kind: "job", id: job } : { kind: "chat", id: toChatId(conversationId) };
  }
  function ofTask([{ exchange }, place]: [StoredTask, number]): ChatMention {
    const { taskId: id, conversationId, request, askedAt } = exchange;
    const task = { key: anchors.task(place), id, request: oneLine(request.text, 80), askedAt };
    return { key: `${task.key}-chat`, ...owner(conversationId), task };
  }
  return [
    ...withOriginalIndexes(tasks).map(ofTask),
    ...withOriginalIndexes(jobs).map(([{ id }, place]): ChatMention => ({ key: anchors.job(place), kind: "job", id })),
    ...chats.map((id, index) => ({ key: `chat-${index + 1}`, ...owner(id) })),
    ...logs.flatMap(({ lines }, log) =>
      lines.flatMap((line): ChatMention | [] => {
        const received = parseReceivedLine(line);
        return received ? { key: anchors.line(log, line.offset), ...owner(received.chat), ...received } : [];
      }),
    ),
  ];
}

/** Lists the chats and jobs. `leftOut` holds the keys that the owner excluded. Excluding a chat excludes its tasks. */
export function listChats(evidence: HermitEvidence, leftOut: string[], locale: Locale = "en"): IncidentChat[] {
  const chosen = new Set(leftOut);
  const names = new Map(
    [...evidence.chatNames, ...evidence.jobs].map(({ id, name }) => [id, phraseText(name, locale)]),
  );
  return [...groupBy(findMentions(evidence), ({ id }) => id)].map(([id, mentions]) => {
    const keys = mentions.map(({ key }) => key);
    const isLeftOut = keys.some((key) => chosen.has(key));
    const tasks = mentions.map(({ task }) => task).filter(isPresent);
    return {
      keys,
      kind: mentions[0]?.kind ?? "chat",
      id,
      name: names.get(id) ?? null,
      logged: mentions.findLast(({ message }) => message)?.message ?? null,
      isLeftOut,
      tasks: tasks.map((task) => ({ ...task, isLeftOut: isLeftOut || chosen.has(task.key) })),
    };
  });
}
