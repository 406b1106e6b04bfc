import { Temporal } from "temporal-polyfill";

/** Milliseconds, or an ISO time with an offset. `"now"` makes the clock follow the real one. */
export type Moment = number | string;

/** The time in a story. Each step takes a moment, unless the story has just said when it happens. */
export class Clock {
  private time: number | null = null;
  private stated = false;

  constructor(
    start: Moment,
    private readonly zone: string,
  ) {
    this.set(start);
  }

  get now(): number {
    return this.time ?? Date.now();
  }

  /** As the ledger stores a time. */
  get seconds(): number {
    return this.now / 1000;
  }

  set(moment: Moment): void {
    this.time = moment === "now" ? null : new Date(moment).getTime();
    if (Number.isNaN(this.time)) throw new RangeError(`not a time: ${moment}`);
    this.stated = true;
  }

  wait(length: number): void {
    if (this.time !== null) this.set(this.time + length);
  }

  pass(usualLength: number): void {
    if (!this.stated) this.wait(usualLength);
    this.stated = false;
  }

  private get local(): Temporal.ZonedDateTime {
    return Temporal.Instant.fromEpochMilliseconds(Math.floor(this.now)).toZonedDateTimeISO(this.zone);
  }

  /** As the status file spells a time. */
  get withOffset(): string {
    return this.local.toString({ smallestUnit: "second", timeZoneName: "never" });
  }

  /** As the Feishu SDK spells a time. */
  get wallClock(): string {
    return this.local.toPlainDateTime().toString({ smallestUnit: "millisecond" }).replace("T", " ").replace(".", ",");
  }
}
