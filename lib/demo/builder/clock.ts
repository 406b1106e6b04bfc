import { Temporal } from "temporal-polyfill";

/** Milliseconds, or an ISO time with an offset. `"now"` makes the clock follow the real one. */
export type SimulatedTime = number | string;

/**
 * The simulated clock of a home being built. Each step advances it a little, unless `set` or `wait` was just called.
 */
export class SimulatedClock {
  private time: number | null = null;
  private justSet = false;

  constructor(
    start: SimulatedTime,
    private readonly zone: string,
  ) {
    this.set(start);
  }

  get now(): number {
    return this.time ?? Date.now();
  }

  /** The time in epoch seconds, as the ledger stores it. */
  get seconds(): number {
    return this.now / 1000;
  }

  set(time: SimulatedTime): void {
    this.time = time === "now" ? null : new Date(time).getTime();
    if (Number.isNaN(this.time)) throw new RangeError(`not a time: ${time}`);
    this.justSet = true;
  }

  wait(length: number): void {
    if (this.time !== null) this.set(this.time + length);
  }

  /** Advances the clock by `usualLength` milliseconds, unless `set` or `wait` was just called. */
  pass(usualLength: number): void {
    if (!this.justSet) this.wait(usualLength);
    this.justSet = false;
  }

  private get local(): Temporal.ZonedDateTime {
    return Temporal.Instant.fromEpochMilliseconds(Math.floor(this.now)).toZonedDateTimeISO(this.zone);
  }

  /** The time in ISO 8601 with an offset, as the status file writes it. */
  get withOffset(): string {
    return this.local.toString({ smallestUnit: "second", timeZoneName: "never" });
  }

  /** The local time, as the Feishu SDK writes it in the log. */
  get wallClock(): string {
    return this.local.toPlainDateTime().toString({ smallestUnit: "millisecond" }).replace("T", " ").replace(".", ",");
  }
}
