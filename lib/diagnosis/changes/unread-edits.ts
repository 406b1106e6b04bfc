import { MINUTE } from "@/lib/base/durations";
import { STARTUP_FILES } from "@/lib/hermit/visible-settings";
import { say, timeValue } from "@/lib/i18n/phrase";
import { MAX_RECORD_WRITE_DELAY_MS } from "../records";
import type { Service } from "../service";
import type { DatedSettingChange } from "./differences";
import { hasExactOriginalFileTimes } from "./starts";

/** The files that were edited after a running serve read them. A reload reads all of them again except `.env`. */
export function findUnappliedConfigEdits(service: Service): DatedSettingChange[] {
  const { state, latest, run, now, startupFiles } = service;
  if (state !== "running" || latest?.phase !== "running" || !run || !hasExactOriginalFileTimes(service)) return [];
  // A first start writes `context.md` itself, before it records that it is running.
  const lastRead = latest.at + MAX_RECORD_WRITE_DELAY_MS;
  const wasReloaded = run.upFrom < (latest.startedAt ?? 0) - MINUTE;
  return STARTUP_FILES.flatMap((file) => {
    const { editedAt: at } = startupFiles[file];
    const needsRestart = file === ".env";
    if (at === null || at > now + MINUTE || at <= (needsRestart && wasReloaded ? run.upFrom : lastRead)) return [];
    const values = { file, time: timeValue(at), needsRestart };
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
