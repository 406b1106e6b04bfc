// Reads and writes the outbox, the queue of notices to send to webhooks. Throughout this file, `webhook` is a hash of
// the webhook's URL, since the URL is a secret.
import { and, eq, isNotNull, lt } from "drizzle-orm";
import { openStore } from "./store";
import { notifiedItems, outbox } from "./tables/notices";

export type QueuedNotice = typeof outbox.$inferSelect;
export type ReportedProblemsRecord = Pick<typeof notifiedItems.$inferSelect, "items" | "readAt">;

export function getReportedProblemsRecord(webhook: string, home: string): ReportedProblemsRecord | undefined {
  const ofHome = and(eq(notifiedItems.webhook, webhook), eq(notifiedItems.home, home));
  return openStore().select().from(notifiedItems).where(ofHome).get();
}

export function setReportedProblemsRecord(webhook: string, home: string, notified: ReportedProblemsRecord): void {
  openStore()
    .insert(notifiedItems)
    .values({ webhook, home, ...notified })
    .onConflictDoUpdate({ target: [notifiedItems.webhook, notifiedItems.home], set: notified })
    .run();
}

export function wasNoticeQueued(webhook: string, noticeId: string): boolean {
  const own = and(eq(outbox.webhook, webhook), eq(outbox.noticeId, noticeId));
  return openStore().select({ position: outbox.position }).from(outbox).where(own).get() !== undefined;
}

/** Queues a notice for a webhook, unless a notice with the same id has already been queued for it. */
export function enqueueNotice(webhook: string, notice: { id: string }): void {
  const now = Date.now();
  const row = { webhook, noticeId: notice.id, body: JSON.stringify(notice), queuedAt: now, dueAt: now };
  openStore().insert(outbox).values(row).onConflictDoNothing().run();
}

export function firstWaitingNotice(webhook: string): QueuedNotice | undefined {
  const waiting = and(eq(outbox.webhook, webhook), isNotNull(outbox.body));
  return openStore().select().from(outbox).where(waiting).orderBy(outbox.position).limit(1).get();
}

/**
 * Claims a queued notice for one attempt to send it, so that no other running console tries it before `dueAt`. Returns
 * false if another console claimed it first.
 */
export function beginSendAttempt({ position, attempts }: QueuedNotice, dueAt: number): boolean {
  const unchanged = and(eq(outbox.position, position), eq(outbox.attempts, attempts), isNotNull(outbox.body));
  return (
    openStore()
      .update(outbox)
      .set({ attempts: attempts + 1, dueAt })
      .where(unchanged)
      .run().changes > 0
  );
}

export function updateQueuedNotice({ position }: QueuedNotice, change: { body: null } | { dueAt: number }): void {
  openStore().update(outbox).set(change).where(eq(outbox.position, position)).run();
}

/** Deletes all outbox rows queued before a time. Returns how many of them were unsent notices for this webhook. */
export function pruneOutbox(webhook: string, before: number): number {
  const removed = openStore().delete(outbox).where(lt(outbox.queuedAt, before)).returning().all();
  return removed.filter((row) => row.webhook === webhook && row.body !== null).length;
}
