// Limits how many marks of a long log stay in memory. Each kind of mark has its own limit, so that a flood of one kind
// never pushes out another kind.
import { groupBy } from "@/lib/base/collections";
import { isErrorMark, isStartMark, type LineMark } from "./marks";

export const MARK_RETENTION_LIMITS = {
  /** Marks are dropped only from a log that has more marks than this. */
  all: 2000,
  /** How many of the newest marks of each kind are retained. */
  newest: 200,
  messages: 1000,
  /**
   * How many groups of similar marks are retained for each kind, newest first. From each group, the first mark and the
   * last `lastOfGroup` marks are retained.
   */
  groups: 200,
  lastOfGroup: 3,
};

/**
 * Returns the category whose retention limit a mark counts against, which is usually its kind. Disconnections and
 * reconnections share one category, so that the retained marks of both cover the same period.
 */
const markRetentionCategory = ({ kind }: LineMark): string =>
  kind.startsWith("socket-") || kind === "receiver-died" ? "socket" : kind;

/**
 * Builds a key that is equal for marks about the same chat, id or error. The key omits ids that differ at each repeat,
 * such as a message id or a thread number.
 */
function markSubjectKey({ chat, sender, id, text, cause }: LineMark): string {
  if (chat) return `${chat} ${sender}`;
  return id?.replace(/^Thread-.*/, "Thread") ?? `${text.slice(0, 200)} ${cause?.slice(0, 200)}`.replace(/\d\w*/g, "");
}

/**
 * Returns a group number for each mark. Marks share a group if they have the same kind, come from the same run of
 * `hermit serve`, and concern the same subject or the same connection outage.
 */
function numberSimilarMarkGroups(marks: LineMark[]): number[] {
  const numbers = new Map<string, number>();
  let [run, connectionChanges, isDown] = [0, 0, false];
  return marks.map((mark) => {
    const ofSocket = markRetentionCategory(mark) === "socket";
    if (isStartMark(mark)) run++;
    if ((ofSocket || mark.kind === "received") && isErrorMark(mark) !== isDown) {
      isDown = !isDown;
      connectionChanges++;
    }
    const name = `${run} ${mark.kind} ${ofSocket ? `${connectionChanges} ${mark.detail === null}` : markSubjectKey(mark)}`;
    const number = numbers.get(name) ?? numbers.size;
    if (number === numbers.size) numbers.set(name, number);
    return number;
  });
}

/**
 * Returns the indexes of the extra marks that are needed to interpret the errors in `kept`. For each error, those are
 * the nearest received message on either side, and a `send-failed` mark directly before the error, if there is one.
 */
function findMarksAroundErrors(marks: LineMark[], kept: Set<number>): number[] {
  const context: number[] = [];
  let [message, followsError] = [-1, false];
  for (const [index, mark] of marks.entries()) {
    if (mark.kind === "received") {
      if (followsError) context.push(index);
      [message, followsError] = [index, false];
    } else if (kept.has(index) && isErrorMark(mark)) {
      context.push(message);
      if (mark.kind !== "send-failed" && marks[index - 1]?.kind === "send-failed") context.push(index - 1);
      followsError = true;
    }
  }
  return context;
}

/**
 * Drops marks from a long log until their number is within limits. When a mark is dropped, its `count` is added to the
 * next retained mark of the same group.
 */
export function pruneMarksToLimits<Mark extends LineMark>(marks: Mark[]): Mark[] {
  if (marks.length <= MARK_RETENTION_LIMITS.all) return marks;
  const groupAt = numberSimilarMarkGroups(marks);
  const kept = new Set<number>();
  for (const [family, indexes] of groupBy(marks.keys(), (index) => markRetentionCategory(marks[index] as Mark))) {
    const newestFirst = indexes.reverse();
    const groups = [...groupBy(newestFirst, (index) => groupAt[index]).values()].slice(0, MARK_RETENTION_LIMITS.groups);
    const newest = newestFirst.slice(
      0,
      family === "received" ? MARK_RETENTION_LIMITS.messages : MARK_RETENTION_LIMITS.newest,
    );
    const ends = groups.flatMap((group) => [...group.slice(0, MARK_RETENTION_LIMITS.lastOfGroup), ...group.slice(-1)]);
    for (const index of [...newest, ...ends]) kept.add(index);
  }
  for (const index of findMarksAroundErrors(marks, kept)) kept.add(index);

  const leftOut = new Map<number | undefined, number>();
  const thinned: Mark[] = [];
  for (const [index, mark] of marks.entries()) {
    const count = mark.count + (leftOut.get(groupAt[index]) ?? 0);
    if (kept.has(index)) thinned.push(count === mark.count ? mark : { ...mark, count });
    leftOut.set(groupAt[index], kept.has(index) ? 0 : count);
  }
  return thinned;
}
