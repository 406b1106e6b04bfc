import { spawn } from "node:child_process";
import { once } from "node:events";
import type { HomeBuilder } from "../../lib/demo/builder/home";
import type { StartOptions } from "../../lib/demo/builder/service";

/** It waits on its input, so it ends with the test that started it. */
const IDLE = "process.stdin.resume(); console.log('up')";

/** A real process with these arguments on its command line and this home in its environment. */
export async function startProcess(args: string[], folder?: string) {
  const child = spawn(process.execPath, ["-e", IDLE, ...args], { env: { HERMIT_BASE_DIR: folder } });
  const exited = once(child, "exit");
  await once(child.stdout, "data");
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  return { pid: child.pid as number, kill };
}

/**
 * A process that passes for the home's `hermit serve`, with its PID file, status and log. From here on the home's
 * clock is the real one. To restart, call this again.
 */
export async function startStandIn(home: HomeBuilder, options: StartOptions = {}) {
  const { pid, kill } = await startProcess(["hermit", "serve", "--adapter", home.adapter], home.path);
  home.at("now").start({ pid, ...options });
  const stop = async () => {
    home.stop();
    await kill();
  };
  /** `kill` leaves every file as it is. `stop` records a SIGTERM first. */
  return { pid, kill, stop };
}
