import path from "node:path";
import { SECOND } from "@/lib/base/durations";
import { type Environment, HOME_FOLDER_BY_ENVIRONMENT, type Home } from "@/lib/hermit/homes";
import type { Locale } from "@/lib/i18n/translator";
import { createHome, type HomeBuilder, type HomeOptions } from "./builder/home";
import { createDaysAgoToTimestamp, type DaysAgoToTimestamp } from "./calendar";
import { type PickTranslation, textPickerFor } from "./language";
import { DEMO_CHATS } from "./routine";
import { simulateWeek } from "./week";

const CRASHES_IN_LOOP = 5;

/**
 * Writes a crash loop: the bot is given production's Feishu app, which has no free connection, and keeps restarting.
 */
function simulateCrashLoop(home: HomeBuilder, on: DaysAgoToTimestamp, pick: PickTranslation): void {
  home.at(on(1, "10:04:12")).start();
  home
    .at(on(0, "13:31:40"))
    .ask(pick("Which branch is checked out on the dev server?", "开发机上现在是哪个分支？"), DEMO_CHATS.operations)
    .run("git status --short --branch", { stdout: "## coupon-stacking\n M shop/cart.py\n" })
    .answer(
      pick(
        "The branch `coupon-stacking`, with uncommitted changes in `shop/cart.py`.",
        "在 `coupon-stacking` 分支，`shop/cart.py` 还有没提交的改动。",
      ),
    );
  home.at(on(0, "13:46:50")).edit(".env", "HERMIT_FEISHU_APP_ID=cli_shop_prod\n");
  home.at(on(0, "13:48:05")).stop();
  for (let crash = 0; crash < CRASHES_IN_LOOP; crash++) {
    home.wait(30 * SECOND).start({ until: "running" });
    home.crash("lark_oapi.ws.exception.ClientException: this app has too many open connections");
  }
}

function simulateCleanStop(home: HomeBuilder, on: DaysAgoToTimestamp, pick: PickTranslation): void {
  home.at(on(1, "15:20:44")).start();
  home
    .at(on(1, "15:24:09"))
    .ask(pick("Smoke test: can you reach the test database?", "冒烟测试：确认一下测试库能连上"), DEMO_CHATS.operations)
    .run("shopctl db ping", { stdout: "ok (4 ms)\n" })
    .answer(pick("Yes, it answers in 4 ms.", "测试库连接正常，耗时 4 毫秒。"));
  home.at(on(1, "18:02:31")).stop();
}

/** Writes the demo's three homes into an empty folder. The same arguments give the same homes. */
export function buildDemo(folder: string, now: number, zone: string, language: Locale = "en"): Home[] {
  const on = createDaysAgoToTimestamp(now, zone);
  const build = (name: Environment, play: typeof simulateWeek, options: HomeOptions): Home => {
    const built = createHome(path.join(folder, HOME_FOLDER_BY_ENVIRONMENT[name]), { ...options, zone, seed: name });
    play(built, on, textPickerFor(language));
    return { ...built.home, invented: true, language };
  };
  return [
    build("prod", simulateWeek, { launcher: "menubar" }),
    build("dev", simulateCrashLoop, { launcher: "launchd", generation: 10 }),
    build("test", simulateCleanStop, { launcher: "script", generation: 20 }),
  ];
}
