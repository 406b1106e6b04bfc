import { type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { isPresent } from "@/lib/base/collections";
import { getLastRowBookmark, type RowBookmark } from "./changes";
import { type Ledger, memoizePerLedger } from "./open";
import { events, tasks } from "./tables";
import { type TaskRow, taskEventSubquery } from "./tasks";

const lastMatchingEventSeqSql = (condition: SQL, after = "after"): SQL<number | null> =>
  taskEventSubquery(sql`${events.seq}`, sql`${events.seq} > ${sql.placeholder(after)} and ${condition}`, "desc");
export const IS_TASK_END_EVENT = sql`${events.type} in ('task.completed', 'task.failed', 'task.cancelled', 'task.result_text_attached')`;
const NON_PROGRESS_EVENT_TYPES = [
  "task.note.appended",
  "task.reprioritized",
  "ingress.bound",
  "step_attempt.input_dirty",
  "step_attempt.updated",
];
/** Wraps a subquery so that it gives null for a completed task, which saves searching that task's events. */
const nullIfTaskCompletedSql = (seq: SQL): SQL<number | null> =>
  sql`case when ${tasks.status} <> 'completed' then ${seq} end`;

export const PAYLOAD_HAS_ANSWER_SQL = sql`instr(${events.payload}, '"result_text"')`;
const wasRequeuedSql = taskEventSubquery(
  sql`instr(${events.payload}, '"recovered_after_interrupt"')`,
  sql`${events.type} = 'step_attempt.updated'`,
  "desc",
);
const firstAnswerSeqSql = taskEventSubquery(
  sql`${events.seq}`,
  sql`${events.type} = 'task.completed' and ${PAYLOAD_HAS_ANSWER_SQL}`,
  "asc",
);

/** The sequence numbers of a task's milestones: the few events that determine the task's current state. */
export type TaskMilestoneSeqs = {
  last: number | null;
  /**
   * The last event that shows the task making progress. Events caused by a follow-up message do not count, since a
   * stuck task gets those too.
   */
  progress: number | null;
  end: number | null;
  /**
   * The event that holds the task's answer. This is normally the last end-of-task event with answer text, as a rollback
   * or tool call can write such an event without text. If a reload made the task finish twice, this is the first
   * answer, because only that one was sent.
   */
  answer: number | null;
  /** The later answer of a task that finished twice. */
  secondAnswer: number | null;
  /**
   * The last phase change or completion event. If a phase change follows a completion, the task was not really
   * finished.
   */
  phaseChange: number | null;
  statusChange: number | null;
  attempt: number | null;
  approval: number | null;
  denial: number | null;
};

/**
 * A prepared query that finds the milestone events (answer, last progress and so on) of the tasks in `ids`. The fields
 * under `newest` search only the events after a given sequence number.
 */
const milestonesQuery = memoizePerLedger((db) =>
  db
    .select({
      id: tasks.id,
      first: taskEventSubquery<number | null>(sql`${events.seq}`, sql`1`, "asc"),
      sentAnswer: sql<number | null>`case when ${wasRequeuedSql} then ${firstAnswerSeqSql} end`,
      newest: {
        last: lastMatchingEventSeqSql(sql`1`),
        progress: nullIfTaskCompletedSql(
          lastMatchingEventSeqSql(sql`${events.type} not in ${NON_PROGRESS_EVENT_TYPES}`),
        ),
        end: lastMatchingEventSeqSql(IS_TASK_END_EVENT),
        answer: lastMatchingEventSeqSql(sql`${IS_TASK_END_EVENT} and ${PAYLOAD_HAS_ANSWER_SQL}`),
        phaseChange: lastMatchingEventSeqSql(sql`${events.type} in ('step_attempt.phase_changed', 'task.completed')`),
        statusChange: nullIfTaskCompletedSql(
          lastMatchingEventSeqSql(sql`${events.type} = 'task.' || "tasks"."status"`, "statusAfter"),
        ),
        attempt: nullIfTaskCompletedSql(
          lastMatchingEventSeqSql(
            sql`${events.type} in ('step_attempt.started', 'step_attempt.updated', 'step_attempt.claimed')`,
          ),
        ),
        approval: nullIfTaskCompletedSql(
          lastMatchingEventSeqSql(sql`${events.type} in ('approval.requested', 'approval.granted', 'approval.denied')`),
        ),
        denial: nullIfTaskCompletedSql(lastMatchingEventSeqSql(sql`${events.type} = 'policy.denied'`)),
      },
    })
    .from(tasks)
    .where(sql`${tasks.id} in (select value from json_each(${sql.placeholder("ids")}))`)
    .prepare(),
);

/** Milestones are cached for tasks whose events span at least this many sequence numbers. */
const MIN_SEQ_SPAN_TO_CACHE = 2000;

/**
 * For tasks with many events, caches the milestone events found so far and how far the search got, so that the next
 * search covers only newer events. Otherwise each milestone that a task lacks would cost a scan of all its events.
 */
const milestoneCache = new LRUCache<
  string,
  { upTo: RowBookmark; status: string; newest: Omit<TaskMilestoneSeqs, "secondAnswer"> }
>({
  max: 500,
});

/** The key includes whether the task is completed, because fewer milestones are searched for in a completed task. */
const milestoneCacheKey = ({ home }: Ledger, { id, status }: TaskRow): string =>
  `${id} ${status === "completed"} ${home.path}`;

const queryMilestones = (ledger: Ledger, rows: TaskRow[], after = -Infinity, statusAfter = after) =>
  milestonesQuery(ledger).all({ ids: JSON.stringify(rows.map(({ id }) => id)), after, statusAfter });

/** Updates a task's cached milestones from its newer events. Null if there is no valid cache entry. */
function refreshCachedMilestones(ledger: Ledger, task: TaskRow): ReturnType<typeof queryMilestones>[number] | null {
  const kept = milestoneCache.get(milestoneCacheKey(ledger, task));
  if (!kept || getLastRowBookmark(ledger, "events", kept.upTo.row).id !== kept.upTo.id) return null;
  const sameStatus = kept.status === task.status;
  const [found] = queryMilestones(ledger, [task], kept.upTo.row, sameStatus ? kept.upTo.row : -Infinity);
  if (!found) return null;
  const gained = Object.fromEntries(Object.entries(found.newest).filter(([, seq]) => seq !== null));
  return { ...found, newest: { ...kept.newest, ...(!sameStatus && { statusChange: null }), ...gained } };
}

/** Returns, by task id, the sequence numbers of the few events that determine each task's current state. */
export function getTaskMilestoneSeqs(ledger: Ledger, rows: TaskRow[]): Map<string, TaskMilestoneSeqs> {
  const onwards = rows.map((task) => refreshCachedMilestones(ledger, task));
  const whole = queryMilestones(
    ledger,
    rows.filter((_, n) => !onwards[n]),
  );
  const byId = new Map(rows.map((task) => [task.id, task]));
  const milestones = new Map<string, TaskMilestoneSeqs>();
  for (const { id, first, sentAnswer, newest } of [...onwards.filter(isPresent), ...whole]) {
    const task = byId.get(id) as TaskRow;
    if (first !== null && newest.last !== null && newest.last - first >= MIN_SEQ_SPAN_TO_CACHE) {
      milestoneCache.set(milestoneCacheKey(ledger, task), {
        upTo: getLastRowBookmark(ledger, "events", newest.last),
        status: task.status,
        newest,
      });
    }
    const answer = sentAnswer ?? newest.answer;
    milestones.set(id, { ...newest, answer, secondAnswer: answer === newest.answer ? null : newest.answer });
  }
  return milestones;
}
