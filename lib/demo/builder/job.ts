import { SECOND } from "@/lib/base/durations";
import { parseCron } from "@/lib/hermit/schedules/cron";
import { type ChatOptions, feishuChatId } from "./conversation";
import type { SimulatedKernel } from "./kernel";
import type { ServeLogWriter } from "./serve-log";
import type { AnswerOptions, NewTaskOptions, TaskBuilder } from "./task";

/** Give exactly one of `cron`, `every` and `at` as the schedule. */
export interface JobOptions {
  /** A cron expression, in UTC. */
  cron?: string;
  every?: number;
  at?: number;
  prompt?: string;
  /** The chat that the job posts its results to, or null for no chat. A job added by command line has no chat. */
  chat?: string | null;
  /** Who creates the job: `cli` for the command `hermit schedule add`, or the chat in which a user asks for the job. */
  by?: "cli" | ChatOptions;
  /** The chat message in which a user asks the bot to create the job. `answer`, below, is the bot's reply. */
  request?: string;
  answer?: string;
}

type StartTask = (text: string, options: NewTaskOptions) => TaskBuilder;

/**
 * Simulates a scheduled job. Writes the job's ledger row and, for each run, a task, the posting of its result to a
 * chat, and a row in the job history.
 */
export class JobBuilder {
  readonly id: string;
  readonly chatId: string | null;

  constructor(
    private readonly kernel: SimulatedKernel,
    private readonly log: ServeLogWriter,
    private readonly ask: StartTask,
    readonly name: string,
    private readonly options: JobOptions,
  ) {
    const { cron, every, at, prompt = name, chat = "shop team", by = {} } = options;
    this.id = kernel.ids.next("", 12).slice(1);
    this.chatId = chat === null || by === "cli" ? null : feishuChatId(kernel, chat);
    const asked = by === "cli" ? null : ask(options.request ?? `Please schedule this: ${prompt}`, by).wait(2 * SECOND);
    kernel.ledger.insert("schedule_specs", {
      id: this.id,
      name,
      prompt,
      schedule_type: cron ? "cron" : every ? "interval" : "once",
      cron_expr: cron,
      once_at: at && at / SECOND,
      interval_seconds: every && every / SECOND,
      enabled: true,
      created_at: kernel.clock.seconds,
      next_run_at: this.nextRun(),
      feishu_chat_id: this.chatId,
    });
    asked
      ?.use("schedule_create", "scheduler_mutation", { name, prompt })
      .answer(options.answer ?? `Scheduled: ${name}.`);
  }

  /**
   * Starts a run of the job now, and returns its task. Calling `answer` or `fail` on the task posts the result; with
   * `delivery: "unknown"`, the post is not recorded.
   */
  fire(options: Pick<NewTaskOptions, "queued"> = {}): TaskBuilder {
    const { clock, ledger, generation } = this.kernel;
    const { prompt = this.name, at } = this.options;
    clock.wait(0);
    const startedAt = clock.seconds;
    this.log.structured("info", "scheduler_executing", { job_id: this.id, job_name: `'${this.name}'` });
    const next = at ? { enabled: false, next_run_at: null } : { next_run_at: this.nextRun() };
    ledger.update("schedule_specs", this.id, { last_run_at: startedAt, ...next });
    return this.ask(prompt, {
      ...options,
      channel: "scheduler",
      source: generation >= 5 ? this.id : undefined,
      post: (result, success, { delivery }) => this.record(startedAt, result, success, delivery),
    });
  }

  remove(): void {
    this.kernel.ledger.statement("DELETE FROM schedule_specs WHERE id = ?").run(this.id);
  }

  private nextRun(): number {
    const { cron, every = 0, at } = this.options;
    const { now } = this.kernel.clock;
    const next = cron ? parseCron(cron)?.(now) : at;
    return (next ?? now + every) / SECOND;
  }

  private record(startedAt: number, result: string, success: boolean, delivery: AnswerOptions["delivery"]): void {
    if (delivery === "unknown") return;
    const { clock, ledger, generation } = this.kernel;
    const error = "message.create returned no message_id";
    const refused = this.chatId !== null && (delivery === "refused" || delivery === "undelivered");
    clock.pass(200);
    if (refused) this.log.write("stderr", "send card failed: code=230002 msg=Bot/User can NOT be out of the chat.");
    if (refused && generation >= 7) {
      const about = { channel: "feishu", chat_id: `${this.chatId}`, error: `'${error}'`, job_id: this.id };
      this.log.structured("error", "feishu_proactive_delivery_failure", about);
    }
    ledger.insert("schedule_history", {
      job_id: this.id,
      job_name: this.name,
      started_at: startedAt,
      finished_at: clock.seconds,
      // Before schema 5, Hermit records a run as failed only if it raised an exception. So in those schemas a failed
      // task is written as a success.
      success: success || generation < 5,
      result_text: result,
      error: success || generation < 5 ? null : result,
      delivery_status: this.chatId && (refused ? "failure" : "success"),
      delivery_target: this.chatId,
      delivery_error: refused ? error : null,
    });
  }
}
