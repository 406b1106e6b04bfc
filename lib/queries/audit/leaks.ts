// The secrets that reached a group, for a diagnosis, which cannot wait for the index. It looks through the newest tasks
// itself. The store has what earlier diagnoses found, and what the index found in all the other tasks.
import { LRUCache } from "lru-cache";
import { traceSecrets } from "@/lib/actions/secrets";
import { readCallTexts } from "@/lib/actions/texts";
import { readCallWindow } from "@/lib/actions/window";
import { createCache } from "@/lib/base/cache";
import type { Exposure } from "@/lib/base/exposures";
import { type Source, valueOr } from "@/lib/base/source";
import { type Exchange, exchangeContext, readExchanges } from "@/lib/hermit/exchanges";
import { type Home, isSettled, ledgerVersion } from "@/lib/hermit/homes";
import { getGroupTalk } from "@/lib/hermit/ledger/group-talk";
import { type Ledger, readLedger } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { withoutMarkup } from "@/lib/hermit/markup";
import { couldBePassword, isId, isTechnical } from "@/lib/redaction/shapes";
import { maySpeakOfSecrets } from "@/lib/redaction/sure";
import { keepLeaks } from "@/lib/store/secrets";

const NEWEST_TASKS = 100;
/** Of those, this many of the likeliest are read with their last calls. */
const TRACED = 8;
const LAST_CALLS = { whole: 6, size: 6 };

const hasOddWord = (text: string): boolean =>
  (text.match(/[!#-&*+\--9=?-Z^_a-z~]{8,}/g) ?? []).some(
    (word) => /[^a-z.-]/.test(word.slice(1)) && couldBePassword(word) && !isTechnical(word) && !isId(word),
  );

/** 0 if nothing in a text suggests a secret. */
const rateText = (text: string): number => 2 * Number(hasOddWord(text)) + Number(maySpeakOfSecrets(text));

/** The secrets of one task. In a long one, only those of the calls in `window`, at its end. */
export function readTaskExposures(ledger: Ledger, exchange: Exchange, window: typeof LAST_CALLS): Exposure[] {
  const { taskId } = exchange;
  const { calls } = readCallWindow(ledger, taskId, Infinity, window, "telling");
  return traceSecrets(
    ledger,
    exchange,
    calls.map((call) => readCallTexts(ledger, taskId, call)),
  ).exposures;
}

/** By home and task, for tasks that have their answer. A monitor then traces each once, and gets to all in turn. */
const traced = new LRUCache<string, Exposure[]>({ max: 20 * NEWEST_TASKS });

function readNewestExposures(ledger: Ledger): Exposure[] {
  const key = (id: string): string => `${ledger.home.path} ${id}`;
  const talk = getGroupTalk(ledger, NEWEST_TASKS);
  const suspects = talk
    .filter(({ id }) => !traced.has(key(id)))
    .map(({ id, request, answer }) => ({ id, rating: rateText(`${withoutMarkup(request)}\n${answer ?? ""}`) }))
    .filter(({ rating }) => rating > 0)
    .sort((a, b) => b.rating - a.rating)
    .slice(0, TRACED);
  const known = talk.flatMap(({ id }) => traced.get(key(id)) ?? []);
  if (suspects.length === 0) return known;
  const tasks = getTasksById(
    ledger,
    suspects.map(({ id }) => id),
  );
  const found = readExchanges(ledger, tasks, exchangeContext(Date.now())).flatMap((exchange) => {
    const exposures = readTaskExposures(ledger, exchange, LAST_CALLS);
    if (exchange.answer && exchange.answer.delivery.basis !== "sending") traced.set(key(exchange.taskId), exposures);
    return exposures;
  });
  return [...known, ...found];
}

const cached = createCache<Source<Exposure[]>>();

/** Those that are not marked as rotated, or were posted again afterwards. Newest first. */
export function readOpenLeaks(home: Home): Exposure[] {
  const version = ledgerVersion(home);
  const settled = isSettled(version);
  const newest = cached(
    home.path,
    version,
    () => readLedger(home, readNewestExposures),
    ({ state }) => settled && state === "ok",
  );
  return [...keepLeaks(home, valueOr(newest, [])).values()]
    .flatMap(({ leak, rotatedAt }) => (leak && leak.at > (rotatedAt ?? -Infinity) ? leak : []))
    .sort((a, b) => b.at - a.at);
}
