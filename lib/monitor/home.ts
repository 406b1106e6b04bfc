import { isPresent } from "@/lib/base/collections";
import { SECOND } from "@/lib/base/durations";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { type Home, homeFilesChangeStamp, isHomeGone, listAdapters } from "@/lib/hermit/homes";
import type { Translator } from "@/lib/i18n/translator";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { readDismissals } from "@/lib/store/dismissals";
import { classifyLastReadFreshness, type LastHomeRead } from "./freshness";
import { HistoryRecorder } from "./history";
import { evidenceForAdapter, type ServiceSnapshot, takeServiceSnapshot, type UnresolvedProblemItem } from "./reading";
import { ObservationRecorder, type RecordedObservations } from "./recorder";

/** How long to wait before retrying the store after it fails. */
const STORE_RETRY_DELAY_MS = 5 * SECOND;

/** The current state of one service, which is one adapter of one home. */
export interface ServiceState extends ServiceSnapshot {
  home: Home;
  adapter: string;
  /** When the monitor first saw the service's current verdict. */
  since: number;
}

export interface HomeState {
  home: Home;
  /** The home's real path, which is its key in the store. It stays the same even after the folder is deleted. */
  storedPath: string;
  services: ServiceState[];
  items: UnresolvedProblemItem[];
  /** When the monitor began the read of the home that produced this state. */
  readAt: number;
}

export interface HomeListener {
  t: Translator;
  onNews?(service: ServiceState, news: RecordedObservations): void;
  onStoreError(error: unknown): void;
}

/**
 * Keeps one home's `state` up to date, and saves its changes to the console's database. `state` is updated even while
 * that database is failing.
 */
export class HomeMonitor {
  state: HomeState;
  private lastRead: LastHomeRead | null = null;
  private storeFailedAt: number | null = null;
  private recorders = new Map<string, ObservationRecorder>();
  private readonly history = new HistoryRecorder();

  constructor(
    home: Home,
    private readonly listener: HomeListener,
  ) {
    this.state = { home, storedPath: resolveSymlinksIfPossible(home.path), services: [], items: [], readAt: 0 };
  }

  get storeFails(): boolean {
    return this.storeFailedAt !== null;
  }

  refresh(): void {
    const [{ home }, now] = [this.state, Date.now()];
    const version = `${isHomeGone(home)} ${homeFilesChangeStamp(home)} ${this.storeFails || [...readDismissals(home)]}`;
    const freshness = classifyLastReadFreshness(this.lastRead, version);
    const retry = this.storeFailedAt !== null && performance.now() - this.storeFailedAt >= STORE_RETRY_DELAY_MS;
    if (freshness === "stale" || retry) this.read(version, now, retry || !this.storeFails);
    else if (!this.storeFails) this.withRecorders((recorder) => recorder.unchanged(now, freshness === "fresh"));
  }

  stop(): void {
    this.withRecorders((recorder) => recorder.endSpan());
  }

  private read(version: string, now: number, record: boolean): void {
    const { home, services: former } = this.state;
    const { t, onNews } = this.listener;
    // If the home's folder has been deleted, go on reporting the adapters that it had before.
    const adapters = former.length > 0 && isHomeGone(home) ? former.map(({ adapter }) => adapter) : listAdapters(home);
    this.withRecorders((recorder, adapter) => adapters.includes(adapter) || recorder.endSpan());
    this.recorders = new Map(
      home.invented
        ? []
        : adapters.map((name) => [name, this.recorders.get(name) ?? new ObservationRecorder(home, name, t)]),
    );
    const known = new Map([...this.recorders].map(([adapter, recorder]) => [adapter, recorder.newestId()]));

    const began = performance.now();
    const readings = new Map<string, ServiceSnapshot>();
    for (const adapter of adapters) {
      const [first] = readings.values();
      const shared = first?.found && evidenceForAdapter(adapter, first.found.evidence);
      readings.set(
        adapter,
        takeServiceSnapshot({ home, adapter, now: Date.now(), t }, shared ? () => shared : readEvidence),
      );
    }
    const pids = [...readings.values()].map(({ found }) => found?.evidence.process.serve?.pid).filter(isPresent);
    this.lastRead = { version, pids, at: performance.now(), took: performance.now() - began };

    const recorded = new Map<string, RecordedObservations>();
    if (record) {
      this.withRecorders((recorder, adapter) => {
        const news = recorder.record(readings.get(adapter) as ServiceSnapshot, now, known.get(adapter) ?? 0);
        if (news) recorded.set(adapter, news);
        else this.lastRead = null;
        this.storeFailedAt = null;
        // Every service's reading lists the problems of the whole home, so record them for the first adapter only.
        const found = adapter === adapters[0] && news?.reading.found;
        if (found) this.history.record(home, found.present);
      });
    }
    const services = [...readings].map(([adapter, taken]): ServiceState => {
      const reading = recorded.get(adapter)?.reading ?? taken;
      const since = former.find((one) => one.adapter === adapter && one.label === reading.label)?.since ?? now;
      return { ...reading, home, adapter, since };
    });
    this.state = { ...this.state, services, items: services.flatMap(({ items }) => items), readAt: now };
    for (const service of services) {
      const news = recorded.get(service.adapter);
      if (news) onNews?.(service, news);
    }
  }

  private withRecorders(write: (recorder: ObservationRecorder, adapter: string) => void): void {
    try {
      this.recorders.forEach(write);
    } catch (error) {
      this.listener.onStoreError(error);
      this.storeFailedAt = performance.now();
    }
  }
}
