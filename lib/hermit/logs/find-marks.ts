// Finds the lines of a log that mean something, and ties each traceback to the line above it.
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { ADAPTERS } from "../adapters";
import type { Adapter } from "../adapters/adapter";
import type { LogLine } from "./marks";
import { isError, type LogMark, type MarkKind } from "./marks";
import { CONNECTING_SERVER, HARMLESS, HERMIT_LINES, looksLikeError, STRUCTURED } from "./patterns";
import { reasonIn, tracebackAt, tracebackBeneath } from "./tracebacks";

/** The first match wins. The adapters come first, because a `received` line quotes a user, who may type any marker. */
const KINDS = [...ADAPTERS, undefined].flatMap((adapter) =>
  Object.entries(adapter?.logLines ?? HERMIT_LINES).map(([kind, pattern]) => ({
    kind: kind as MarkKind,
    pattern,
    adapter,
  })),
);
const ANY_CHAT = new RegExp(String.raw`\b(?:${ADAPTERS.map(({ idPrefix }) => idPrefix).join("|")})[\w-]+`);
/** The line that ends a task's run is followed at once by the sending of its answer. */
const RUN_TO_SEND = 2 * SECOND;

interface Match {
  kind: MarkKind;
  groups: Record<string, string | undefined>;
  adapter?: Adapter;
}

function match(text: string): Match | null {
  for (const { kind, pattern, adapter } of KINDS) {
    const found = pattern.exec(text);
    if (found) return { kind, groups: found.groups ?? {}, adapter };
  }
  return null;
}

const isHarmless = (text: string): boolean =>
  HARMLESS.test(text) || ADAPTERS.some(({ harmless }) => harmless?.test(text));

/**
 * A refused token raises in whichever call needs one, most often in the timer that sends answers. Hermit starts a new
 * timer each time, so no thread is lost. Every chat is concerned, whichever the line names.
 */
function tokenRefusal({ kind, id, cause }: LogMark): Partial<LogMark> | undefined {
  const isSending =
    kind === "error" || kind === "send-trouble" || (kind === "thread-died" && id?.startsWith("Thread-"));
  const refusal = isSending && cause && ADAPTERS.map(({ tokenRefused }) => tokenRefused?.exec(cause)).find(Boolean);
  return refusal ? { kind: "send-failed", chat: null, ...refusal.groups } : undefined;
}

/** What the lines beneath a refused start say. */
function reasonsBeneath(kind: MarkKind, following: LogLine[]): string | undefined {
  const texts = following.map(({ text }) => text);
  if (kind === "usage-error") return texts.map((text) => /^(?:│|Error:) +(.*?)[ │]*$/.exec(text)?.[1]).find(Boolean);
  const end = texts.findIndex((text) => !/^\s*- /.test(text));
  return texts
    .slice(0, end === -1 ? undefined : end)
    .map((text) => text.replace(/^\s*- /, ""))
    .join(" ");
}

/** How many further lines belong to a received message. Its 80 characters may hold line breaks. */
function messageLines(lines: LogLine[], index: number): number {
  const own = lines.slice(index, index + 81);
  const last = own.findIndex(({ text }, n) => / images=\d+$/.test(text) || (n > 0 && text.startsWith("Received ")));
  return last > 0 && !own[last]?.text.startsWith("Received ") ? last : 0;
}

/** For each line, the latest time at which it can have been written. Lines give only a time of day, so this works back. */
function latestTimes(lines: LogLine[], modifiedAt: number): number[] {
  let latest = modifiedAt;
  const times = lines.toReversed().map(({ text }) => {
    const [, hours, minutes, seconds] = STRUCTURED.exec(text) ?? [];
    if (hours === undefined) return latest;
    const timeOfDay = Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND;
    // Threads write a moment out of order, which is no sign of another day.
    latest = Math.floor((latest + MINUTE - timeOfDay) / DAY) * DAY + timeOfDay;
    return latest;
  });
  return [...times.reverse(), modifiedAt].map((at) => at + SECOND);
}

const unquoted = (value: string | undefined): string | null => value?.replace(/^(["'])(.*)\1$/, "$2") || null;

export function findMarks(file: string, lines: LogLine[], modifiedAt = Date.now()): LogMark[] {
  const times = latestTimes(lines, modifiedAt);
  const newestDated = lines.findLastIndex(({ text }) => STRUCTURED.test(text));
  const markAt = (index: number, { kind, groups, adapter }: Match, cause: string | null): LogMark => {
    const line = lines[index] as LogLine;
    const { chat, sender = null, clock, detail } = groups;
    const prefix = adapter && !chat?.startsWith(adapter.idPrefix) ? adapter.idPrefix : "";
    const refusesStart = kind === "preflight-failed" || kind === "usage-error";
    // An error that no dated line follows may be another program's, with another clock.
    const mayBeForeign =
      (kind === "error" || kind === "tool-error" || kind === "background-failed") && index >= newestDated;
    const said = refusesStart ? reasonsBeneath(kind, lines.slice(index + 1, index + 200)) : detail;
    return {
      // With the line spread in, V8 reads these fields many times more slowly.
      offset: line.offset,
      number: line.number,
      text: line.text,
      kind,
      file,
      sender,
      cause,
      id: unquoted(groups.id),
      chat: chat ? prefix + chat : (ANY_CHAT.exec(line.text)?.[0] ?? null),
      detail:
        kind === "received"
          ? said || null
          : (reasonIn(lines[index + 1]) ?? unquoted(said?.replace(/ \[conn_id=.*/, "")) ?? cause),
      wallClock: Date.parse(`${clock?.replace(" ", "T")}Z`) || null,
      before: times[mayBeForeign ? index + 1 : index] as number,
    };
  };

  const marks: LogMark[] = [];
  let lastDated = -1;
  for (let index = 0; index < lines.length; index++) {
    const { text } = lines[index] as LogLine;
    const level = STRUCTURED.exec(text)?.[4];
    if (level) lastDated = index;
    const bare = tracebackAt(lines, index);
    if (!bare && (text === "" || text.startsWith("│") || level === "debug")) continue;
    const known = bare ? null : match(text);
    const mayHead = known ? isError(known) : level !== "info";
    const traceback = bare ?? (mayHead ? tracebackBeneath(lines, index) : null);
    const root = traceback?.root;
    const isUnknownError = !known && (traceback !== null || looksLikeError(text));
    if (!known && (!isUnknownError || isHarmless(text))) {
      index = (traceback?.end ?? index + 1) - 1;
      continue;
    }
    const found = known ?? { kind: bare ? "raised" : "error", groups: {} };
    const mark = markAt(bare && root ? root.index : index, found, root?.error ?? null);
    const frames = lines.slice(index, traceback?.end ?? index).map((line) => line.text);
    if (mark.kind === "handling-failed" && known?.adapter?.sendFrame?.test(frames.join("\n"))) {
      mark.kind = "send-failed";
      if (mark.chat && lines[lastDated]?.text.includes(`=${mark.chat}`))
        mark.before = Math.min(mark.before, (times[lastDated] as number) + RUN_TO_SEND);
    }
    if (mark.kind === "part-failed") mark.id ??= CONNECTING_SERVER.exec(frames.join("\n"))?.[1] ?? null;
    Object.assign(mark, tokenRefusal(mark));
    if (root && match(root.error)?.kind === "disk-full")
      marks.push(markAt(root.index, { kind: "disk-full", groups: {} }, null));
    marks.push(mark);
    if (traceback) index = traceback.end - 1;
    if (mark.kind === "received") index += messageLines(lines, index);
  }
  return marks;
}
