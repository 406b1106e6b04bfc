// Preloaded into each measured process. It notes the process's peak memory and processor time, at exit and on SIGUSR2.
import fs from "node:fs";
import { isMainThread } from "node:worker_threads";

function note() {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const usage = { pid: process.pid, at: Date.now(), memory: maxRSS * 1024, cpu: (userCPUTime + systemCPUTime) / 1000 };
  fs.appendFileSync(process.env.BENCH_USAGE ?? "", `${JSON.stringify(usage)}\n`);
}

if (isMainThread) process.on("exit", note).on("SIGUSR2", note);
