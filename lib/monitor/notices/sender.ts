// Sends the queued notices one at a time, in order, so that a recovery notice never arrives before its fault notice.

import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { sha256 } from "@/lib/base/hash";
import type { Translator } from "@/lib/i18n/translator";
import {
  beginSendAttempt,
  firstWaitingNotice,
  pruneOutbox,
  type QueuedNotice,
  updateQueuedNotice,
} from "@/lib/store/outbox";
import { HTTP_TIMEOUT_MS } from "./request";
import { type Notice, postNotice, type Webhook } from "./webhook";

const MAX_RETRY_BACKOFF_MS = MINUTE;
/** The longest delay that a webhook can request with a Retry-After header. A longer one is shortened to this. */
const MAX_RETRY_AFTER = HOUR;
const REJECTIONS_BEFORE_GIVING_UP = 5;
/**
 * The minimum time for which a rejected notice is retried, by what the webhook rejected. If it rejected the content
 * (`notice`), there is no minimum, so that one bad notice does not block the queue. If it rejected the URL (`address`),
 * retries last longer, since a proxy may reject a URL only while the server behind it is down.
 */
const MIN_RETRY_PERIOD = { notice: 0, address: HOUR };
const OUTBOX_RETENTION = 7 * DAY;
const IN_MEMORY_NOTICE_LIMIT = 100;

type RetrySchedule = Pick<QueuedNotice, "attempts" | "queuedAt" | "dueAt">;

export const hashWebhookUrl = ({ webhook }: Webhook): string => sha256(webhook.href);

/**
 * Whether to attempt a notice now. A due time more than `MAX_RETRY_AFTER` ahead also counts as due, since it means that
 * the clock was set back.
 */
const isSendAttemptDue = ({ dueAt }: RetrySchedule): boolean =>
  dueAt <= Date.now() || dueAt > Date.now() + MAX_RETRY_AFTER;

interface NoticeSender {
  /** Sends every queued notice that is due. The promise rejects only if the store fails. */
  send(): Promise<void>;
  /** Queues in memory a notice that could not be stored. Such notices are sent before stored ones. */
  addUnstored(notice: Notice): void;
}

export function createNoticeSender(target: Webhook, t: Translator, report: (trouble: string) => void): NoticeSender {
  const [key, { host }] = [hashWebhookUrl(target), target.webhook];
  const unstored: (RetrySchedule & { notice: Notice })[] = [];
  const giveUp = (count: number): void => report(t("watch.givenUp", { host, count }));
  let failing = false;
  /** How many times in a row the receiver has refused a notice. Any other result resets the count. */
  let refusals = 0;

  /** Posts a notice once. Returns the time of the next attempt, or null if it was accepted or given up. */
  async function attempt(notice: Notice, { attempts, queuedAt }: RetrySchedule): Promise<number | null> {
    const failure = await postNotice(target, notice, t);
    if (failure && !failing) report(t("watch.webhookRetrying", { host, cause: failure.cause }));
    failing = failure !== null;
    refusals = failure?.refuses ? refusals + 1 : 0;
    if (!failure) return null;
    if (
      failure.refuses &&
      refusals >= REJECTIONS_BEFORE_GIVING_UP &&
      Date.now() - queuedAt >= MIN_RETRY_PERIOD[failure.refuses]
    ) {
      refusals = 0;
      giveUp(1);
      return null;
    }
    const backoff = Math.min(MAX_RETRY_BACKOFF_MS, 2 ** (attempts + 1) * SECOND);
    return Date.now() + Math.min(MAX_RETRY_AFTER, Math.max(backoff, failure.wait ?? 0));
  }

  async function sendUnstored(): Promise<void> {
    for (let next = unstored[0]; next && isSendAttemptDue(next); next = unstored[0]) {
      const dueAt = await attempt(next.notice, next);
      if (dueAt === null) unstored.shift();
      else Object.assign(next, { dueAt, attempts: next.attempts + 1 });
    }
  }

  async function sendStored(): Promise<void> {
    for (let next = firstWaitingNotice(key); next && isSendAttemptDue(next); next = firstWaitingNotice(key)) {
      const expired = pruneOutbox(key, Date.now() - OUTBOX_RETENTION);
      if (expired > 0) giveUp(expired);
      if (!beginSendAttempt(next, Date.now() + HTTP_TIMEOUT_MS + 5 * SECOND)) continue;
      const dueAt = await attempt(JSON.parse(next.body ?? ""), next);
      updateQueuedNotice(next, dueAt === null ? { body: null } : { dueAt });
    }
  }

  return {
    async send() {
      await sendUnstored();
      if (unstored.length === 0) await sendStored();
    },
    addUnstored(notice) {
      if (unstored.length < IN_MEMORY_NOTICE_LIMIT)
        unstored.push({ notice, attempts: 0, queuedAt: Date.now(), dueAt: 0 });
      else giveUp(1);
    },
  };
}
