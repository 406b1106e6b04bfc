// The options that `serve`, `watch` and `autostart enable` pass to the monitor.
import { type Command, InvalidArgumentError, Option } from "commander";
import { Failure } from "@/lib/i18n/failure";
import type { MonitorOptions } from "@/lib/monitor/monitor";
import { chooseWebhookFormat, WEBHOOK_FORMATS, type WebhookOptions } from "@/lib/monitor/notices/webhook";
import { parseHostPort } from "@/server/http/host-port";
import { choiceOption } from "./options";

export interface MonitorFlags extends WebhookOptions, Pick<MonitorOptions, "heartbeat" | "dailyReport"> {
  metricsListen?: string;
  autoIncidents?: boolean;
}

/** An option whose value is a secret URL. It throws its own error, because Commander's would print the value. */
function secretUrlOption(flag: string, description: string, variable: string): Option {
  return new Option(`${flag} <url>`, description).env(variable).argParser((typed) => {
    const url = URL.canParse(typed) ? new URL(typed) : null;
    if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
    throw new Failure("bad-input", "watch.error.address", { flag });
  });
}

function parseClockTimeOption(typed: string): string {
  const [, hour, minute] = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(typed.normalize("NFKC").trim()) ?? [];
  if (!hour) throw new InvalidArgumentError("Give a time of day on the 24-hour clock, such as 09:00.");
  return `${hour.padStart(2, "0")}:${minute}`;
}

export const withWebhookOptions = (command: Command): Command =>
  command
    .addOption(secretUrlOption("--webhook", "post notices here", "HERMIT_CONSOLE_WEBHOOK"))
    .addOption(
      choiceOption("--webhook-format <format>", "the webhook's body (default: by its address, else json)", [
        ...WEBHOOK_FORMATS,
      ]),
    )
    .addOption(
      new Option("--webhook-secret <secret>", "sign each notice for a Feishu bot")
        .env("HERMIT_CONSOLE_WEBHOOK_SECRET")
        .argParser((typed) => typed.trim()),
    );

export const withMonitorOptions = (command: Command): Command =>
  withWebhookOptions(command)
    .option("--webhook-quotes", "let notices quote messages and commands")
    .option(
      "--daily-report <time>",
      "post the report of the day before at this time, such as 09:00",
      parseClockTimeOption,
    )
    .addOption(
      secretUrlOption("--heartbeat", "ping this each minute while the monitor works", "HERMIT_CONSOLE_HEARTBEAT"),
    )
    .option("--metrics-listen <host:port>", "also serve /metrics, and nothing else, at this address")
    .option("--no-auto-incidents", "keep no incident by itself when a fault begins");

/** Throws if a monitor option is invalid, or would have no effect, such as `--daily-report` without `--webhook`. */
export function checkMonitorOptions(options: MonitorFlags): void {
  if ((options.dailyReport || options.webhookQuotes) && !options.webhook)
    throw new Failure("bad-input", "watch.error.needsWebhook");
  if (options.webhookSecret && chooseWebhookFormat(options) !== "feishu")
    throw new Failure("bad-input", "watch.error.secret");
  if (options.metricsListen !== undefined) parseHostPort("--metrics-listen", options.metricsListen);
}
