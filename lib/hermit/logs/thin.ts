// Bounds the marks of a long log. A flood of one kind of line must never push out a line of another kind.
import { groupBy } from "@/lib/base/collections";
import { isErrorMark, isStartMark, type LineMark } from "./marks";

export const MARK_RETENTION_LIMITS = {
  /** A log with no more marks than this keeps them all. */
  all: 2000,
  /** How many of the newest marks of each kind are retained. */
  newest: 200,
  messages: 1000,
  /** For each kind, how many of the newest groups are kept. Each keeps its first mark and its last `lastOfGroup`. */
  groups: 200,
  lastOfGroup: 3,
};

/**
 * Groups kinds of mark for thinning. Drops and reconnections share a family, so that both are kept equally far back.
 */
const markKindGroup = ({ kind }: LineMark): string =>
  kind.startsWith("socket-") || kind === "receiver-died" ? "socket" : kind;

/** What a mark is about. Ids that differ at each repeat, such as a message's or a timer thread's, are left out. */
function markSubjectKey({ chat, sender, id, text, cause }: LineMark): string {
  if (chat) return `${chat} ${sender}`;
  return id?.replace(/^Thread-.*/, "Thread") ?? `${text.slice(0, 200)} ${cause?.slice(0, 200)}`.replace(/\d\w*/g, "");
}

/** Gives each mark a group number. A group is one run's marks of the same kind about the same subject or outage. */
function assignGroupNumbers(marks: LineMark[]): number[] {
  const numbers = new Map<string, number>();
  let [run, connectionChanges, isDown] = [0, 0, false];
  return marks.map((mark) => {
    const ofSocket = markKindGroup(mark) === "socket";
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
 * Returns the indexes of the marks needed to interpret each retained error: the received messages before and after it,
 * and the refusal that precedes a failed post.
 */
function findContextMarks(marks: LineMark[], kept: Set<number>): number[] {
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
 * Reduces a long log's marks to a bounded number. A kept mark's `count` includes the dropped marks of its group before
 * it.
 */
export function thinMarks<Mark extends LineMark>(marks: Mark[]): Mark[] {
  if (marks.length <= MARK_RETENTION_LIMITS.all) return marks;
  const groupAt = assignGroupNumbers(marks);
  const kept = new Set<number>();
  for (const [family, indexes] of groupBy(marks.keys(), (index) => markKindGroup(marks[index] as Mark))) {
    const newestFirst = indexes.reverse();
    const groups = [...groupBy(newestFirst, (index) => groupAt[index]).values()].slice(0, MARK_RETENTION_LIMITS.groups);
    const newest = newestFirst.slice(
      0,
      family === "received" ? MARK_RETENTION_LIMITS.messages : MARK_RETENTION_LIMITS.newest,
    );
    const ends = groups.flatMap((group) => [...group.slice(0, MARK_RETENTION_LIMITS.lastOfGroup), ...group.slice(-1)]);
    for (const index of [...newest, ...ends]) kept.add(index);
  }
  for (const index of findContextMarks(marks, kept)) kept.add(index);

  const leftOut = new Map<number | undefined, number>();
  const thinned: Mark[] = [];
  for (const [index, mark] of marks.entries()) {
    const count = mark.count + (leftOut.get(groupAt[index]) ?? 0);
    if (kept.has(index)) thinned.push(count === mark.count ? mark : { ...mark, count });
    leftOut.set(groupAt[index], kept.has(index) ? 0 : count);
  }
  return thinned;
}
