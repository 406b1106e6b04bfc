import { and, desc, eq, gt, gte, lt, lte, type SQL } from "drizzle-orm";
import { DAY } from "@/lib/base/durations";
import { realPath } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import type { ConversationTokens, TimeSpan } from "@/lib/hermit/ledger/tokens";
import { readFromStore } from "./observations";
import { inWriteTransaction, openStore } from "./store";
import { tokenSamples } from "./tables/token-samples";

const SAMPLE_RETENTION = 400 * DAY;

export type TokenSample = typeof tokenSamples.$inferSelect;

const { at } = tokenSamples;

const inConversation = (home: string, id: string): SQL | undefined =>
  and(eq(tokenSamples.home, home), eq(tokenSamples.conversation, id));

const selectTokenSamples = (home: string, id: string, when?: SQL) =>
  openStore()
    .select()
    .from(tokenSamples)
    .where(and(inConversation(home, id), when));

/** A conversation's samples in a period, with the nearest on either side. Oldest first, and none if the store fails. */
export function readTokenSamples(home: Home, id: string, { from, to }: TimeSpan): TokenSample[] {
  const path = realPath(home.path);
  const read = (): TokenSample[] => [
    ...selectTokenSamples(path, id, lt(at, from)).orderBy(desc(at)).limit(1).all(),
    ...selectTokenSamples(path, id, and(gte(at, from), lte(at, to)))
      .orderBy(at)
      .all(),
    ...selectTokenSamples(path, id, gt(at, to)).orderBy(at).limit(1).all(),
  ];
  return valueOr(readFromStore(read), []);
}

/** Stores a sample for each conversation whose token totals differ from its last sample. */
export function recordTokenSamples(
  home: Home,
  totals: ConversationTokens[],
  look: Pick<TokenSample, "at" | "since">,
): void {
  const path = realPath(home.path);
  const changed = totals.filter(({ id, input, output }) => {
    const last = selectTokenSamples(path, id).orderBy(desc(at)).limit(1).get();
    return last?.input !== input || last.output !== output;
  });
  if (changed.length === 0) return;
  inWriteTransaction((store) => {
    for (const { id, input, output, cacheRead, cacheWrite } of changed) {
      const sample = { home: path, conversation: id, ...look, input, output, cacheRead, cacheWrite };
      store.insert(tokenSamples).values(sample).onConflictDoNothing().run();
      store
        .delete(tokenSamples)
        .where(and(inConversation(path, id), lt(at, look.at - SAMPLE_RETENTION)))
        .run();
    }
  });
}
