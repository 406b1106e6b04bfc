// Works out how many model tokens were used in a period. Hermit stores only a running total per conversation, with no
// dates. So each increase in a total is assigned to the time of the tasks that could have caused it.
import { sumBy } from "es-toolkit";
import { groupBy } from "@/lib/base/collections";
import { adapterForConversation } from "@/lib/hermit/adapters";
import type { Ledger } from "@/lib/hermit/ledger/open";
import {
  type ConversationTokens,
  getActivityTimesAroundPeriod,
  getConversationTokens,
  getTaskTimeSpans,
  isSingleRunConversation,
  type TimeSpan,
  type TokenCount,
} from "@/lib/hermit/ledger/tokens";
import { toChatId } from "@/lib/hermit/markup";
import { isJobRunConversation } from "@/lib/hermit/schedules/job";
import { readTokenSamples } from "@/lib/store/token-samples";
import type { ConversationTokenUsage, PeriodTokenUsage, Range } from "./model";

const TOP_TOKEN_CONSUMERS_SHOWN = 5;
const TOKEN_KINDS = ["input", "output", "cacheRead", "cacheWrite"] as const;

const buildTokenCount = (value: (kind: keyof TokenCount) => number): TokenCount => ({
  input: value("input"),
  output: value("output"),
  cacheRead: value("cacheRead"),
  cacheWrite: value("cacheWrite"),
});
const sumTokenCounts = (counts: TokenCount[]): TokenCount =>
  buildTokenCount((kind) => sumBy(counts, (one) => one[kind]));
const inputPlusOutput = ({ input, output }: TokenCount): number => input + output;
const overlaps = (a: TimeSpan, b: TimeSpan): boolean => a.from <= b.to && b.from <= a.to;

/** Model tokens that a conversation used at some unknown moment within a time span. */
interface TokenIncrease extends TimeSpan {
  used: TokenCount;
}

/**
 * Lists the increases in a conversation's token totals. The console saves samples of the totals while it watches, and
 * each increase lies between two samples, or between the last sample and now. With no samples, the whole total is one
 * increase.
 */
function listTokenIncreases(ledger: Ledger, conversation: ConversationTokens, period: TimeSpan): TokenIncrease[] {
  const rises: TokenIncrease[] = [];
  let last = { ...buildTokenCount(() => 0), at: -Infinity };
  const samples = readTokenSamples(ledger.home, conversation.id, period);
  for (const next of [...samples, { ...conversation, since: 0, at: Infinity }]) {
    const before = last;
    // Skip a sample that would make a total go down. Totals only grow, so it comes from a ledger that was replaced.
    if (TOKEN_KINDS.some((kind) => next[kind] > conversation[kind] || next[kind] < before[kind])) continue;
    const from = rises.length === 0 ? -Infinity : Math.max(before.at, next.since);
    rises.push({ from, to: next.at, used: buildTokenCount((kind) => next[kind] - before[kind]) });
    last = next;
  }
  return rises;
}

type OverlapWithPeriod = "inside" | "across" | "outside";

function classifyTokenIncreaseOverlap(
  rise: TokenIncrease,
  activity: TimeSpan[],
  updatedAt: number,
  period: TimeSpan,
): OverlapWithPeriod {
  const causes = activity
    .filter((span) => overlaps(span, rise))
    .map(({ from, to }) => ({ from: Math.max(from, rise.from), to: Math.min(to, rise.to) }));
  // If no task was running when the token total rose, assume that the tokens were used when the rise was observed.
  const seenAt = Math.min(rise.to, updatedAt);
  const spans = causes.length > 0 ? causes : [{ from: seenAt, to: seenAt }];
  if (!spans.some((span) => overlaps(span, period))) return "outside";
  return spans.every(({ from, to }) => from >= period.from && to <= period.to) ? "inside" : "across";
}

function splitTokensByPeriodOverlap(
  ledger: Ledger,
  conversation: ConversationTokens,
  tasks: TimeSpan[],
  period: TimeSpan,
): [OverlapWithPeriod, TokenCount][] {
  const { id, createdAt, updatedAt } = conversation;
  // A job run or webhook call has a conversation to itself. Count all its tokens in the period in which it began, as
  // the report's other figures do.
  if (isSingleRunConversation(id))
    return [[tasks.some(({ from }) => from < period.from) ? "outside" : "inside", conversation]];
  const moments = [
    ...getActivityTimesAroundPeriod(ledger, id, period),
    ...(adapterForConversation(id)?.chargesApprover ? [createdAt, updatedAt] : []),
  ];
  const activity = [...tasks, ...moments.map((at) => ({ from: at, to: at }))];
  return listTokenIncreases(ledger, conversation, period).map((rise) => [
    classifyTokenIncreaseOverlap(rise, activity, updatedAt, period),
    rise.used,
  ]);
}

export const ZERO_TOKEN_USAGE: PeriodTokenUsage = {
  ...sumTokenCounts([]),
  unplaced: sumTokenCounts([]),
  chats: [],
  jobs: [],
};

export function readPeriodTokenUsage(
  ledger: Ledger,
  range: Range,
  label: (conversationId: string) => string,
): PeriodTokenUsage {
  // Extend the period to cover all of its last millisecond, because the ledger's times have fractions of a millisecond.
  const period = { from: range.from, to: range.to + 0.999 };
  const tasks = groupBy(getTaskTimeSpans(ledger, period), ({ conversationId }) => conversationId);
  const uses = getConversationTokens(ledger, [...tasks.keys()], period).flatMap((conversation) => {
    const { id } = conversation;
    // Each run of a job or webhook has its own conversation id, which ends in a dash and eight hex digits. Remove that
    // suffix, so that all runs of one job or webhook are added together.
    const owner = isSingleRunConversation(id)
      ? id.replace(/-[0-9a-f]{8}$/, "")
      : adapterForConversation(id)
        ? toChatId(id)
        : id;
    return splitTokensByPeriodOverlap(ledger, conversation, tasks.get(id) ?? [], period).map(([where, used]) => ({
      owner,
      where,
      used,
    }));
  });
  const total = (among: typeof uses, where: OverlapWithPeriod): TokenCount =>
    sumTokenCounts(among.filter((use) => use.where === where).map(({ used }) => used));
  const owners = [...groupBy(uses, ({ owner }) => owner)]
    .map(([id, own]) => ({ id, ...total(own, "inside") }))
    .filter((owner) => inputPlusOutput(owner) > 0)
    .sort((a, b) => inputPlusOutput(b) - inputPlusOutput(a));
  const largest = (ofJobs: boolean): ConversationTokenUsage[] =>
    owners
      .filter(({ id }) => isJobRunConversation(`${id}-`) === ofJobs)
      .slice(0, TOP_TOKEN_CONSUMERS_SHOWN)
      .map((owner) => ({ ...owner, name: label(owner.id) }));
  return { ...total(uses, "inside"), unplaced: total(uses, "across"), chats: largest(false), jobs: largest(true) };
}
