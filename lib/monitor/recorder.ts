import { SECOND } from "@/lib/base/durations";
import type { Observation } from "@/lib/base/observations";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import type { Translator } from "@/lib/i18n/translator";
import {
  addObservations,
  addWatchSpan,
  getObservations,
  readNewestObservationId,
  readWatchLog,
} from "@/lib/store/observations";
import { inWriteTransaction } from "@/lib/store/store";
import {
  findLifecycleChanges,
  findVerdictChanges,
  lastObservation,
  type ObservedChange,
  type ObservedSubject,
} from "./changes";
import { type ServiceReading, takeServiceReading } from "./reading";

/** A gap between two ticks that is longer than this means that the machine slept or the console was blocked. */
const MAX_TICK_GAP = 5 * SECOND;
/** How often the end of the watched period is saved while nothing changes. */
const SPAN_SAVE_INTERVAL = 15 * SECOND;

export interface RecorderUpdate {
  /** True if this is the recorder's first reading. */
  first: boolean;
  reading: ServiceReading;
  /** All the stored observations of the service, oldest first. */
  history: Observation[];
  /** The observations in `history` that this recorder has not reported before, whichever console wrote them. */
  fresh: Observation[];
}

/** Writes one service's state changes to the store, along with the periods during which it was being watched. */
export class ObservationRecorder {
  /** When each subject was last confirmed to be unchanged. */
  private seen: Record<ObservedSubject, number> | null = null;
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

  /** Notes that the process is unchanged, and also the status and socket if `filesToo`. */
  unchanged(now: number, filesToo: boolean): void {
    if (!this.seen || !this.span) return;
    Object.assign(this.seen, { process: now }, filesToo && { status: now, socket: now });
    this.extendSpan(now, SPAN_SAVE_INTERVAL);
  }

  /** Ends the watched period at the time of the last actual check. */
  endSpan(): void {
    const { span } = this;
    this.span = null;
    if (span && span.to > span.written) addWatchSpan(this.home, this.adapter, span);
  }

  private extendSpan(to: number, writeAfter: number): void {
    if (this.span && (to - this.span.to > MAX_TICK_GAP || to < this.span.to)) this.endSpan();
    this.span = { from: to, written: 0, ...this.span, to };
    if (to - this.span.written < writeAfter) return;
    addWatchSpan(this.home, this.adapter, this.span);
    this.span.written = to;
  }

  /**
   * Stores a reading. `known` is the id of the newest observation when the reading `began`. Returns null if another
   * console has written since then, as it may have seen a later state.
   */
  record(taken: ServiceReading, began: number, known: number): RecorderUpdate | null {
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

  private write(taken: ServiceReading): ServiceReading {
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
    // The verdict dates a kill by this observation, so it must be judged at a time after the observation.
    const reading =
      evidence && life.length > 0
        ? takeServiceReading({ home, adapter, t, now: at + 1 }, ({ now }) => ({
            ...evidence,
            now,
            watchLog: readWatchLog(home, adapter),
          }))
        : taken;
    const judged = findVerdictChanges(history, reading);
    addObservations(home, adapter, judged.map(dated));
    if (evidence) this.extendSpan(at, life.length + judged.length > 0 ? 0 : SPAN_SAVE_INTERVAL);
    else this.endSpan();
    return reading;
  }
}
