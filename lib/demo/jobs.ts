// The demo's two scheduled jobs. The sales report fails on the last day.
import { DAY } from "@/lib/base/durations";
import type { HomeBuilder } from "./builder/home";
import type { DaysAgoToTimestamp } from "./calendar";
import type { PickTranslation } from "./language";
import { DEMO_CHATS } from "./routine";

const BACKUP_CHECK_TIME = "04:00:00";
const SALES_REPORT_TIME = "09:30:02";

/** Creates the backup job, and returns a function that writes its run for a given day. */
export function scheduleBackupCheck(
  home: HomeBuilder,
  on: DaysAgoToTimestamp,
  pick: PickTranslation,
): (day: number) => void {
  // Hermit evaluates cron expressions in UTC, so build the expression from the UTC hour and minute.
  const due = new Date(on(0, BACKUP_CHECK_TIME));
  const job = home.schedule(pick("Nightly backup check", "每晚备份检查"), {
    cron: `${due.getUTCMinutes()} ${due.getUTCHours()} * * *`,
    prompt: pick("Check that the newest backup is complete", "检查最新的备份是否完整"),
    chat: DEMO_CHATS.operations.chat,
    by: DEMO_CHATS.operations,
    request: pick("Check the backup every night at four", "每天凌晨四点检查一下备份"),
    answer: pick("I will, starting tonight.", "好的，今晚开始。"),
  });
  return (day) => {
    home.at(on(day, BACKUP_CHECK_TIME));
    job
      .fire()
      .run("tar -tzf backups/latest.tar.gz | wc -l", { stdout: "1284\n", takes: 6400 })
      .answer(pick("The newest backup opens, and holds 1,284 files.", "最新的备份可以正常打开，共 1,284 个文件。"));
  };
}

/**
 * Creates the sales job, and returns a function that writes a day's run. The last run fails: its prompt is too long.
 */
export function scheduleSalesReport(
  home: HomeBuilder,
  on: DaysAgoToTimestamp,
  pick: PickTranslation,
): (day: number) => void {
  const job = home.schedule(pick("Sales report", "销售报告"), {
    every: 3 * DAY,
    prompt: pick("Sum up the last three days’ sales for the team", "给大家汇总最近三天的销售情况"),
    by: DEMO_CHATS.finance,
    request: pick("Post a sales report here every three days", "每三天在群里发一份销售报告"),
    answer: pick("I will. The first comes in three days.", "好的，三天后发第一份。"),
  });
  return (day) => {
    home.at(on(day, SALES_REPORT_TIME));
    const task = job.fire().read("data/orders.csv");
    if (day > 0)
      task.answer(
        pick(
          "Three days: 612 orders, ¥58,340. The insulated mug sold best.",
          "三天共 612 单，销售额 ¥58,340，保温杯卖得最好。",
        ),
      );
    else task.fail("Error code: 400 - prompt is too long: 214530 tokens > 200000 maximum");
  };
}
