import { SECOND } from "@/lib/base/durations";
import { causeOf } from "@/lib/base/text";
import type { Home } from "@/lib/hermit/homes";
import type { Translator } from "@/lib/i18n/translator";
import { readMutes } from "@/lib/store/mutes";
import { createEndingWatch } from "./endings";
import { createHeartbeat } from "./heartbeat";
import { type HomeListener, HomeMonitor, type HomeState } from "./home";
import { createKeepers } from "./keepers";
import { takeLook } from "./look";
import { createNotifier } from "./notices/notifier";
import type { WebhookOptions } from "./notices/webhook";
import { prepareTelling, type Words, wordAnnouncement } from "./notices/wording";
import { decide, listUntitled } from "./policy/decide";
import type { Announcement, Look, Memory } from "./policy/state";

const TICK = SECOND;
/** How many announcements a page that has not polled for a while can still hear of. */
const ANNOUNCEMENTS_KEPT = 20;

export interface MonitorOptions extends WebhookOptions, Pick<HomeListener, "onNews"> {
  t: Translator;
  /** The console's address, for links in notices. */
  origin?: string;
  heartbeat?: URL;
  /** The time of day, as 09:00. */
  dailyReport?: string;
  autoIncidents?: boolean;
  /** Told of a store or address that has begun to fail, and not again until it has worked in between. */
  report(trouble: string): void;
  /** The words are not redacted. */
  onAnnouncement?(news: Announcement, words: Words): void;
}

export interface Monitor {
  /** Every home, after reading again whichever is out of date. */
  read(): HomeState[];
  /** As `read`, and then gives the notices and keeps the incidents that are due. */
  refresh(): HomeState[];
  /** Every home as of the last tick. It reads nothing. */
  current(): HomeState[];
  /** As of the last tick. */
  isMuted(home: Home): boolean;
  /** The newest, oldest first. */
  announcements(): { home: Home; news: Announcement }[];
  /** Resolves once the incidents and notices of the ticks so far have been kept and tried. */
  idle(): Promise<void>;
  stop(): void;
}

/** Follows the homes until it is stopped. Nothing that fails here throws. */
export function startMonitor(homes: Home[], options: MonitorOptions): Monitor {
  const { t, report, webhook, heartbeat, onAnnouncement } = options;
  const monitors: HomeMonitor[] = homes.map(
    (home) => new HomeMonitor(home, { t, onNews: options.onNews, onStoreError }),
  );
  /** What pages and the terminal know. A webhook's memory is in the store. */
  const memories = new Map<Home, Memory>();
  let recent: ReturnType<Monitor["announcements"]> = [];
  const keepers = createKeepers(t, report);
  const watchEndings = createEndingWatch(onStoreError);
  const notifier =
    webhook && createNotifier({ ...options, webhook }, { ...options, findIncident: keepers.findIncident });
  // A serve that has found no home shows the demo, and watches no bot.
  const beat = heartbeat && homes.some(({ invented }) => !invented) ? createHeartbeat(heartbeat, t, report) : null;
  const current = (): HomeState[] => monitors.map(({ state }) => state);

  function onStoreError(error: unknown): void {
    if (monitors.some(({ storeFails }) => storeFails)) return;
    report(t("watch.storeFailed", { cause: causeOf((error as Error).cause ?? error) }));
  }

  function announce(state: HomeState, look: Look): void {
    const { home } = state;
    const { memory, announcements } = decide(memories.get(home) ?? null, look);
    memories.set(home, memory);
    recent = [...recent, ...announcements.map((news) => ({ home, news }))].slice(-ANNOUNCEMENTS_KEPT);
    if (!onAnnouncement) return;
    for (const news of announcements)
      onAnnouncement(news, wordAnnouncement(news, prepareTelling(state, { t, now: look.now })));
    for (const told of listUntitled(memory))
      told.title = state.items.find(({ id }) => id === told.item.id)?.title ?? null;
  }

  function refresh(): HomeState[] {
    for (const monitor of monitors) {
      monitor.refresh();
      const [{ state }, now] = [monitor, Date.now()];
      const look = takeLook(state, now, readMutes([state.home], now).length > 0);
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
  }

  tick();
  const timer = setInterval(tick, TICK);
  return {
    read() {
      for (const monitor of monitors) monitor.refresh();
      return current();
    },
    refresh,
    current,
    isMuted: (home) => !!memories.get(home)?.mute,
    announcements: () => recent,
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
