// Keeps one webhook up to date with one home.
import { isDeepStrictEqual } from "node:util";
import { SECOND } from "@/lib/base/durations";
import { enqueue, getNotified, setNotified } from "@/lib/store/outbox";
import { exclusively } from "@/lib/store/store";
import type { HomeState } from "../home";
import { decide, listUntitled } from "../policy/decide";
import type { Look, Memory } from "../policy/state";
import { type NoticeWriter, writeNotice, writeTitle } from "./notice";
import type { Notice } from "./webhook";

/** A shorter failure of the store is most likely another console's lock. */
const STORE_GRACE = 10 * SECOND;

interface QueueOptions extends NoticeWriter {
  /** Whether there is a daily report for risks to wait for. */
  holdsRisks: boolean;
  sendUnstored(notice: Notice): void;
}

export class NoticeQueue {
  private memory: Memory | null = null;
  /** The memory has moved on without the store, whose copy is out of date. */
  private ahead = false;
  private failingSince: number | null = null;

  constructor(
    /** A hash of the webhook's address. */
    private readonly webhook: string,
    private readonly options: QueueOptions,
  ) {}

  /** Rejects if the store fails. A full disk stops the bot and the store alike, so its notices go out all the same. */
  async update(state: HomeState, look: Look): Promise<void> {
    try {
      await this.queue(state, look);
      this.failingSince = null;
    } catch (error) {
      this.failingSince ??= performance.now();
      await this.bypass(state, look, performance.now() - this.failingSince >= STORE_GRACE);
      throw error;
    }
  }

  /** The notices and the memory of them are written together, so neither a restart nor a second console repeats or loses one. */
  private async queue(state: HomeState, look: Look): Promise<void> {
    const [webhook, home] = [this.webhook, state.storedPath];
    const stored = getNotified(webhook, home);
    if (stored && !this.ahead) this.memory = JSON.parse(stored.items);
    // Another console has seen a later state than this one.
    if (stored && stored.readAt > state.readAt && stored.readAt <= Date.now()) return;
    const { memory, notices } = await this.advance(state, look);
    const items = JSON.stringify(memory);
    if (items === stored?.items && !this.ahead) return;
    exclusively(() => {
      // Wording takes a while, and another console may have told the same meanwhile.
      if (!isDeepStrictEqual(getNotified(webhook, home), stored)) return;
      setNotified(webhook, home, { items, readAt: state.readAt });
      for (const notice of notices) enqueue(webhook, notice);
    });
    [this.memory, this.ahead] = [memory, false];
  }

  /** A grace runs on without the store. Only a notice waits a little for it. */
  private async bypass(state: HomeState, look: Look, maySend: boolean): Promise<void> {
    const { memory, notices } = await this.advance(state, look);
    if (notices.length > 0 && !maySend) return;
    for (const notice of notices) this.options.sendUnstored(notice);
    this.ahead ||= notices.length > 0 || (maySend && this.memory !== null);
    this.memory = memory;
  }

  private async advance(state: HomeState, look: Look): Promise<{ memory: Memory; notices: Notice[] }> {
    const { memory, announcements } = decide(this.memory, look, this.options.holdsRisks);
    const notices: Notice[] = [];
    for (const news of announcements) notices.push(await writeNotice(news, state, this.options));
    for (const told of listUntitled(memory)) told.title = await writeTitle(told.item, state, this.options);
    return { memory, notices };
  }
}
