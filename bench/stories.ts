// The stories of the homes that the benchmark measures. Each leaves serve's status saying that it runs.
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { sha256 } from "@/lib/demo/builder/hashes";
import type { HomeBuilder } from "@/lib/demo/builder/home";
import type { TaskBuilder } from "@/lib/demo/builder/task";

const PER_COMMIT = 200;
const EVENTS_PER_TASK = 72;
const TASKS_PER_CHAT = 160;

/** Tells `story` so many times, in transactions of a size that SQLite writes quickly. */
function repeat(home: HomeBuilder, count: number, story: (n: number) => unknown): void {
  for (let from = 0; from < count; from += PER_COMMIT) {
    home.batch(() => {
      for (let n = from; n < Math.min(count, from + PER_COMMIT); n++) story(n);
    });
  }
}

/** Hermit repeats an attempt's whole context in each update. The builder leaves that out, and it is most of a ledger. */
const CONTEXT = Object.fromEntries(Array.from({ length: 34 }, (_, n) => [`field_${n}`, sha256(String(n))]));

const withBookkeeping = (task: TaskBuilder): TaskBuilder =>
  task
    .event("step_attempt.updated", { status: "running", context: CONTEXT }, 23)
    .event("step_attempt.phase_changed", { phase: "planning", previous_phase: "planning" }, 24);

const DEEDS: ((task: TaskBuilder, n: number) => TaskBuilder)[] = [
  (task, n) => task.run(`grep A${n} data/shipments.csv`, { stdout: `A${n},shipped,杭州转运中心\n` }),
  (task, n) => task.run(`du -sh cache/${n}/*`, { stdout: `${n % 97}M\tcache/${n}/thumbnails\n`.repeat(8) }),
  (task, n) => task.write(`notes/${n}.md`, "Open\n", `Closed on day ${n}\n`),
  (task, n) => task.run(`rm -r cache/${n}`, { approval: "granted" }),
  (task, n) => task.read(`docs/${n % 20}.md`),
];

function smallTask(home: HomeBuilder, n: number): void {
  const request =
    n % 2 === 0 ? `请查一下订单 A${n} 的状态，然后清理缓存` : `Look into order A${n}, and clear its cache`;
  const task = withBookkeeping(home.ask(request, { chat: `chat ${Math.floor(n / TASKS_PER_CHAT)}` }));
  DEEDS[n % DEEDS.length]?.(task, n).answer(`订单 A${n} 已发货。The cache is clear.`, { delivery: "confirmed" });
}

/** Many small tasks. A restart before the last eight begins a new log, so homes of any size end alike. */
export function manyTasks(home: HomeBuilder, events: number): void {
  repeat(home.start(), Math.round(events / EVENTS_PER_TASK) - 8, (n) => smallTask(home.wait(45 * MINUTE), n + 8));
  repeat(home.stop().start(), 8, (n) => smallTask(home.wait(45 * MINUTE), n));
}

/** One small task, and then one that makes `calls` calls and has not ended. */
export function oneLongTask(home: HomeBuilder, calls: number, output: (n: number) => string): void {
  smallTask(home.start(), 0);
  const task = home.ask("Go through every order until the report adds up");
  repeat(home, calls, (n) => task.run(`grep A${n} data/orders.csv`, { stdout: output(n) }));
}

/** One Feishu chat. With `topics`, its row holds the adapter's note on every turn, as Hermit never prunes them. */
export function longChat(home: HomeBuilder, turns: number, topics: boolean): void {
  const noted: Record<string, object> = {};
  repeat(home.start(), turns, (n) => {
    // Noting each topic as it comes would rewrite all the others.
    const { id, conversationId } = home.ask(`What about order A${n}?`).answer("Shipped.", { delivery: "unknown" });
    noted[id] = {
      chat_id: conversationId,
      reply_to_message_id: `om_${sha256(id).slice(32)}`,
      completion_reply_sent: true,
    };
  });
  if (topics) home.tamper("UPDATE conversations SET metadata_json = ?", JSON.stringify({ feishu_task_topics: noted }));
  home.stop().start();
}

/** Daily jobs, with the chats spread over the days on which they run. */
export function manyJobs(home: HomeBuilder, sizes: { jobs: number; runs: number; chats: number }): void {
  const days = sizes.runs / sizes.jobs;
  const chatsADay = sizes.chats / days;
  home.start();
  const jobs = Array.from({ length: sizes.jobs }, (_, n) => home.schedule(`Check shop ${n}`, { every: DAY }));
  const first = home.now + HOUR;
  for (let day = 0; day < days; day++) {
    if (day === days - 1) home.stop().start();
    repeat(home, jobs.length, (n) => {
      home.at(first + day * DAY + n * 10 * SECOND);
      jobs[n]?.fire().answer(`Shop ${n} is in order.`);
    });
    repeat(home, chatsADay, (n) => home.ask("Is my order on its way?", { chat: `${day} ${n}` }).answer("It is."));
  }
}
