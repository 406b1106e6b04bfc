// Writes a Hermit home, with real files and a real ledger, from a chain of builder calls:
//
//   const home = createHome(folder).start();
//   home.ask("Clear the cache").run("rm -r cache", { approval: "granted" }).answer("Done");
//   home.kill();
//
// `stop`, `stopAdapter` and `crash` close the ledger, and `kill` leaves its WAL file behind. If none of them is called,
// the ledger stays open, as it does while Hermit runs.
import fs from "node:fs";
import path from "node:path";
import { SECOND } from "@/lib/base/durations";
import { DEFAULT_ADAPTER } from "@/lib/hermit/adapters";
import { type Home, homesFromFolders } from "@/lib/hermit/homes";
import { SimulatedClock, type SimulatedTime } from "./clock";
import { type Channel, type ChatOptions, ConversationWriter } from "./conversation";
import { IdGenerator } from "./hashes";
import { JobBuilder, type JobOptions } from "./job";
import { SimulatedKernel } from "./kernel";
import type { SupportedSchemaVersion } from "./schema";
import { type Launcher, writeFileAtSimulatedTime } from "./serve-log";
import { ServiceSimulator } from "./service";
import { type NewTaskOptions, TaskBuilder } from "./task";

type Adapter = Exclude<Channel, "cli" | "scheduler" | "webhook">;

export interface HomeOptions {
  generation?: SupportedSchemaVersion;
  /** The time at which the simulated clock starts. */
  at?: SimulatedTime;
  /** The zone of the machine that Hermit runs on. */
  zone?: string;
  launcher?: Launcher;
  /** The key that signs receipts, in the Hermit versions that support signing. */
  signingSecret?: string;
  /** Seeds the ids: the same seed and the same builder calls give the same ids. Defaults to the folder's path. */
  seed?: string;
}

export class HomeBuilder extends ServiceSimulator {
  declare readonly adapter: Adapter;

  get path(): string {
    return this.kernel.folder;
  }

  /** This home as the `Home` object that the functions in `lib/hermit` accept. */
  get home(): Home {
    return homesFromFolders([this.path])[0] as Home;
  }

  get now(): number {
    return this.kernel.clock.now;
  }

  /** Sets the simulated clock, so that the next builder call happens at `time`. */
  at(time: SimulatedTime): this {
    this.kernel.clock.set(time);
    return this;
  }

  wait(length: number): this {
    this.kernel.clock.wait(length);
    return this;
  }

  ask(text: string, options: NewTaskOptions = {}): TaskBuilder {
    const conversation = new ConversationWriter(this.kernel, options.channel ?? this.adapter, options);
    return new TaskBuilder(this.kernel, this.output, conversation, text, options);
  }

  /**
   * Creates a scheduled job. By default, this also simulates the chat in which a user asks the bot for the job. If
   * `options.by` is `cli`, the job is added from the command line instead.
   */
  schedule(name: string, options: JobOptions): JobBuilder {
    return new JobBuilder(this.kernel, this.output, (text, asked) => this.ask(text, asked), name, options);
  }

  /** Simulates a call to a webhook route, and returns the builder of the resulting task. */
  webhook(route: string, text: string): TaskBuilder {
    this.output.structured("info", "webhook_dispatch", { route });
    return this.ask(text, { channel: "webhook", source: route });
  }

  /** Simulates a Feishu message that Hermit logs as received but never writes to the ledger. */
  dropMessage(text: string, options: ChatOptions = {}): this {
    const conversation = new ConversationWriter(this.kernel, "feishu", options);
    this.output.write("stderr", conversation.logLine(conversation.message(text)));
    return this;
  }

  /** Returns a builder for another adapter's service in this home. Both builders share one ledger and one clock. */
  withAdapter(adapter: Adapter, launcher: Launcher = "launchd"): HomeBuilder {
    return new HomeBuilder(this.kernel, adapter, launcher);
  }

  /** Simulates the operator editing a file in the home, such as `config.toml`. */
  edit(file: string, text: string): this {
    this.kernel.clock.pass(10 * SECOND);
    writeFileAtSimulatedTime(path.join(this.path, file), text, this.kernel.clock);
    return this;
  }

  /** Runs `story` in one transaction, which is much quicker for many tasks. `story` must not stop the service. */
  batch(story: () => void): this {
    this.kernel.ledger.transaction(story);
    return this;
  }

  /** Runs SQL on the ledger without recording a matching event, to simulate tampering. */
  tamper(sql: string, ...values: unknown[]): this {
    this.kernel.ledger.statement(sql).run(...values);
    return this;
  }

  /** Closes the ledger and records nothing, as a command-line task does when it ends. */
  close(): this {
    this.kernel.ledger.close();
    return this;
  }
}

export function createHome(folder: string, options: HomeOptions = {}): HomeBuilder {
  const { generation = 7, at = "2026-03-12T13:00:00+08:00", zone = "Asia/Shanghai", launcher = "script" } = options;
  const resolved = path.resolve(folder);
  fs.mkdirSync(path.join(resolved, "logs"), { recursive: true });
  const ids = new IdGenerator(options.seed ?? resolved);
  const kernel = new SimulatedKernel(resolved, generation, new SimulatedClock(at, zone), ids, options.signingSecret);
  return new HomeBuilder(kernel, DEFAULT_ADAPTER, launcher);
}
