import { type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { present } from "@/lib/base/collections";
import { type Anchor, getAnchor } from "./changes";
import { type Ledger, prepared } from "./open";
import { events, tasks } from "./tables";
import { type TaskRow, taskEventSubquery } from "./tasks";

const lastSeq = (condition: SQL, after = "after"): SQL<number | null> =>
  taskEventSubquery(sql`${events.seq}`, sql`${events.seq} > ${sql.placeholder(after)} and ${condition}`, "desc");
export const ENDS = sql`${events.type} in ('task.completed', 'task.failed', 'task.cancelled', 'task.result_text_attached')`;
const NOT_PROGRESS = [
  "task.note.appended",
  "task.reprioritized",
  "ingress.bound",
  "step_attempt.input_dirty",
  "step_attempt.updated",
];
/** Evaluates a subquery only for tasks that are not completed, which saves searching the others' events. */
const whileOpen = (seq: SQL): SQL<number | null> => sql`case when ${tasks.status} <> 'completed' then ${seq} end`;

export const HAS_ANSWER = sql`instr(${events.payload}, '"result_text"')`;
const wasRequeued = taskEventSubquery(
  sql`instr(${events.payload}, '"recovered_after_interrupt"')`,
  sql`${events.type} = 'step_attempt.updated'`,
  "desc",
);
const firstAnswer = taskEventSubquery(
  sql`${events.seq}`,
  sql`${events.type} = 'task.completed' and ${HAS_ANSWER}`,
  "asc",
);

/** The sequence numbers of the few events that say where a task stands. */
export type Milestones = {
  last: number | null;
  /** The last event of the task's own work. A message that is added to a stuck task writes events too. */
  progress: number | null;
  end: number | null;
  /**
   * The last ending event that contains the answer; a rollback or tool call writes endings without one. If a reload
   * made the task finish twice, this is the first answer, which is the one that was sent.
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

/** The milestones of some tasks among their events after a sequence number. */
const search = prepared((db) =>
  db
    .select({
      id: tasks.id,
      first: taskEventSubquery<number | null>(sql`${events.seq}`, sql`1`, "asc"),
      sentAnswer: sql<number | null>`case when ${wasRequeued} then ${firstAnswer} end`,
      newest: {
        last: lastSeq(sql`1`),
        progress: whileOpen(lastSeq(sql`${events.type} not in ${NOT_PROGRESS}`)),
        end: lastSeq(ENDS),
        answer: lastSeq(sql`${ENDS} and ${HAS_ANSWER}`),
        phaseChange: lastSeq(sql`${events.type} in ('step_attempt.phase_changed', 'task.completed')`),
        statusChange: whileOpen(lastSeq(sql`${events.type} = 'task.' || "tasks"."status"`, "statusAfter")),
        attempt: whileOpen(
          lastSeq(sql`${events.type} in ('step_attempt.started', 'step_attempt.updated', 'step_attempt.claimed')`),
        ),
        approval: whileOpen(
          lastSeq(sql`${events.type} in ('approval.requested', 'approval.granted', 'approval.denied')`),
        ),
        denial: whileOpen(lastSeq(sql`${events.type} = 'policy.denied'`)),
      },
    })
    .from(tasks)
    .where(sql`${tasks.id} in (select value from json_each(${sql.placeholder("ids")}))`)
    .prepare(),
);

/** Milestones are cached for tasks whose events span at least this many sequence numbers. */
const LONG = 2000;

/**
 * Caches long tasks' milestones with the last event searched, so that the next search covers only newer events. Without
 * it, each missing milestone costs a search of all the task's events.
 */
const searched = new LRUCache<string, { upTo: Anchor; status: string; newest: Omit<Milestones, "secondAnswer"> }>({
  max: 500,
});

/** The key includes whether the task is completed, because fewer milestones are searched for in a completed task. */
const cacheKey = ({ home }: Ledger, { id, status }: TaskRow): string => `${id} ${status === "completed"} ${home.path}`;

const searchAmong = (ledger: Ledger, rows: TaskRow[], after = -Infinity, statusAfter = after) =>
  search(ledger).all({ ids: JSON.stringify(rows.map(({ id }) => id)), after, statusAfter });

/** Updates a task's cached milestones from its newer events. Null if there is no valid cache entry. */
function searchOnwards(ledger: Ledger, task: TaskRow): ReturnType<typeof searchAmong>[number] | null {
  const kept = searched.get(cacheKey(ledger, task));
  if (!kept || getAnchor(ledger, "events", kept.upTo.row).id !== kept.upTo.id) return null;
  const sameStatus = kept.status === task.status;
  const [found] = searchAmong(ledger, [task], kept.upTo.row, sameStatus ? kept.upTo.row : -Infinity);
  if (!found) return null;
  const gained = Object.fromEntries(Object.entries(found.newest).filter(([, seq]) => seq !== null));
  return { ...found, newest: { ...kept.newest, ...(!sameStatus && { statusChange: null }), ...gained } };
}

/** The milestones of each task, by task id. */
export function getMilestones(ledger: Ledger, rows: TaskRow[]): Map<string, Milestones> {
  const onwards = rows.map((task) => searchOnwards(ledger, task));
  const whole = searchAmong(
    ledger,
    rows.filter((_, n) => !onwards[n]),
  );
  const byId = new Map(rows.map((task) => [task.id, task]));
  const milestones = new Map<string, Milestones>();
  for (const { id, first, sentAnswer, newest } of [...onwards.filter(present), ...whole]) {
    const task = byId.get(id) as TaskRow;
    if (first !== null && newest.last !== null && newest.last - first >= LONG) {
      searched.set(cacheKey(ledger, task), {
        upTo: getAnchor(ledger, "events", newest.last),
        status: task.status,
        newest,
      });
    }
    const answer = sentAnswer ?? newest.answer;
    milestones.set(id, { ...newest, answer, secondAnswer: answer === newest.answer ? null : newest.answer });
  }
  return milestones;
}
