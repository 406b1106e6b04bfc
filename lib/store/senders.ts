import { and, eq, sql } from "drizzle-orm";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import type { SenderAttribution } from "@/lib/hermit/logs/senders";
import { readFromStore } from "./observations";
import { inWriteTransaction, openStore } from "./store";
import { senders } from "./tables/senders";

function getSenders(home: Home, subjects: string[]): SenderAttribution[] {
  const { subject, messageId, person, action } = senders;
  const chosen = sql`${subject} in (select value from json_each(${JSON.stringify(subjects)}))`;
  return openStore()
    .select({ subject, messageId, person, action })
    .from(senders)
    .where(and(eq(senders.home, resolveSymlinksIfPossible(home.path)), chosen))
    .orderBy(sql`rowid`)
    .all();
}

/**
 * Reads the stored records of who wrote in a direct chat or decided an approval, oldest first. `subjects` holds the ids
 * of the chats, approvals or messages to look up. Returns an empty list if the store cannot be read.
 */
export const readSenders = (home: Home, subjects: string[]): SenderAttribution[] =>
  valueOr(
    readFromStore(() => getSenders(home, subjects)),
    [],
  );

/** Returns the entries of `seen` that are not in `known`, without duplicates. */
export function filterUnrecordedSenders(seen: SenderAttribution[], known: SenderAttribution[]): SenderAttribution[] {
  const key = ({ subject, messageId }: SenderAttribution): string => `${subject} ${messageId}`;
  const keys = new Set(known.map(key));
  return seen.filter((one) => !keys.has(key(one)) && keys.add(key(one)));
}

/** Stores who wrote in each direct chat and who decided each approval, skipping the records that are already stored. */
export function recordSenders(home: Home, seen: SenderAttribution[]): void {
  const fresh = filterUnrecordedSenders(
    seen,
    getSenders(
      home,
      seen.map(({ subject }) => subject),
    ),
  );
  if (fresh.length === 0) return;
  const path = resolveSymlinksIfPossible(home.path);
  inWriteTransaction((store) => {
    for (const one of fresh) {
      store
        .insert(senders)
        .values({ home: path, ...one })
        .onConflictDoNothing()
        .run();
    }
  });
}
