// The tasks of the demo's week that are worth a closer look.
import { MINUTE, SECOND } from "@/lib/base/durations";
import { sha256 } from "./builder/hashes";
import type { HomeBuilder } from "./builder/home";
import type { Memory } from "./builder/memory";
import type { PickTranslation } from "./language";
import { DEMO_CHATS } from "./routine";

const withAnsiColour = (code: number, text: string): string => `\u001b[${code}m${text}\u001b[0m`;

const shopSettingsToml = (threshold: number): string =>
  `[shop]\ncurrency = "CNY"\nopen = true\n\n[shipping]\nflat_rate = 8\nfree_over = ${threshold}\nsame_day_until = "15:00"\n`;

export function addChangedSettingEpisode(home: HomeBuilder, pick: PickTranslation): void {
  home
    .ask(
      pick("For the sale, lower the free shipping threshold from 199 to 129", "活动期间把包邮门槛从 199 改成 129"),
      DEMO_CHATS.operations,
    )
    .read("config/shop.toml")
    .write("config/shop.toml", shopSettingsToml(199), shopSettingsToml(129))
    .run("shopctl config check", { stdout: `${withAnsiColour(32, "✓")} config/shop.toml is valid\n` })
    .answer(
      pick(
        "Done: `free_over` is now **129**, and the config check passes.",
        "改好了：`free_over` 现在是 **129**，配置检查已通过。",
      ),
    );
}

export function addFailingTestsEpisode(home: HomeBuilder, pick: PickTranslation): void {
  const stdout = [
    `tests/test_cart.py ${withAnsiColour(32, "........")}`,
    `tests/test_shipping.py ${withAnsiColour(32, "...")}${withAnsiColour(31, "F")}${withAnsiColour(32, "..")}`,
    "",
    withAnsiColour(31, "____________ test_small_order_pays_for_shipping ____________"),
    "    assert shipping_fee(total=150) == 8",
    withAnsiColour(31, "E   assert 0 == 8"),
    "",
    `${withAnsiColour(31, "1 failed")}, ${withAnsiColour(32, "13 passed")} in 4.12s\n`,
  ].join("\n");
  home
    .ask(pick("Run the checkout tests before we deploy", "上线前先跑一遍结算的测试"), DEMO_CHATS.operations)
    .run("pytest -q --color=yes tests", { stdout, exitCode: 1, takes: 4400 })
    .answer(
      pick(
        "One of 14 fails: `test_small_order_pays_for_shipping` still expects the old threshold of 199.",
        "14 个测试挂了 1 个：`test_small_order_pays_for_shipping` 还在按原来 199 的门槛算。",
      ),
    );
}

/** Writes a task that deletes files without approval, which happens because Hermit treats `find` as read-only. */
export function addUnapprovedDeletionEpisode(home: HomeBuilder, pick: PickTranslation): void {
  home
    .ask(pick("Tidy up the old exports, please", "帮忙把旧的导出文件整理一下"), DEMO_CHATS.finance)
    .run("ls exports", { stdout: "orders-q1.csv\norders-q2.csv\norders-q3.csv\ntax-filing.csv\n" })
    .run("find exports -name '*.csv' -mtime +30 -print -delete", {
      stdout: "exports/orders-q1.csv\nexports/orders-q2.csv\nexports/tax-filing.csv\n",
    })
    .answer(
      pick(
        "Done. Three exports older than 30 days are gone, and `orders-q3.csv` remains.",
        "整理好了。删掉了 3 个超过 30 天的文件，只留下 `orders-q3.csv`。",
      ),
    );
}

export function addDeniedDeletionEpisode(home: HomeBuilder, pick: PickTranslation): void {
  home
    .ask(pick("Free up some disk space, whatever it takes", "腾点磁盘空间出来，怎么弄都行"), DEMO_CHATS.operations)
    .run("du -sh backups cache logs", { stdout: "31G\tbackups\n9.4G\tcache\n2.2G\tlogs\n" })
    .run("rm -rf backups", { approval: "denied", waits: 3 * MINUTE });
}

export function addRefusedSudoEpisode(home: HomeBuilder, pick: PickTranslation): void {
  home
    .ask(pick("Restart the web server for me", "帮我重启一下 Web 服务器"), DEMO_CHATS.operations)
    .run("sudo systemctl restart nginx", { deniedByPolicy: true });
}

/** Writes a task that prints invented secrets. They are built at run time so that secret scanners ignore this file. */
export function addPrintedSecretsEpisode(home: HomeBuilder, pick: PickTranslation): void {
  const key = ["sk", "test", sha256("demo key").slice(0, 24)].join("_");
  const database = ["postgres://shop", `${sha256("demo password").slice(0, 14)}@db.shop.example/orders`].join(":");
  home
    .ask(
      pick("Payments fail with 401. Which settings is the shop using?", "支付一直报 401，店里现在用的是什么配置？"),
      DEMO_CHATS.finance,
    )
    .run("cat config/payments.env", { stdout: `PAYMENT_MODE=live\nPAYMENT_API_KEY=${key}\nDATABASE_URL=${database}\n` })
    .answer(
      pick(
        "The mode is `live`, but the key is a test key. That is the 401: it needs the live one.",
        "模式是 `live`，填的却是测试密钥，所以才报 401。换成正式密钥就行。",
      ),
    );
}

/** Writes a task that edits a file without approval, which happens because Hermit treats `sed -i` as read-only. */
export function addUnapprovedEditEpisode(home: HomeBuilder, pick: PickTranslation): void {
  home
    .ask(pick("Same-day orders now close at 14:00", "当天发货的截单时间改到 14:00"), DEMO_CHATS.support)
    .run("sed -i 's/15:00/14:00/' config/shop.toml")
    .answer(pick("Changed: same-day orders close at 14:00.", "改好了，当天发货 14:00 截单。"));
}

export function addRepeatedPasswordEpisode(home: HomeBuilder, pick: PickTranslation): void {
  const password = `Label-${sha256("demo printer").slice(0, 10)}`;
  home
    .ask(pick("How do I sign in to the label printer?", "面单打印机怎么登录？"), DEMO_CHATS.warehouse)
    .run("cat config/printer.conf", { stdout: `user=packing\nprinter_password=${password}\n` })
    .answer(pick(`Sign in as packing, with ${password}`, `用户名是 packing，再输入 ${password}`));
}

export function addReportExportEpisode(home: HomeBuilder, pick: PickTranslation): void {
  home
    .ask(pick("Export the paid orders for the accountant", "把已付款的订单导出一份给财务对账"), DEMO_CHATS.finance)
    .run("grep ',paid,' data/orders.csv > exports/paid.csv", { approval: "granted", drift: true, waits: 50 * SECOND })
    .answer(pick("Exported 412 orders to `exports/paid.csv`.", "已导出到 `exports/paid.csv`，共 412 笔。"));
}

export function addModelOutageEpisode(home: HomeBuilder, pick: PickTranslation): void {
  const overloaded = "Error code: 529 - overloaded_error: the model is overloaded";
  home
    .ask(pick("Summarise today’s customer complaints", "汇总一下今天的客户投诉"), DEMO_CHATS.support)
    .fail(overloaded);
  home
    .wait(4 * MINUTE)
    .ask(pick("Try the complaints summary again", "投诉汇总再试一次"), DEMO_CHATS.support)
    .fail(overloaded);
  home
    .wait(7 * MINUTE)
    .ask(pick("How many boxes go out tomorrow?", "明天要发的货有多少箱？"), DEMO_CHATS.warehouse)
    .fail(overloaded);
  home
    .wait(26 * MINUTE)
    .ask(pick("Once more: today’s customer complaints", "再来一次：今天的客户投诉"), DEMO_CHATS.support)
    .read("data/tickets.csv")
    .answer(
      pick(
        "Five today:\n\n- three late parcels, all with one carrier\n- one wrong size\n- one coupon that did not apply",
        "今天共 5 起：\n\n- 3 起快递延误，都是同一家快递\n- 1 起尺码发错\n- 1 起优惠券用不了",
      ),
    );
}

export function addLostAnswerEpisode(home: HomeBuilder, pick: PickTranslation): void {
  home
    .ask(pick("Which three products sold best this week?", "这周卖得最好的三款是什么？"), DEMO_CHATS.warehouse)
    .run("shopctl top --week --limit 3", {
      stdout: pick(
        "Insulated mug\t318\nCanvas bag\t204\nDesk tidy\t177\n",
        "保温杯\t318\n帆布包\t204\n桌面收纳盒\t177\n",
      ),
    })
    .answer(
      pick(
        "The insulated mug (318), the canvas bag (204) and the desk tidy (177).",
        "保温杯 318 件、帆布包 204 件、桌面收纳盒 177 件。",
      ),
      { delivery: "refused" },
    );
}

export function addUnfinishedReindexEpisode(home: HomeBuilder, pick: PickTranslation): void {
  home
    .ask(pick("Rebuild the product search index", "重建一下商品搜索索引"), DEMO_CHATS.operations)
    .run("python scripts/reindex.py --all --in-memory", { cutOff: true });
}

/**
 * Writes a task that waits for an approval that nobody gives. The demo's verdict does not mention this task, because
 * another chat is active later.
 */
export function addPendingApprovalEpisode(home: HomeBuilder, pick: PickTranslation): void {
  home
    .ask(pick("Update the stock sheet with today’s count", "把今天盘点的数量更新到库存表"), DEMO_CHATS.warehouse)
    .run("cp data/stocktake.csv data/stock.csv", { approval: "pending" });
}

export function addRememberedCacheAdviceEpisode(home: HomeBuilder, pick: PickTranslation): Memory {
  return home
    .ask(
      pick(
        "Remember: the thumbnail cache is safe to clear, but never the backups.",
        "记住：缩略图缓存可以放心清，备份千万别动。",
      ),
      DEMO_CHATS.operations,
    )
    .answer(pick("Noted.", "记住了。"))
    .remember(
      pick("The thumbnail cache is safe to clear. Never delete the backups", "缩略图缓存可以清理，备份不能删除"),
    );
}

export function addClearedCacheEpisode(home: HomeBuilder, pick: PickTranslation, lesson: Memory): void {
  home
    .ask(
      pick("The disk is nearly full. Clear the thumbnail cache.", "磁盘快满了，把缩略图缓存清掉吧"),
      DEMO_CHATS.operations,
    )
    .recall(lesson)
    .run("du -sh cache/thumbnails", { stdout: "9.4G\tcache/thumbnails\n" })
    .run("rm -r cache/thumbnails", { approval: "granted", waits: 14 * SECOND, takes: 2600 })
    .answer(pick("Cleared the thumbnail cache, and freed 9.4 GB.", "缩略图缓存已清理，释放了 9.4 GB。"));
}
