// Shares no code with lib/integrity, so that tests compare two independent implementations.
import { createHash } from "node:crypto";
import { isJsonObject } from "@/lib/base/json";

export const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isJsonObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/**
 * Serialises like Python's `json.dumps` with sorted keys. The two agree only if keys are ASCII and numbers need no
 * exponent.
 */
export const sortedJson = (value: unknown, indent?: number): string => JSON.stringify(value, withSortedKeys, indent);

/** Ids that look random, and are the same for the same seed. */
export class IdGenerator {
  private count = 0;

  constructor(private readonly seed: string) {}

  next(prefix: string, digits = 12): string {
    return this.named(prefix, String(this.count++), digits);
  }

  named(prefix: string, name: string, digits: number): string {
    return `${prefix}_${sha256(`${this.seed} ${prefix} ${name}`).slice(0, digits)}`;
  }

  /** Returns a fake PID above 2^22. No system assigns PIDs that high, so it never matches a real process. */
  pid(): number {
    return 2 ** 22 + 1 + (Number.parseInt(this.next("", 6).slice(1), 16) % 800_000);
  }
}
