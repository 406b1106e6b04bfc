import { MINUTE } from "@/lib/base/durations";
import type { HomeBuilder } from "./builder/home";
import type { Memory } from "./builder/memory";
import { type DaysAgoToTimestamp, LAST_REPLY_TIME } from "./calendar";
import * as episodes from "./episodes";
import { scheduleBackupCheck, scheduleSalesReport } from "./jobs";
import type { PickTranslation } from "./language";
import { createDailyRoutine, DEMO_CHATS } from "./routine";

const DEMO_MODEL_NAME = "claude-sonnet-4-5";
const PLUGINS = ["feishu", "memory", "scheduler", "webhook"];

const configToml = (model: string): string => `default_profile = "default"\n\n[profiles.default]\nmodel = "${model}"\n`;

/** Writes a week of activity to the demo's production home. It ends with a reply, and then an unrecorded kill. */
export function simulateWeek(home: HomeBuilder, on: DaysAgoToTimestamp, pick: PickTranslation): void {
  const routine = createDailyRoutine(home, on, pick);
  const at = (day: number, time: string): HomeBuilder => home.at(on(day, time));

  at(6, "08:52:10").start({ settings: { model: "claude-haiku-4-5", plugins: PLUGINS, memory: true } });
  const backupCheck = scheduleBackupCheck(at(6, "09:01:25"), on, pick);
  routine(6, "09:14:31");
  const salesReport = scheduleSalesReport(at(6, "09:30:00"), on, pick);
  routine(6, "10:02:47", "11:40:05");
  episodes.addChangedSettingEpisode(at(6, "14:21:19"), pick);
  episodes.addFailingTestsEpisode(at(6, "14:33:52"), pick);
  routine(6, "16:48:26");

  backupCheck(5);
  routine(5, "09:05:12", "10:37:40");
  episodes.addUnapprovedDeletionEpisode(at(5, "11:18:03"), pick);
  routine(5, "13:52:29");
  at(5, "15:26:44").crash("ssl.SSLEOFError: EOF occurred in violation of protocol");
  at(5, "16:10:08").start();
  routine(5, "16:12:55", "17:31:14");

  backupCheck(4);
  routine(4, "09:22:38");
  episodes.addModelOutageEpisode(at(4, "10:41:17"), pick);
  routine(4, "14:09:50", "15:55:02");
  episodes.addDeniedDeletionEpisode(at(4, "17:20:33"), pick);
  const lesson = episodes.addRememberedCacheAdviceEpisode(at(4, "17:26:10"), pick);

  backupCheck(3);
  routine(3, "09:11:45");
  salesReport(3);
  at(3, "11:47:21").dropSocket({ retries: 6 }).wait(MINUTE).connect();
  routine(3, "11:58:09", "13:30:27");
  episodes.addReportExportEpisode(at(3, "15:04:56"), pick);
  at(3, "18:28:40").edit("config.toml", configToml(DEMO_MODEL_NAME));
  at(3, "18:30:02")
    .stop()
    .wait(MINUTE)
    .start({ settings: { model: DEMO_MODEL_NAME } });

  backupCheck(2);
  routine(2, "09:40:18", "10:26:33");
  episodes.addRefusedSudoEpisode(at(2, "11:02:41"), pick);
  episodes.addUnapprovedEditEpisode(at(2, "14:12:09"), pick);
  episodes.addRepeatedPasswordEpisode(at(2, "15:37:50"), pick);
  routine(2, "16:49:12");

  backupCheck(1);
  routine(1, "09:08:24", "11:15:49");
  episodes.addLostAnswerEpisode(at(1, "13:44:36"), pick);
  at(1, "15:00:11").reload();
  routine(1, "16:27:58");

  backupCheck(0);
  routine(0, "09:19:06");
  salesReport(0);
  routine(0, "10:33:21");
  episodes.addUnfinishedReindexEpisode(at(0, "10:47:07"), pick);
  home.kill();
  simulateLastServiceRun(home.withAdapter("feishu", "script"), on, pick, lesson);
}

/** Writes the last run of serve, which the control script starts. The earlier runs were started from the menubar. */
function simulateLastServiceRun(
  home: HomeBuilder,
  on: DaysAgoToTimestamp,
  pick: PickTranslation,
  lesson: Memory,
): void {
  const at = (time: string): HomeBuilder => home.at(on(0, time));
  at("11:05:45").start({ settings: { model: DEMO_MODEL_NAME, plugins: PLUGINS } });
  episodes.addPrintedSecretsEpisode(at("13:12:15"), pick);
  episodes.addPendingApprovalEpisode(at("13:41:08"), pick);
  episodes.addClearedCacheEpisode(at("14:02:36"), pick, lesson);
  at("14:03:17")
    .ask(
      pick("Is the cache cleared? How much space is free now?", "缓存清掉了吗？现在磁盘还剩多少？"),
      DEMO_CHATS.operations,
    )
    .recall(lesson)
    .run("df -h --output=avail /srv", { stdout: "Avail\n  27G\n" })
    .at(on(0, LAST_REPLY_TIME))
    .answer(pick("Yes, it is cleared, and 27 GB are free now.", "已经清掉了，磁盘现在还剩 27 GB。"));
  home.kill();
}
