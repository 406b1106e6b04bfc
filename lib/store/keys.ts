import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import { withStore } from "./store";
import { keys } from "./tables/incidents";

let temporaryKey: Buffer | undefined;

/**
 * Makes this process use a random, unsaved redaction key. A command calls this when it cannot open the store, which
 * holds the real key. Text redacted with the temporary key must not be stored.
 */
export function switchToTemporaryKey(): void {
  temporaryKey = randomBytes(32);
}

/**
 * Returns the random key from which redaction placeholders are derived, creating it on first use. Without the key,
 * nobody can check a guessed secret against a placeholder.
 */
export const redactionKey = (): Buffer =>
  temporaryKey ??
  withStore((store) => {
    const saved = store.select().from(keys).where(eq(keys.name, "redaction")).get();
    if (saved) return saved.value;
    store
      .insert(keys)
      .values({ name: "redaction", value: randomBytes(32) })
      .onConflictDoNothing()
      .run();
    return redactionKey();
  });
