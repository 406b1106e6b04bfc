import { SECOND } from "@/lib/base/durations";

const RETRY_DELAY = 5 * SECOND;

/** Runs jobs one at a time in the background. If several fail in a row, `onFailure` is called only for the first. */
export class SerialJobQueue {
  private tail = Promise.resolve();
  private waiting = 0;
  private failedAt: number | null = null;

  constructor(private readonly onFailure: (error: unknown) => void) {}

  add(job: () => Promise<void>): void {
    this.waiting++;
    this.tail = this.tail.then(() => this.run(job));
  }

  /**
   * Adds the job only if the queue is empty and no job has failed within `RETRY_DELAY`. Use it for jobs that are safe
   * to skip because the monitor submits them again every second.
   */
  offer(job: () => Promise<void>): void {
    if (this.waiting === 0 && (this.failedAt === null || performance.now() - this.failedAt >= RETRY_DELAY))
      this.add(job);
  }

  idle(): Promise<void> {
    return this.tail;
  }

  private async run(job: () => Promise<void>): Promise<void> {
    try {
      await job();
      this.failedAt = null;
    } catch (error) {
      if (this.failedAt === null) this.onFailure(error);
      this.failedAt = performance.now();
    }
    this.waiting--;
  }
}
