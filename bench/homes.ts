// Builds the benchmark's homes on first use, and keeps them between runs.
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { printToStderr } from "@/cli/terminal";
import { createHome, type HomeBuilder } from "@/lib/demo/builder/home";
import { longChat, manyJobs, manyTasks, oneLongTask } from "./stories";

const KEPT_IN = path.join(tmpdir(), "hermit-console-bench-homes");

const orderLine = (n: number): string => `A${n},paid,2026-03-12,杭州,128.00\n`;

const STORIES = {
  small: (home) => manyTasks(home, 600),
  runaway: (home) => oneLongTask(home, 5000, orderLine),
  "long-task": (home) => oneLongTask(home, 500, (n) => orderLine(n).repeat(40)),
  "large-outputs": (home) => oneLongTask(home, 240, (n) => orderLine(n).repeat(1_600_000 / 36)),
  medium: (home) => manyTasks(home, 100_000),
  large: (home) => manyTasks(home, 1_000_000),
  chat: (home) => longChat(home, 20_000, false),
  "chat-with-topics": (home) => longChat(home, 20_000, true),
  jobs: (home) => manyJobs(home, { jobs: 500, runs: 100_000, chats: 5000 }),
  "new-jobs": (home) => manyJobs(home, { jobs: 500, runs: 1500, chats: 75 }),
} satisfies Record<string, (home: HomeBuilder) => void>;

export type HomeName = keyof typeof STORIES;

/** The folder of a home. One whose build was interrupted is built again. */
export function builtHome(name: HomeName): string {
  const folder = path.join(KEPT_IN, name);
  const done = `${folder}.built`;
  if (fs.existsSync(done)) return folder;
  printToStderr(`Building ${folder}`);
  fs.rmSync(folder, { recursive: true, force: true });
  const home = createHome(folder, { seed: name, at: "2024-01-08T09:00:00+08:00" });
  STORIES[name](home);
  home.close();
  fs.writeFileSync(done, "");
  return folder;
}
