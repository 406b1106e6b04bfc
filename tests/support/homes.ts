// Real Hermit homes for tests. `lib/demo/builder/home.ts` has the service's steps, and `task.ts` a task's.
import path from "node:path";
import { createHome, type HomeOptions } from "../../lib/demo/builder/home";
import { scratch } from "./scratch";

export { SUPPORTED_SCHEMA_VERSIONS } from "../../lib/demo/builder/schema";

/** An empty home in a new scratch folder. Its story begins at 13:00 on 2026-03-12 in Shanghai, unless `at` is given. */
export const newHome = ({ name = ".hermit", ...options }: HomeOptions & { name?: string } = {}) =>
  createHome(path.join(scratch(), name), options);

/** The console's own story: an approved deletion, a last reply at 14:03:22 in Shanghai, and a kill. */
export function repliedThenKilled(options: Parameters<typeof newHome>[0] = {}) {
  const home = newHome(options).start();
  const deletion = home
    .ask("Please clear the thumbnail cache")
    .run("rm cache/a.bin cache/b.bin", { approval: "granted" })
    .answer("Removed 2 thumbnails.");
  const last = home
    .at("2026-03-12T14:03:18+08:00")
    .ask("缓存目录现在还剩几个文件？")
    .run("ls cache | wc -l", { stdout: "0\n" })
    .at("2026-03-12T14:03:22+08:00")
    .answer("缓存目录已经空了 ✅");
  return { home: home.kill(), deletion, last };
}
