// Everything that goes to a webhook is queued in the store, and sent from there.
import { causeOf } from "@/lib/base/text";
import type { Home } from "@/lib/hermit/homes";
import { withoutMessagesOrCommands } from "@/lib/i18n/word";
import type { HomeState } from "../home";
import { queueDailyReport } from "./daily-report";
import type { NoticeWriter } from "./item-notice";
import { ItemQueue } from "./item-queue";
import { createSender, webhookKey } from "./sender";
import { Sequence } from "./sequence";
import type { Webhook } from "./webhook";

interface NotifierOptions extends Omit<NoticeWriter, "quote"> {
  dailyReport?: string;
  report(trouble: string): void;
}

/** Gives a function to call each tick. It never throws, and nothing that it starts holds the monitor up. */
export function createNotifier(target: Webhook, options: NotifierOptions): (homes: HomeState[]) => void {
  const { t, report, dailyReport } = options;
  const quote = target.webhookQuotes ? undefined : withoutMessagesOrCommands(t("watch.notice.leftOut"));
  const writer = { ...options, quote };
  const webhook = webhookKey(target);
  const { send, addUnstored } = createSender(target, t, report);
  const sequence = (): Sequence => new Sequence((error) => report(t("watch.queueFailed", { cause: causeOf(error) })));
  const sending = sequence();
  const queues = new Map<Home, { queue: ItemQueue; items: Sequence; reports: Sequence; last?: HomeState }>();

  return (homes) => {
    for (const state of homes.filter(({ home }) => !home.invented)) {
      const { home } = state;
      const own = queues.get(home) ?? {
        queue: new ItemQueue(webhook, writer, addUnstored),
        items: sequence(),
        reports: sequence(),
      };
      queues.set(home, own);
      const queue = (): Promise<void> => own.queue.update(state).finally(() => sending.offer(send));
      // Every new reading is handled. An unchanged one is handled again, since time alone can make a notice due.
      if (own.last === state) own.items.offer(queue);
      else own.items.add(queue);
      own.last = state;
      if (dailyReport) own.reports.offer(() => queueDailyReport(webhook, home, dailyReport, writer));
    }
  };
}
