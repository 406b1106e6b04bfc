// The note that the demo's invented operator wrote after the service was first killed.
import { valueOr } from "@/lib/base/source";
import { problemIdFor } from "@/lib/diagnosis/history/occurrence";
import type { Home } from "@/lib/hermit/homes";
import { say } from "@/lib/i18n/phrase";
import type { Translator } from "@/lib/i18n/translator";
import { readProblemNotes, writeProblemNote } from "@/lib/store/problem-notes";
import { isStoreFailure } from "@/lib/store/store";
import { createDaysAgoToTimestamp } from "./calendar";

const PROBLEM_NOTE_BY_LOCALE = {
  en: "Rebuilding the search index with --in-memory used up the RAM, and the kernel killed Hermit. Started it again, and rebuilt the index without that option.",
  "zh-CN": "重建搜索索引时加了 --in-memory，内存被耗尽，Hermit 被系统杀掉了。重新启动后，去掉这个参数再重建就好了。",
};

/** Adds the demo's note, unless the visitor has edited it. A failure of the store is ignored. */
export function addDemoNote(production: Home, now: number, { zone, locale }: Translator): void {
  const problemId = problemIdFor("killed feishu");
  const written = valueOr(readProblemNotes(production), []).find((note) => note.problemId === problemId);
  if (written && written.text !== PROBLEM_NOTE_BY_LOCALE[locale]) return;
  const heading = { code: "killed", title: say("killed.title"), error: null };
  const writtenAt = createDaysAgoToTimestamp(now, zone)(0, "11:20:00");
  try {
    writeProblemNote(production, { problemId, heading, writtenAt, text: PROBLEM_NOTE_BY_LOCALE[locale] });
  } catch (error) {
    if (!isStoreFailure(error)) throw error;
  }
}
