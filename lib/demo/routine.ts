// The everyday traffic of a small online shop's operations bot.

import type { ChatOptions } from "./builder/conversation";
import type { HomeBuilder } from "./builder/home";
import type { Memory } from "./builder/memory";
import type { DaysAgoToTimestamp } from "./calendar";
import type { PickTranslation } from "./language";

export const DEMO_CHATS = {
  operations: { chat: "operations" },
  warehouse: { chat: "warehouse" },
  support: { chat: "shop team", sender: "support" },
  finance: { chat: "shop team", sender: "finance" },
} satisfies Record<string, ChatOptions>;

/**
 * Each function writes one everyday task. `n` is the number of tasks written so far, and varies the numbers in the
 * text.
 */
const ROUTINE_TASKS: ((home: HomeBuilder, pick: PickTranslation, n: number, habit: Memory) => unknown)[] = [
  (home, pick, n) =>
    home
      .ask(pick("How many orders came in since yesterday?", "昨天到现在进了多少单？"), DEMO_CHATS.operations)
      .run("shopctl orders --since yesterday --count", { stdout: `${180 + n * 7}\n` })
      .answer(
        pick(
          `**${180 + n * 7} orders** since yesterday, which is about the usual.`,
          `昨天到现在共 **${180 + n * 7} 单**，和平时差不多。`,
        ),
      ),
  (home, pick, n) =>
    home
      .ask(pick("Which products are down to fewer than 10?", "哪些商品的库存低于 10 件了？"), DEMO_CHATS.warehouse)
      .run("awk -F, '$3 < 10' data/stock.csv", {
        stdout: pick(
          `SKU-1042,Insulated mug,${n % 9}\nSKU-2210,Canvas bag,${(n + 4) % 9}\n`,
          `SKU-1042,保温杯,${n % 9}\nSKU-2210,帆布包,${(n + 4) % 9}\n`,
        ),
      })
      .answer(
        pick(
          `Two need restocking:\n\n| Code | Product | In stock |\n|---|---|---|\n| SKU-1042 | Insulated mug | ${n % 9} |\n| SKU-2210 | Canvas bag | ${(n + 4) % 9} |`,
          `有两款需要补货：\n\n| 编号 | 商品 | 库存 |\n|---|---|---|\n| SKU-1042 | 保温杯 | ${n % 9} |\n| SKU-2210 | 帆布包 | ${(n + 4) % 9} |`,
        ),
      ),
  (home, pick, n) =>
    home
      .ask(
        pick(
          `A customer asks where order A${7300 + n * 13} is. Can you check?`,
          `客户在问订单 A${7300 + n * 13} 到哪儿了，帮忙查一下`,
        ),
        DEMO_CHATS.support,
      )
      .run(`grep A${7300 + n * 13} data/shipments.csv`, {
        stdout: `A${7300 + n * 13},shipped,${pick("Hangzhou depot", "杭州转运中心")}\n`,
      })
      .answer(
        pick(
          "It has shipped, and is at the Hangzhou depot. It should arrive tomorrow 📦",
          "已经发货，现在在杭州转运中心，预计明天送达 📦",
        ),
      ),
  (home, pick, n) =>
    home
      .ask(pick("Is the disk on the shop server doing all right?", "店里服务器的磁盘还够用吗？"), DEMO_CHATS.operations)
      .run("df -h /srv", {
        stdout: `Filesystem  Size  Used  Avail  Use%  Mounted on\n/dev/vdb1   100G   ${58 + n}G    ${42 - n}G   ${58 + n}%  /srv\n`,
      })
      .answer(
        pick(
          `It is ${58 + n}% full, with ${42 - n} GB free. It has been growing all week.`,
          `已用 ${58 + n}%，还剩 ${42 - n} GB。这周一直在涨。`,
        ),
      ),
  (home, pick, n, habit) =>
    home
      .ask(pick("What do the refunds add up to this week?", "这周一共退了多少款？"), DEMO_CHATS.finance)
      .recall(habit)
      .read("data/refunds.csv")
      .answer(
        pick(
          `${3 + n} refunds, ¥${(3 + n) * 86} in all. The usual reason is a wrong size.`,
          `共 ${3 + n} 笔，合计 ¥${(3 + n) * 86}。最常见的原因是尺码不对。`,
        ),
      ),
  (home, pick) =>
    home
      .ask(
        pick("What does our returns policy say about fresh food?", "退货政策里，生鲜商品是怎么规定的？"),
        DEMO_CHATS.support,
      )
      .read("docs/returns.md")
      .answer(
        pick(
          "Fresh food cannot be returned. If it arrives spoiled, a photo **within 24 hours** gets a full refund.",
          "生鲜不支持无理由退货；有质量问题的，签收后 **24 小时内**凭照片可以全额退款。",
        ),
      ),
  (home, pick, n) =>
    home
      .ask(pick("How many orders are still to ship today?", "今天还有多少单没有发货？"), DEMO_CHATS.warehouse)
      .run("grep -c ',paid,' data/orders.csv", { stdout: `${11 + n}\n` })
      .answer(
        pick(
          `${11 + n} are paid and not shipped. The oldest is from this morning.`,
          `还有 ${11 + n} 单已付款、未发货，最早的一单是今天早上的。`,
        ),
      ),
];

/** Returns a function that writes the next routine task at each of the given times. */
export function createDailyRoutine(
  home: HomeBuilder,
  on: DaysAgoToTimestamp,
  pick: PickTranslation,
): (day: number, ...times: string[]) => void {
  let played = 0;
  let habit: Memory | undefined;
  return (day, ...times) => {
    for (const time of times) {
      home.at(on(day, time));
      habit ??= home
        .ask(
          pick(
            "Remember: whenever you report refunds, give the usual reason too.",
            "记住：以后报退款的时候，把最常见的原因也带上。",
          ),
          DEMO_CHATS.finance,
        )
        .answer(pick("Noted.", "记住了。"))
        .remember(pick("When reporting refunds, also give the most common reason", "汇报退款时，同时给出最常见的原因"));
      ROUTINE_TASKS[played % ROUTINE_TASKS.length]?.(home, pick, played++, habit);
    }
  };
}
