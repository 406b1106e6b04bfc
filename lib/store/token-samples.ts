import { and, between, desc, eq, gt, lt, type Placeholder, type SQL, sql } from "drizzle-orm";
import { DAY } from "@/lib/base/durations";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import type { ConversationTokens, TimeSpan } from "@/lib/hermit/ledger/tokens";
import { readFromStore } from "./observations";
import { inWriteTransaction, prepareOncePerConnection, type Store } from "./store";
import { tokenSamples } from "./tables/token-samples";

const SAMPLE_RETENTION = 400 * DAY;

export type TokenSample = typeof tokenSamples.$inferSelect;

const { at } = tokenSamples;

const conversationFilterSql = (home: string | Placeholder, id: string | Placeholder): SQL | undefined =>
  and(eq(tokenSamples.home, home), eq(tokenSamples.conversation, id));

const { placeholder } = sql;

const selectTokenSamples = (store: Store, when?: SQL) =>
  store
    .select()
    .from(tokenSamples)
    .where(and(conversationFilterSql(placeholder("path"), placeholder("id")), when));

const tokenSampleQueries = prepareOncePerConnection((store) => ({
  lastBefore: selectTokenSamples(store, lt(at, placeholder("from")))
    .orderBy(desc(at))
    .limit(1)
    .prepare(),
  during: selectTokenSamples(store, between(at, placeholder("from"), placeholder("to")))
    .orderBy(at)
    .prepare(),
  firstAfter: selectTokenSamples(store, gt(at, placeholder("to")))
    .orderBy(at)
    .limit(1)
    .prepare(),
}));

/**
 * Reads the samples of a conversation's token usage in a period, plus the last sample before the period and the first
 * after it. They are oldest first. Returns an empty list if the store cannot be read.
 */
export function readTokenSamples(home: Home, id: string, { from, to }: TimeSpan): TokenSample[] {
  const values = { path: resolveSymlinksIfPossible(home.path), id, from, to };
  const read = (): TokenSample[] => Object.values(tokenSampleQueries()).flatMap((query) => query.all(values));
  return valueOr(readFromStore(read), []);
}

/** Stores a sample for each conversation whose token totals differ from its last sample. */
export function recordTokenSamples(
  home: Home,
  totals: ConversationTokens[],
  look: Pick<TokenSample, "at" | "since">,
): void {
  const path = resolveSymlinksIfPossible(home.path);
  const changed = totals.filter(({ id, input, output }) => {
    const last = tokenSampleQueries().lastBefore.get({ path, id, from: Infinity });
    return last?.input !== input || last.output !== output;
  });
  if (changed.length === 0) return;
  inWriteTransaction((store) => {
    for (const { id, input, output, cacheRead, cacheWrite } of changed) {
      const sample = { home: path, conversation: id, ...look, input, output, cacheRead, cacheWrite };
      store.insert(tokenSamples).values(sample).onConflictDoNothing().run();
      store
        .delete(tokenSamples)
        .where(and(conversationFilterSql(path, id), lt(at, look.at - SAMPLE_RETENTION)))
        .run();
    }
  });
}
