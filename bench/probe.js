// Preloaded into each measured process. It notes the process's peak memory and processor time, at exit and on SIGUSR2.
import fs from "node:fs";
import { isMainThread } from "node:worker_threads";

/**
 * On Linux, `maxRSS` starts at the size of the parent process, so the process's own peak is read from /proc.
 * @param {number} maxRSS
 */
const peakKilobytes = (maxRSS) =>
  process.platform === "linux"
    ? Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))?.[1])
    : maxRSS;

function note() {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const life = { pid: process.pid, started: performance.timeOrigin, at: Date.now() };
  const usage = { ...life, memory: peakKilobytes(maxRSS) * 1024, cpu: (userCPUTime + systemCPUTime) / 1000 };
  fs.appendFileSync(process.env.BENCH_USAGE ?? "", `${JSON.stringify(usage)}\n`);
}

if (isMainThread) process.on("exit", note).on("SIGUSR2", note);
