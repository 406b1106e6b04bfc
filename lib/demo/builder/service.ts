import fs from "node:fs";
import path from "node:path";
import { SECOND } from "@/lib/base/durations";
import type { JsonObject } from "@/lib/base/json";
import { lifecycleFiles } from "@/lib/hermit/layout";
import type { SimulatedKernel } from "./kernel";
import { writeStartupContextArtifact } from "./memory";
import { type Launcher, ServeLogWriter, writeFileAtSimulatedTime } from "./serve-log";
import { buildCrashRecordFields } from "./traceback";

const SOCKET_URL = "wss://gateway.feishu.example/ws/v2?device_id=7400000001";
const PREFLIGHT_HEADING = "Hermit pre-start environment check";

export interface StartOptions {
  /** The default is a PID that no process can hold. */
  pid?: number;
  /**
   * The phase at which the simulated start stops. If omitted, the start completes and connects to the chat platform.
   */
  until?: "starting" | "running";
  /** The settings that this start and later ones write to the log. By default none are logged. */
  settings?: LoggedSettings;
}

interface LoggedSettings {
  model?: string;
  plugins?: string[];
  mcpServers?: string[];
  /** If true, the memory plugin is enabled, and records the stored user preferences at each start. */
  memory?: boolean;
}

/** Writes the status, exit history, PID file and log of one adapter's `hermit serve`. */
export class ServiceSimulator {
  /** The PID of the latest start. */
  pid = 0;
  protected readonly output: ServeLogWriter;
  private startedAt: string | null = null;
  private settings: LoggedSettings = {};

  constructor(
    protected readonly kernel: SimulatedKernel,
    readonly adapter: string,
    launcher: Launcher,
  ) {
    this.output = new ServeLogWriter(kernel, adapter, launcher);
  }

  start({ pid = this.kernel.ids.pid(), until, settings }: StartOptions = {}): this {
    this.settings = { ...this.settings, ...settings };
    const { clock, generation } = this.kernel;
    this.launch();
    if (generation >= 7 && fs.existsSync(this.file("pid"))) {
      const stale = fs.readFileSync(this.file("pid"), "utf8");
      this.log(`Found stale PID file for '${this.adapter}' (PID ${stale}). Removing it.`);
    }
    const { model } = this.settings;
    const banner = model ? ["  [OK] Provider: claude (default)", `  [OK] Model: ${model} (default)`] : [];
    this.log(PREFLIGHT_HEADING, "  [OK] Model credentials", ...banner, "  [OK] Chat credentials", "");
    this.pid = pid;
    this.startedAt = null;
    writeFileAtSimulatedTime(this.file("pid"), String(pid), clock);
    this.record("starting", "startup", "Loading the adapter.");
    if (until === "starting") return this;
    this.run("startup");
    return until ? this : this.connect();
  }

  /** Simulates a start that fails Hermit's pre-start checks. Such a start writes only to the log. */
  refuseStart(reason = "The Feishu app secret is not set."): this {
    this.launch();
    return this.log(
      PREFLIGHT_HEADING,
      "  [MISSING] Chat credentials",
      "",
      "Pre-start checks failed:",
      `  - ${reason}`,
      "",
    );
  }

  connect(): this {
    this.kernel.clock.pass(400);
    if (this.adapter === "feishu") this.output.sdk("INFO", `connected to ${SOCKET_URL}`);
    return this;
  }

  dropSocket({ error = "no close frame received or sent", retries = 2 } = {}): this {
    this.kernel.clock.pass(5 * SECOND);
    this.output.sdk("ERROR", `receive message loop exit, err: ${error}`);
    this.output.sdk("INFO", `disconnected to ${SOCKET_URL}`);
    for (let retry = 1; retry <= retries; retry++) {
      this.kernel.clock.pass(30 * SECOND);
      this.output.sdk("INFO", `trying to reconnect for the ${retry}${["st", "nd", "rd"][retry - 1] ?? "th"} time`);
      this.output.sdk("ERROR", "connect failed, err: [Errno 101] Network is unreachable");
    }
    return this;
  }

  reload({ until }: { until?: "reloading" } = {}): this {
    this.kernel.clock.pass(5 * SECOND);
    this.output.write("stderr", "SIGHUP received");
    this.record("reloading", "signal", "Reloading after SIGHUP.", { signal: "SIGHUP" });
    this.log("Reloading Hermit...");
    if (until) return this;
    this.run(this.kernel.generation >= 10 ? "reload" : "startup");
    return this.connect();
  }

  stop(signal: "SIGTERM" | "SIGINT" = "SIGTERM"): this {
    this.kernel.clock.pass(5 * SECOND);
    this.output.write("stderr", `${signal} received`);
    if (this.adapter === "feishu") this.output.sdk("INFO", `disconnected to ${SOCKET_URL}`);
    // On a clean shutdown Hermit closes every conversation. With schema 0 that deletes the stored messages, so do the
    // same here.
    if (this.kernel.generation === 0) this.kernel.ledger.open().exec("DELETE FROM conversation_messages");
    return this.exit("stopped", "signal", `Stopped by ${signal}.`, { signal });
  }

  /**
   * Simulates an exit of `hermit serve` in which the chat adapter's main loop returned, with no signal or exception.
   */
  stopAdapter(): this {
    this.kernel.clock.pass(5 * SECOND);
    return this.exit("stopped", "adapter_stopped", "The adapter returned by itself.");
  }

  /**
   * Simulates a crash. `error` has Python's form, `Type: message`. Unless `chained` is false, the traceback shows the
   * error wrapped in the adapter's own exception.
   */
  crash(error = "ConnectionResetError: [Errno 104] Connection reset by peer", { chained = true } = {}): this {
    this.kernel.clock.pass(5 * SECOND);
    const crash = buildCrashRecordFields(error, chained);
    this.output.write("stderr", crash.traceback ?? "");
    this.startedAt = null;
    return this.exit("crashed", "exception", `An unhandled ${crash.exception_type} ended the service.`, crash);
  }

  /** Simulates SIGKILL: the status still says `running`, and the newest rows are only in the WAL. */
  kill(): this {
    this.kernel.ledger.abandon();
    return this;
  }

  /** Writes lines to serve's standard output. */
  log(...lines: string[]): this {
    this.output.write("stdout", ...lines);
    return this;
  }

  private file(name: "status" | "history" | "pid"): string {
    return path.join(this.kernel.folder, lifecycleFiles(this.adapter)[name]);
  }

  private launch(): void {
    this.kernel.clock.pass(5 * SECOND);
    this.output.begin();
  }

  private run(reason: string): void {
    this.kernel.ledger.open();
    this.startedAt = this.kernel.clock.withOffset;
    if (this.settings.memory) writeStartupContextArtifact(this.kernel);
    const { plugins = [], mcpServers = [] } = this.settings;
    for (const name of plugins) this.output.structured("info", "loading_plugin", { builtin: "True", name });
    for (const server of mcpServers) this.output.structured("info", "mcp_server_connected", { server });
    this.output.structured("info", "scheduler_started", { job_count: "1" });
    this.log(`Starting Hermit with '${this.adapter}' adapter...`);
    this.record("running", reason, "Waiting for messages.");
    const name = this.adapter.replace(/^./, (initial) => initial.toUpperCase());
    this.output.write("stderr", `Starting ${name} adapter (long connection)...`);
  }

  private record(phase: string, reason: string, detail: string, more: JsonObject = {}): JsonObject {
    const { clock } = this.kernel;
    const times = { run_started_at: this.startedAt, updated_at: clock.withOffset };
    const record = { adapter: this.adapter, pid: this.pid, phase, reason, detail, signal: null, ...times, ...more };
    writeFileAtSimulatedTime(this.file("status"), `${JSON.stringify(record, null, 2)}\n`, clock);
    return record;
  }

  private exit(phase: string, reason: string, detail: string, more?: JsonObject): this {
    const record = this.record(phase, reason, detail, more);
    writeFileAtSimulatedTime(this.file("history"), `${JSON.stringify(record)}\n`, this.kernel.clock, "a");
    fs.rmSync(this.file("pid"), { force: true });
    this.kernel.ledger.close();
    return this;
  }
}
