// Decides which notices one webhook should get about one home, and queues them in the store.
import { isDeepStrictEqual } from "node:util";
import { SECOND } from "@/lib/base/durations";
import { enqueueNotice, getReportedProblemsRecord, setReportedProblemsRecord } from "@/lib/store/outbox";
import { inWriteTransaction } from "@/lib/store/store";
import type { HomeState } from "../home";
import { decideAnnouncements, listNoticesMissingTitle } from "../policy/decide";
import type { NoticePolicyInput, NoticePolicyMemory } from "../policy/state";
import { buildNotice, getRedactedItemTitle, type NoticeWordingOptions } from "./notice";
import type { Notice } from "./webhook";

/**
 * How long the store must keep failing before notices are sent without being stored first. A shorter failure probably
 * only means that another console process holds the write lock.
 */
const STORE_FAILURE_GRACE_MS = 10 * SECOND;

interface QueueOptions extends NoticeWordingOptions {
  /** True if a daily report is configured. Problems of severity `risk` then go in the report, and get no notice. */
  holdsRisks: boolean;
  sendUnstored(notice: Notice): void;
}

export class NoticeQueue {
  private memory: NoticePolicyMemory | null = null;
  /** True if `memory` has changes that could not be saved, so that the store's copy is out of date. */
  private ahead = false;
  private failingSince: number | null = null;

  constructor(
    /** A hash of the webhook's URL. */
    private readonly webhook: string,
    private readonly options: QueueOptions,
  ) {}

  /**
   * Queues the notices that are due. If the store fails, as on a full disk, it sends them directly and then rejects.
   */
  async update(state: HomeState, look: NoticePolicyInput): Promise<void> {
    try {
      await this.queue(state, look);
      this.failingSince = null;
    } catch (error) {
      this.failingSince ??= performance.now();
      await this.bypass(state, look, performance.now() - this.failingSince >= STORE_FAILURE_GRACE_MS);
      throw error;
    }
  }

  /**
   * Saves the new notices, and the record of what has been announced, in one transaction. That way neither a restart
   * nor a second console process can repeat or lose a notice.
   */
  private async queue(state: HomeState, look: NoticePolicyInput): Promise<void> {
    const [webhook, home] = [this.webhook, state.storedPath];
    const stored = getReportedProblemsRecord(webhook, home);
    if (stored && !this.ahead) this.memory = JSON.parse(stored.items);
    // Do nothing if another console has already saved the result of a later read of this home.
    if (stored && stored.readAt > state.readAt && stored.readAt <= Date.now()) return;
    const { memory, notices } = await this.advance(state, look);
    const items = JSON.stringify(memory);
    if (items === stored?.items && !this.ahead) return;
    inWriteTransaction(() => {
      // Save nothing if the stored state changed while these notices were built: another console has queued them.
      if (!isDeepStrictEqual(getReportedProblemsRecord(webhook, home), stored)) return;
      setReportedProblemsRecord(webhook, home, { items, readAt: state.readAt });
      for (const notice of notices) enqueueNotice(webhook, notice);
    });
    [this.memory, this.ahead] = [memory, false];
  }

  /**
   * Does the work of `queue` in memory while the store is failing. Notices that are due are sent directly if `maySend`
   * is true, and are otherwise left for a later call.
   */
  private async bypass(state: HomeState, look: NoticePolicyInput, maySend: boolean): Promise<void> {
    const { memory, notices } = await this.advance(state, look);
    if (notices.length > 0 && !maySend) return;
    for (const notice of notices) this.options.sendUnstored(notice);
    this.ahead ||= notices.length > 0 || (maySend && this.memory !== null);
    this.memory = memory;
  }

  private async advance(
    state: HomeState,
    look: NoticePolicyInput,
  ): Promise<{ memory: NoticePolicyMemory; notices: Notice[] }> {
    const { memory, announcements } = decideAnnouncements(this.memory, look, this.options.holdsRisks);
    const notices: Notice[] = [];
    for (const news of announcements) notices.push(await buildNotice(news, state, this.options));
    for (const told of listNoticesMissingTitle(memory))
      told.title = await getRedactedItemTitle(told.item, state, this.options);
    return { memory, notices };
  }
}
