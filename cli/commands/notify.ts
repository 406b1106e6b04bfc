import { randomUUID } from "node:crypto";
import { Command } from "commander";
import { Failure } from "@/lib/i18n/failure";
import { postNotice, type WebhookOptions } from "@/lib/monitor/notices/webhook";
import { checkMonitorOptions, withWebhookOptions } from "../monitor-options";
import { type LocaleOptions, translatorFromOptions, withLocaleOptions } from "../options";
import { print } from "../terminal";

async function sendTestNotice(options: LocaleOptions & WebhookOptions): Promise<void> {
  const t = translatorFromOptions(options);
  const { webhook } = options;
  if (!webhook) throw new Failure("bad-input", "watch.error.needsWebhook");
  checkMonitorOptions(options);
  const text = `hermit-console: ${t("notice.test")}`;
  const failure = await postNotice(
    { ...options, webhook },
    { id: randomUUID(), event: "test", at: new Date().toISOString(), text },
    t,
  );
  if (failure) throw new Failure("unreadable", "watch.webhookFailed", { host: webhook.host, cause: failure.cause });
  print(t("watch.testTaken", { host: webhook.host }));
}

export const notifyCommand = withWebhookOptions(
  withLocaleOptions(new Command("notify").description("send a test notice to the webhook")),
).action(sendTestNotice);
