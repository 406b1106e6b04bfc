import { MINUTE } from "@/lib/base/durations";
import { STARTUP_FILES } from "@/lib/hermit/visible-settings";
import { say, timePhraseValue } from "@/lib/i18n/phrase";
import { MAX_RECORD_WRITE_DELAY_MS } from "../records";
import type { Service } from "../service";
import type { DatedSettingChange } from "./differences";
import { hasExactOriginalFileTimes } from "./starts";

/**
 * Finds the configuration files that were edited after the running service read them, so that the edits have no effect
 * yet. A reload rereads every file except `.env`, which needs a restart.
 */
export function findUnappliedConfigEdits(service: Service): DatedSettingChange[] {
  const { state, latest, run, now, startupFiles } = service;
  if (state !== "running" || latest?.phase !== "running" || !run || !hasExactOriginalFileTimes(service)) return [];
  // On its first start, Hermit itself writes `context.md`, before it records that it is running. Count only edits made
  // after that record, so that this write is not reported.
  const lastRead = latest.at + MAX_RECORD_WRITE_DELAY_MS;
  const wasReloaded = run.upFrom < (latest.startedAt ?? 0) - MINUTE;
  return STARTUP_FILES.flatMap((file) => {
    const { editedAt: at } = startupFiles[file];
    const needsRestart = file === ".env";
    if (at === null || at > now + MINUTE || at <= (needsRestart && wasReloaded ? run.upFrom : lastRead)) return [];
    const values = { file, time: timePhraseValue(at), needsRestart };
    return {
      at,
      what: file,
      from: null,
      to: null,
      clause: say("change.unread.clause", values),
      text: say("change.unread", values),
    };
  });
}
