import { createHmac } from "node:crypto";
import { SECOND } from "@/lib/base/durations";
import { escapeControlsReplacer } from "@/lib/base/text";
import type { Translator } from "@/lib/i18n/translator";
import { parseErrorFromBody, type ResponseBodyError } from "./answer";
import { describeRequestError, type HttpResponse, sendHttpRequest } from "./request";

export const WEBHOOK_FORMATS = ["json", "feishu", "slack"] as const;
type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

/** The most characters of text in a notice. Feishu refuses a body over 20 kB, and a Chinese character takes 3 bytes. */
const MAX_NOTICE_TEXT_LENGTH = 6000;
const REJECTED_BODY_HTTP_STATUSES = [400, 413, 422];
const FEISHU_RATE_LIMIT_CODE = 11232;
/**
 * Feishu's error codes for an unknown webhook token, a disabled bot, a wrong signature, and a disallowed IP address.
 */
const FEISHU_BAD_ADDRESS_CODES = [19001, 19007, 19021, 19022];

export interface WebhookOptions {
  webhook?: URL;
  webhookFormat?: WebhookFormat;
  webhookSecret?: string;
  /** Lets notices quote messages and commands. */
  webhookQuotes?: boolean;
}

/**
 * Returns the configured webhook format, or else infers it from the URL. Feishu is recognised by the URL's path, not
 * its host, because Feishu can be self-hosted.
 */
export function chooseWebhookFormat({ webhook, webhookFormat }: WebhookOptions): WebhookFormat {
  if (webhookFormat || !webhook) return webhookFormat ?? "json";
  if (webhook.pathname.includes("/open-apis/bot/v2/hook/")) return "feishu";
  // Slack's host alone is not enough: its workflow webhooks use the same host but accept any JSON. So check the path.
  const slackPath = /^hooks\.slack(-gov)?\.com$/.test(webhook.hostname) ? /^\/services\// : /^\/services\/T\w+\/B\w+\//;
  return slackPath.test(webhook.pathname) ? "slack" : "json";
}

export type Webhook = WebhookOptions & { webhook: URL };

/** A notice as it is posted to a webhook in the `json` format. Each kind of `event` adds further fields. */
export interface Notice {
  /** An id that stays the same across retries, so that a receiver can detect a duplicate. */
  id: string;
  event: "fault" | "recovered" | "unmuted" | "report" | "test";
  at: string;
  text: string;
}

export interface WebhookPostFailure {
  cause: string;
  /** What the receiver rejected: this notice's content, or the webhook's URL. Absent if it is only down or busy. */
  refuses?: "notice" | "address";
  /** How long to wait before retrying, in milliseconds, from the Retry-After header. */
  wait?: number;
}

/**
 * Signs a request as Feishu requires: an HMAC of an empty string, keyed with the timestamp and the secret. The
 * signature is valid for an hour.
 */
function feishuSignature(secret: string): { timestamp: string; sign: string } {
  const timestamp = String(Math.floor(Date.now() / SECOND));
  return { timestamp, sign: createHmac("sha256", `${timestamp}\n${secret}`).digest("base64") };
}

/**
 * Builds the JSON body to post to a webhook. `<` is escaped for Feishu and Slack, because quoted evidence could
 * otherwise contain a tag that notifies everyone in the chat, such as `<!channel>`.
 */
function webhookBody(target: Webhook, notice: Notice): unknown {
  const { webhookSecret } = target;
  const text =
    notice.text.length > MAX_NOTICE_TEXT_LENGTH
      ? `${notice.text.slice(0, MAX_NOTICE_TEXT_LENGTH).toWellFormed()}…`
      : notice.text;
  switch (chooseWebhookFormat(target)) {
    case "json":
      return notice;
    case "feishu":
      return {
        ...(webhookSecret && feishuSignature(webhookSecret)),
        msg_type: "text",
        content: { text: text.replaceAll("<", "‹") },
      };
    case "slack": {
      const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
      // Turn off link previews, which would make Slack fetch URLs quoted from the evidence.
      return { text: escaped, mrkdwn: false, unfurl_links: false, unfurl_media: false };
    }
  }
}

/**
 * Classifies an error that a webhook reported in its response body, which Feishu does with HTTP status 200 or 400. The
 * message is checked as well as the code, since Feishu's code 9499 means either an invalid body or too many requests.
 */
function classifyResponseBodyError({ code, reason: cause }: ResponseBodyError): WebhookPostFailure {
  if (code === FEISHU_RATE_LIMIT_CODE || /too many request/i.test(cause)) return { cause };
  return { cause, refuses: FEISHU_BAD_ADDRESS_CODES.includes(Number(code)) ? "address" : "notice" };
}

function classifyHttpErrorResponse(
  { status, retryAfter }: HttpResponse,
  reason: string | undefined,
  t: Translator,
): WebhookPostFailure {
  const answered = t(status >= 300 && status < 400 ? "watch.redirected" : "watch.refused", { status });
  const cause = reason ? `${answered} (${reason})` : answered;
  if (status >= 500 || status === 408 || status === 429)
    return { cause, wait: Number(retryAfter) * SECOND || undefined };
  return { cause, refuses: REJECTED_BODY_HTTP_STATUSES.includes(status) ? "notice" : "address" };
}

/** Posts a notice to the webhook once. Returns why it failed, or null if the webhook accepted it. */
export async function postNotice(target: Webhook, notice: Notice, t: Translator): Promise<WebhookPostFailure | null> {
  try {
    const response = await sendHttpRequest(target.webhook, {
      method: "POST",
      headers: { "content-type": "application/json; charset=utf-8" },
      body: JSON.stringify(webhookBody(target, notice), escapeControlsReplacer),
    });
    const { body } = response;
    const reported = parseErrorFromBody(body, target.webhook);
    if (reported && (response.ok || response.status === 400)) return classifyResponseBodyError(reported);
    // Slack gives its reason as one word, such as `no_service`.
    return response.ok
      ? null
      : classifyHttpErrorResponse(response, reported?.reason ?? /^[a-z_]{1,60}$/.exec(body)?.[0], t);
  } catch (error) {
    return { cause: describeRequestError(error, t) };
  }
}
