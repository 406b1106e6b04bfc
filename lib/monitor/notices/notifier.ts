// Delivers the monitor's notices and daily reports to a webhook. Each is first queued in the store, and sent from
// there.
import { errorMessage } from "@/lib/base/text";
import type { Home } from "@/lib/hermit/homes";
import { createQuotationMasker } from "@/lib/i18n/word";
import type { HomeState } from "../home";
import type { NoticePolicyInput } from "../policy/state";
import { queueDailyReport } from "./daily-report";
import type { NoticeWordingOptions } from "./notice";
import { NoticeQueue } from "./queue";
import { createNoticeSender, hashWebhookUrl } from "./sender";
import { SerialJobQueue } from "./sequence";
import type { Webhook } from "./webhook";

interface NotifierOptions extends Omit<NoticeWordingOptions, "quote"> {
  dailyReport?: string;
  report(trouble: string): void;
}

interface Notifier {
  /** Call this on each tick of the monitor. It never throws, and does its work in the background. */
  update(state: HomeState, look: NoticePolicyInput): void;
  /** Resolves once all the background work that `update` started has finished. */
  idle(): Promise<void>;
}

export function createNotifier(target: Webhook, options: NotifierOptions): Notifier {
  const { t, report, dailyReport } = options;
  const quote = target.webhookQuotes ? undefined : createQuotationMasker(t("notice.leftOut"));
  const writer = { ...options, quote };
  const webhook = hashWebhookUrl(target);
  const { send, addUnstored } = createNoticeSender(target, t, report);
  const sequence = (): SerialJobQueue =>
    new SerialJobQueue((error) => report(t("watch.queueFailed", { cause: errorMessage(error) })));
  const sending = sequence();
  const queues = new Map<
    Home,
    { queue: NoticeQueue; looks: SerialJobQueue; reports: SerialJobQueue; last?: HomeState }
  >();

  return {
    update(state, look) {
      const { home } = state;
      if (home.invented) return;
      const own = queues.get(home) ?? {
        queue: new NoticeQueue(webhook, { ...writer, holdsRisks: !!dailyReport, sendUnstored: addUnstored }),
        looks: sequence(),
        reports: sequence(),
      };
      queues.set(home, own);
      const queue = (): Promise<void> => own.queue.update(state, look).finally(() => sending.offer(send));
      // Always check a changed state for notices. An unchanged state is checked too, since a notice can become due as
      // time passes, but only when no other check is waiting.
      if (own.last === state) own.looks.offer(queue);
      else own.looks.add(queue);
      own.last = state;
      if (dailyReport) own.reports.offer(() => queueDailyReport(webhook, state, look, dailyReport, writer));
    },
    async idle() {
      await Promise.all([...queues.values()].flatMap(({ looks, reports }) => [looks.idle(), reports.idle()]));
      await sending.idle();
    },
  };
}
