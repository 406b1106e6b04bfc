import fs from "node:fs";
import path from "node:path";
import { environmentForFolder } from "@/lib/hermit/homes";
import type { SimulatedClock } from "./clock";
import type { SimulatedKernel } from "./kernel";

/**
 * What started `hermit serve`. This decides which log files it writes; when started from a terminal, it writes none.
 */
export type Launcher = "script" | "launchd" | "menubar" | "terminal";
type Stream = "stdout" | "stderr";

/** Writes a file, and sets its modification time to the simulated clock's current time. */
export function writeFileAtSimulatedTime(
  file: string,
  text: string,
  clock: SimulatedClock,
  flag: "w" | "a" = "w",
): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { flag });
  fs.utimesSync(file, clock.seconds, clock.seconds);
}

const withAnsiColour = (code: number, text: string): string => `\u001b[${code}m${text}\u001b[0m`;

export class ServeLogWriter {
  constructor(
    private readonly kernel: SimulatedKernel,
    private readonly adapter: string,
    private readonly launcher: Launcher,
  ) {}

  private file(stream: Stream): string | null {
    const name = {
      script: `${environmentForFolder(this.kernel.folder) ?? "prod"}-restart-service.out`,
      launchd: `${this.adapter}-${stream}.log`,
      menubar: `${this.adapter}-menubar-${stream}.log`,
      terminal: null,
    }[this.launcher];
    return name && path.join(this.kernel.folder, "logs", name);
  }

  /**
   * Prepares the log files for a start of the service. If the launcher is Hermit's start script, the log is emptied.
   * Other launchers append to their existing logs.
   */
  begin(): void {
    const file = this.file("stdout");
    if (file && this.launcher === "script") writeFileAtSimulatedTime(file, "", this.kernel.clock);
    if (this.launcher !== "menubar") return;
    const line = `[${this.kernel.clock.wallClock.slice(0, 19)}] INFO start_service: ${this.adapter}\n\n`;
    writeFileAtSimulatedTime(path.join(this.kernel.folder, "logs", "companion.log"), line, this.kernel.clock, "a");
  }

  write(stream: Stream, ...lines: string[]): void {
    const file = this.file(stream);
    if (file) writeFileAtSimulatedTime(file, `${lines.join("\n")}\n`, this.kernel.clock, "a");
  }

  /**
   * Logs a message as the Feishu SDK does: on stdout with the local time, and again on stderr with no prefix, where
   * Python's logging repeats it.
   */
  sdk(level: "INFO" | "ERROR", message: string): void {
    const line = `${message} [conn_id=7400000001]`;
    this.write("stdout", `[Lark] [${this.kernel.clock.wallClock}] [${level}] ${line}`);
    this.write("stderr", line);
  }

  /**
   * Logs an event in the format of Python's structlog: with colour codes, even in a file, and a UTC time with no date.
   */
  structured(level: "info" | "error", event: string, values: Record<string, string>): void {
    const time = withAnsiColour(2, new Date(this.kernel.clock.now).toISOString().slice(11, 19));
    const pairs = Object.entries(values).map(
      ([key, value]) => `${withAnsiColour(36, key)}=${withAnsiColour(35, value)}`,
    );
    const head = `${time} [${withAnsiColour(level === "info" ? 32 : 31, level.padEnd(9))}] ${withAnsiColour(1, event.padEnd(30))}`;
    this.write(this.kernel.generation >= 20 ? "stderr" : "stdout", [head, ...pairs].join(" "));
  }
}
