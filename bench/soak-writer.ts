// The soak's stand-in for `hermit serve`: a process that commits tasks to a real ledger until it is ended.

import { errorMessage } from "@/lib/base/text";
import { createHome } from "@/lib/demo/builder/home";

const TASK_EVERY = 400;

export type WriterMessage = { committed: string; took: number } | { error: string };

export function write(folder: string): void {
  const home = createHome(folder, { at: "now", seed: `${process.pid} ${Date.now()}` }).start({ pid: process.pid });
  const tell = (message: WriterMessage): unknown => process.send?.(message);
  let count = 0;
  setInterval(() => {
    const began = performance.now();
    try {
      const task = home
        .ask(`请清理第 ${++count} 批缓存 batch ${count}`)
        .run(`ls cache/${count}`, { stdout: "a.bin\n".repeat(count % 50) })
        .run(`rm cache/${count}/a.bin`, { approval: "granted" })
        .answer(`Cleared batch ${count}.`);
      tell({ committed: task.id, took: performance.now() - began });
    } catch (error) {
      tell({ error: errorMessage(error) });
    }
  }, TASK_EVERY);
  for (const ending of ["SIGTERM", "disconnect"]) {
    process.on(ending, () => {
      home.stop();
      process.exit();
    });
  }
}
