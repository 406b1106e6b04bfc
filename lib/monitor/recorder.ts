import { SECOND } from "@/lib/base/durations";
import type { Observation } from "@/lib/base/observations";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import type { Translator } from "@/lib/i18n/translator";
import {
  addObservations,
  getObservations,
  readNewestObservationId,
  readObservationsAndWatchPeriods,
  recordWatchedPeriod,
} from "@/lib/store/observations";
import { inWriteTransaction } from "@/lib/store/store";
import {
  findLifecycleChanges,
  findVerdictChanges,
  lastObservation,
  type ObservedChange,
  type ObservedServiceAspect,
} from "./changes";
import { type ServiceSnapshot, takeServiceSnapshot } from "./reading";

/**
 * If two ticks of the monitor are further apart than this, the machine slept or the console was blocked. The time
 * between them is then not recorded as watched.
 */
const MAX_TICK_GAP = 5 * SECOND;
/**
 * The store records the periods during which a service was watched. While nothing changes, the current period's end
 * time is saved this often.
 */
const WATCHED_PERIOD_SAVE_INTERVAL_MS = 15 * SECOND;

export interface RecordedObservations {
  /** True if this is the first time that the recorder has stored the service's state. */
  first: boolean;
  reading: ServiceSnapshot;
  /** All of the service's stored state changes, oldest first. */
  history: Observation[];
  /** The entries of `history` that this recorder has not returned before, including those that other consoles wrote. */
  fresh: Observation[];
}

/** Writes one service's state changes to the store, along with the periods during which it was being watched. */
export class ObservationRecorder {
  /** When the service's process, status file, connection and verdict were each last confirmed to be unchanged. */
  private seen: Record<ObservedServiceAspect, number> | null = null;
  private span: { from: number; to: number; written: number } | null = null;
  private toldUpTo: number | null = null;

  constructor(
    private readonly home: Home,
    private readonly adapter: string,
    private readonly t: Translator,
  ) {}

  newestId(): number {
    return valueOr(readNewestObservationId(this.home, this.adapter), 0);
  }

  /**
   * Records that the process was unchanged at `now`. If `filesToo` is true, so were the status file and the connection.
   */
  unchanged(now: number, filesToo: boolean): void {
    if (!this.seen || !this.span) return;
    Object.assign(this.seen, { process: now }, filesToo && { status: now, socket: now });
    this.extendSpan(now, WATCHED_PERIOD_SAVE_INTERVAL_MS);
  }

  /** Closes the current period of watching the service, and saves it as ending when the service was last checked. */
  endSpan(): void {
    const { span } = this;
    this.span = null;
    if (span && span.to > span.written) recordWatchedPeriod(this.home, this.adapter, span);
  }

  private extendSpan(to: number, writeAfter: number): void {
    if (this.span && (to - this.span.to > MAX_TICK_GAP || to < this.span.to)) this.endSpan();
    this.span = { from: to, written: 0, ...this.span, to };
    if (to - this.span.written < writeAfter) return;
    recordWatchedPeriod(this.home, this.adapter, this.span);
    this.span.written = to;
  }

  /**
   * Saves the changes that `taken`, a fresh diagnosis of the service, shows. `began` is when the read of its evidence
   * started, and `known` is the id of the newest stored observation at that time. If another console has stored an
   * observation since then, it may have seen a later state, so this saves nothing and returns null.
   */
  record(taken: ServiceSnapshot, began: number, known: number): RecordedObservations | null {
    this.toldUpTo ??= known;
    const reading = inWriteTransaction(() => (this.newestId() === known ? this.write(taken) : null));
    if (!reading) return null;
    const first = this.seen === null;
    if (reading.found) this.seen = { process: began, status: began, socket: began, verdict: began };
    const history = getObservations(this.home, this.adapter);
    const fresh = history.filter(({ id }) => id > (this.toldUpTo ?? 0));
    this.toldUpTo = history.at(-1)?.id ?? 0;
    return { first, reading, history, fresh };
  }

  private write(taken: ServiceSnapshot): ServiceSnapshot {
    const { home, adapter, seen, t } = this;
    const at = Date.now();
    const history = getObservations(home, adapter);
    const dated = (change: ObservedChange): Omit<Observation, "id"> => {
      const former = lastObservation(history, change.subject);
      const since = seen && former ? Math.min(at, Math.max(seen[change.subject], former.at)) : null;
      return { ...change, at, since };
    };
    const evidence = taken.found?.evidence;
    const life = evidence ? findLifecycleChanges(history, evidence) : [];
    addObservations(home, adapter, life.map(dated));
    // If the process or its status changed, diagnose the service again as of just after the change was stored. The
    // verdict uses that stored observation to say when a killed process died.
    const reading =
      evidence && life.length > 0
        ? takeServiceSnapshot({ home, adapter, t, now: at + 1 }, ({ now }) => ({
            ...evidence,
            now,
            watchLog: readObservationsAndWatchPeriods(home, adapter),
          }))
        : taken;
    const judged = findVerdictChanges(history, reading);
    addObservations(home, adapter, judged.map(dated));
    if (evidence) this.extendSpan(at, life.length + judged.length > 0 ? 0 : WATCHED_PERIOD_SAVE_INTERVAL_MS);
    else this.endSpan();
    return reading;
  }
}
