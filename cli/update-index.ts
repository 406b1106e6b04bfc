import { SECOND } from "@/lib/base/durations";
import type { ServiceScope } from "@/lib/hermit/scope";
import { printToStderr } from "./terminal";

/** Brings the home's index up to date, with progress on stderr. */
export async function updateIndex({ home, t }: ServiceScope): Promise<void> {
  const { buildIndex } = await import("@/lib/search-index/build");
  (await import("@/lib/search-index/file")).deleteIndexesFromOtherBuilds(home);
  let reported = 0;
  await buildIndex(home, (percent) => {
    if (Date.now() - reported < 2 * SECOND) return;
    reported = Date.now();
    printToStderr(t("search.progress", { percent }));
  });
}
