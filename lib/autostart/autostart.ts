import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { quote } from "shell-quote";
import { SECOND } from "@/lib/base/durations";
import { errorCode, errorMessage, oneLine } from "@/lib/base/text";
import { ensureConsoleSubfolder } from "@/lib/hermit/console-folder";
import { Failure } from "@/lib/i18n/failure";
import { launchd } from "./launchd";
import type { LaunchCommand, ServiceManager } from "./manager";
import { systemd } from "./systemd";

export const platformServiceManager = (): ServiceManager => (process.platform === "darwin" ? launchd() : systemd());

function runCommand([program = "", ...words]: string[]): { ok: boolean; output: string } {
  const { status, stdout, stderr, error } = spawnSync(program, words, { encoding: "utf8", timeout: 30 * SECOND });
  return { ok: status === 0, output: error ? errorMessage(error) : stdout + stderr };
}

function runUntilFailure(commands: string[][]): { command: string; cause: string } | null {
  for (const command of commands) {
    const { ok, output } = runCommand(command);
    if (!ok) return { command: quote(command), cause: oneLine(output, 300) };
  }
  return null;
}

/**
 * Writes the launchd or systemd files that start the console automatically, replacing any that exist. Only their owner
 * may read them.
 */
export function writeAutostartFiles({ paths, contents }: ServiceManager, launch: LaunchCommand): void {
  ensureConsoleSubfolder();
  const texts = contents(launch);
  for (const [n, file] of paths.entries()) {
    try {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.rmSync(file, { force: true });
      fs.writeFileSync(file, texts[n] ?? "", { mode: 0o600 });
    } catch (error) {
      throw new Failure("unreadable", "autostart.error.write", { file, cause: errorMessage(error) });
    }
  }
}

async function isPortTaken(port: number): Promise<boolean> {
  const server = net.createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
    await once(server.close(), "close");
    return false;
  } catch (error) {
    return errorCode(error) === "EADDRINUSE";
  }
}

/**
 * How long to wait for a running console to stop before giving up on starting the new one. It is longer than the 20
 * seconds that launchd gives a program to exit.
 */
const UNLOAD_TIMEOUT_SECONDS = 30;

/**
 * Starts the console under launchd or systemd, after stopping any console that already runs there. Returns "waiting" if
 * another program is using the port. This function tests the port itself, because launchd and systemd report success
 * even when the port is taken.
 */
export async function restartAutostart(
  { stop, start, stillUnloading }: ServiceManager,
  port: number,
  pause = (): Promise<void> => sleep(SECOND),
): Promise<"started" | "waiting"> {
  runCommand(stop);
  for (let waited = 0; ; waited++) {
    const taken = await isPortTaken(port);
    const failed = runUntilFailure(start);
    if (!failed) return taken ? "waiting" : "started";
    if (!stillUnloading?.test(failed.cause) || waited === UNLOAD_TIMEOUT_SECONDS) {
      throw new Failure("unreadable", "autostart.error.start", failed);
    }
    await pause();
  }
}

export const isAutostartRunning = ({ query, running }: ServiceManager): boolean =>
  running.test(runCommand(query).output);

/** Stops the console that launchd or systemd runs, deletes its autostart files, and returns the deleted paths. */
export function removeAutostart(manager: ServiceManager): string[] {
  const { ok, output } = runCommand(manager.stop);
  if (!ok && isAutostartRunning(manager)) {
    throw new Failure("unreadable", "autostart.error.stop", {
      command: quote(manager.stop),
      cause: oneLine(output, 300),
    });
  }
  const written = manager.paths.filter((file) => fs.existsSync(file));
  for (const file of written) fs.rmSync(file);
  return written;
}
