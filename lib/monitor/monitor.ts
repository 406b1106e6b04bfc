import { SECOND } from "@/lib/base/durations";
import { errorMessage } from "@/lib/base/text";
import type { Home } from "@/lib/hermit/homes";
import type { Translator } from "@/lib/i18n/translator";
import { readMutes } from "@/lib/store/mutes";
import { createIncidentRecoveryCheck } from "./endings";
import { createHeartbeat } from "./heartbeat";
import { type HomeListener, HomeMonitor, type HomeState } from "./home";
import { createAutoIncidentRecorders } from "./keepers";
import { buildNoticePolicyInput } from "./look";
import { createNoticeContext, formatAnnouncement, type NoticeText } from "./notices/announcement-text";
import { createNotifier } from "./notices/notifier";
import type { WebhookOptions } from "./notices/webhook";
import { decideAnnouncements, listNoticesMissingTitle } from "./policy/decide";
import type { Announcement, NoticePolicyInput, NoticePolicyMemory } from "./policy/state";

const TICK_INTERVAL = SECOND;
/** How many recent announcements (of faults and recoveries) stay in memory, for browser tabs that poll late. */
const MAX_RECENT_ANNOUNCEMENTS = 20;

export interface MonitorOptions extends WebhookOptions, Pick<HomeListener, "onNews"> {
  t: Translator;
  /** The console's base URL, for links in notices. */
  origin?: string;
  heartbeat?: URL;
  /** The time of day at which to send the daily report, such as "09:00". */
  dailyReport?: string;
  autoIncidents?: boolean;
  /** Called when the store, webhook or heartbeat starts to fail, and not again until it has recovered. */
  report(trouble: string): void;
  /**
   * Called whenever a fault, a recovery or the end of a mute is announced. `words` is the text, and is not redacted.
   */
  onAnnouncement?(news: Announcement, words: NoticeText): void;
}

export interface Monitor {
  /** Returns the state of every home, after rereading the homes whose state is out of date. */
  read(): HomeState[];
  /** Like `read`, but also sends any notices and captures any incidents that are due. */
  refresh(): HomeState[];
  /** Returns every home's state as of the last tick, without reading any file. */
  current(): HomeState[];
  /** Whether the home's notices were muted at the last tick. */
  isMuted(home: Home): boolean;
  /** Returns the most recent announcements of faults, recoveries and ended mutes, oldest first. */
  announcements(): { home: Home; news: Announcement }[];
  /**
   * Calls `work` every `interval` milliseconds. It runs at the end of a tick, so it never delays that tick's verdicts.
   */
  every(interval: number, work: () => void): void;
  /** Resolves once all pending captures and attempts to send notices have finished. */
  idle(): Promise<void>;
  stop(): void;
}

/** Watches the homes until it is stopped. Failures go to `options.report`, and are not thrown. */
export function startMonitor(homes: Home[], options: MonitorOptions): Monitor {
  const { t, report, webhook, heartbeat, onAnnouncement } = options;
  const monitors: HomeMonitor[] = homes.map(
    (home) => new HomeMonitor(home, { t, onNews: options.onNews, onStoreError }),
  );
  /**
   * For each home, the record of which problems have been announced in the browser and the terminal. The same record
   * for a webhook is saved in the store instead.
   */
  const memories = new Map<Home, NoticePolicyMemory>();
  let recent: ReturnType<Monitor["announcements"]> = [];
  const keepers = createAutoIncidentRecorders(t, report);
  const watchEndings = createIncidentRecoveryCheck(onStoreError);
  const notifier =
    webhook && createNotifier({ ...options, webhook }, { ...options, findIncident: keepers.findIncident });
  // Send no heartbeat if only demo homes are served, since no real bot is being watched.
  const beat = heartbeat && homes.some(({ invented }) => !invented) ? createHeartbeat(heartbeat, t, report) : null;
  const subscribers: (() => void)[] = [];
  const current = (): HomeState[] => monitors.map(({ state }) => state);

  function onStoreError(error: unknown): void {
    if (monitors.some(({ storeFails }) => storeFails)) return;
    report(t("watch.storeFailed", { cause: errorMessage((error as Error).cause ?? error) }));
  }

  function announce(state: HomeState, look: NoticePolicyInput): void {
    const { home } = state;
    const { memory, announcements } = decideAnnouncements(memories.get(home) ?? null, look);
    memories.set(home, memory);
    recent = [...recent, ...announcements.map((news) => ({ home, news }))].slice(-MAX_RECENT_ANNOUNCEMENTS);
    if (!onAnnouncement) return;
    for (const news of announcements)
      onAnnouncement(news, formatAnnouncement(news, createNoticeContext(state, { t, now: look.now })));
    for (const told of listNoticesMissingTitle(memory))
      told.title = state.items.find(({ id }) => id === told.item.id)?.title ?? null;
  }

  function refresh(): HomeState[] {
    for (const monitor of monitors) {
      monitor.refresh();
      const [{ state }, now] = [monitor, Date.now()];
      const look = buildNoticePolicyInput(state, now, readMutes([state.home], now).length > 0);
      if (options.autoIncidents) keepers.look(state, now);
      watchEndings(state);
      announce(state, look);
      notifier?.update(state, look);
    }
    return current();
  }

  function tick(): void {
    const everyHomeRead = refresh().every(({ services }) => services.every(({ label }) => label !== "unread"));
    if (everyHomeRead && !monitors.some(({ storeFails }) => storeFails)) void beat?.();
    for (const subscriber of subscribers) subscriber();
  }

  tick();
  const timer = setInterval(tick, TICK_INTERVAL);
  return {
    read() {
      for (const monitor of monitors) monitor.refresh();
      return current();
    },
    refresh,
    current,
    isMuted: (home) => !!memories.get(home)?.mute,
    announcements: () => recent,
    every(interval, work) {
      let ticks = 0;
      subscribers.push(() => {
        if (++ticks % Math.ceil(interval / TICK_INTERVAL) === 0) work();
      });
    },
    async idle() {
      await keepers.idle();
      await notifier?.idle();
    },
    stop() {
      clearInterval(timer);
      for (const monitor of monitors) monitor.stop();
    },
  };
}
