import { eq, sql } from "drizzle-orm";
import type { SecretExposure } from "@/lib/base/exposures";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { homeKey } from "./dismissals";
import { readFromStore } from "./observations";
import { inWriteTransaction, isStoreFailure, prepareOncePerConnection, type Store, withStore } from "./store";
import { secrets } from "./tables/secrets";

export interface SecretLeakStatus {
  leak: SecretExposure | null;
  rotatedAt: number | null;
}

const secretsQuery = prepareOncePerConnection((store) =>
  store
    .select()
    .from(secrets)
    .where(eq(secrets.home, sql.placeholder("home")))
    .prepare(),
);

/**
 * Reads, for each secret id, the secret's latest leak in a group chat and when the operator marked it as rotated.
 * Returns an empty map if the store cannot be read.
 */
export function readSecretLeakStatuses(home: Home): Map<string, SecretLeakStatus> {
  const rows = readFromStore(() => secretsQuery().all({ home: homeKey(home) }));
  return new Map(
    valueOr(rows, []).map(({ secretId, leak, rotatedAt }) => [
      secretId,
      { leak: JSON.parse(leak ?? "null"), rotatedAt },
    ]),
  );
}

function upsertSecret(store: Store, home: Home, secretId: string, set: Partial<typeof secrets.$inferInsert>): void {
  store
    .insert(secrets)
    .values({ home: homeKey(home), secretId, ...set })
    .onConflictDoUpdate({ target: [secrets.home, secrets.secretId], set })
    .run();
}

/**
 * Stores the latest time that each secret was exposed in a group chat, so that later diagnoses still report the leak.
 * Returns the status of all stored secrets. The result includes the new leaks even if the store could not be written.
 */
export function saveGroupChatSecretLeaks(home: Home, exposures: SecretExposure[]): Map<string, SecretLeakStatus> {
  const kept = readSecretLeakStatuses(home);
  const added = new Map<string, SecretExposure>();
  for (const leak of exposures.filter(({ inGroup }) => inGroup)) {
    const earlier = kept.get(leak.secretId);
    if (leak.at <= (earlier?.leak?.at ?? -Infinity)) continue;
    kept.set(leak.secretId, { leak, rotatedAt: earlier?.rotatedAt ?? null });
    added.set(leak.secretId, leak);
  }
  const write = (store: Store): void => {
    for (const [id, leak] of added) upsertSecret(store, home, id, { leak: JSON.stringify(leak) });
  };
  try {
    if (added.size > 0) withStore(() => inWriteTransaction(write));
  } catch (error) {
    if (!isStoreFailure(error)) throw error;
  }
  return kept;
}

/** Records when a secret was rotated. Null marks it as not rotated. */
export function setSecretRotationTime(home: Home, secretId: string, rotatedAt: number | null): void {
  withStore(() => inWriteTransaction((store) => upsertSecret(store, home, secretId, { rotatedAt })));
}
