// Finds secrets that were posted in a group chat. A diagnosis cannot wait for the index, so this scans the newest tasks
// directly. Leaks in older tasks come from the store, where earlier diagnoses and the indexer saved them.
import { LRUCache } from "lru-cache";
import { hashSecretToId, traceSecrets } from "@/lib/actions/secrets";
import { type CallInputAndOutputText, readCallTexts } from "@/lib/actions/texts";
import { readCallWindow } from "@/lib/actions/window";
import { createCache } from "@/lib/base/cache";
import type { SecretExposure } from "@/lib/base/exposures";
import { type Source, valueOr } from "@/lib/base/source";
import { buildExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import { type Home, hasNoRecentWrite, ledgerChangeStamp } from "@/lib/hermit/homes";
import { getGroupAndJobMessages } from "@/lib/hermit/ledger/group-talk";
import { type Ledger, readLedger } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { withoutMarkup } from "@/lib/hermit/markup";
import { findSecretLikeWords, mayContainSecrets } from "@/lib/redaction/sure";
import { readSecretLeakStatuses, saveGroupChatSecretLeaks } from "@/lib/store/secrets";

const MAX_TASKS_SCANNED = 100;
/**
 * How many tasks one scan searches thoroughly for secrets, including their last tool calls. The tasks that look most
 * likely to contain a secret are chosen.
 */
const MAX_TASKS_SEARCHED_THOROUGHLY = 8;
const LAST_CALLS_READ_LIMITS = { whole: 6, size: 6 };

const PASSWORD_LABEL_PATTERN = /(?:pass(?:word|wd|phrase|code)|密码|口令)["']? ?[=:：是为]/i;

/** Reads the input and output of a task's last few tool calls, or of all its calls if it made only a few. */
function readLastCallTexts(ledger: Ledger, taskId: string): CallInputAndOutputText[] {
  return readCallWindow(ledger, taskId, Infinity, LAST_CALLS_READ_LIMITS, "telling").calls.map((call) =>
    readCallTexts(ledger, taskId, call),
  );
}

/**
 * Masks the secrets in a text that was quoted from a task. It also reads the task's last tool calls, since some strings
 * can be recognised as secrets only from a call's input or output.
 */
export function maskSecretsInTaskQuote(ledger: Ledger, taskId: string, text: string): string {
  if (findSecretLikeWords(text).length === 0 && !PASSWORD_LABEL_PATTERN.test(text)) return text;
  const [exchange] = readExchanges(ledger, getTasksById(ledger, [taskId]), buildExchangeLogContext(Date.now()));
  if (!exchange) return text;
  const { exposures, mask } = traceSecrets(ledger, exchange, readLastCallTexts(ledger, taskId));
  return exposures.length > 0 ? mask(text) : text;
}

/**
 * Caches the exposed secrets found in each answered task, by home and task id. Each diagnosis examines only a few
 * tasks, so the cache lets the next one move on to tasks that have not been examined.
 */
const exposuresByTaskCache = new LRUCache<string, SecretExposure[]>({ max: 20 * MAX_TASKS_SCANNED });

/**
 * Finds the secrets exposed in the newest tasks of group chats and scheduled jobs. Tasks are first filtered by cheap
 * tests, because the thorough search takes tens of milliseconds the first time that a process runs it.
 */
function readRecentSecretExposures(ledger: Ledger): SecretExposure[] {
  const key = (id: string): string => `${ledger.home.path} ${id}`;
  const talk = getGroupAndJobMessages(ledger, MAX_TASKS_SCANNED);
  const kept = readSecretLeakStatuses(ledger.home);
  const suspects = talk
    .filter(({ id }) => !exposuresByTaskCache.has(key(id)))
    .flatMap(({ id, at, request, answer }) => {
      const text = `${withoutMarkup(request)}\n${answer ?? ""}`;
      const isKept = (word: string): boolean =>
        kept.size > 0 && (kept.get(hashSecretToId(ledger, word))?.leak?.at ?? 0) >= Math.floor(at);
      const odd = findSecretLikeWords(text);
      const words = odd.filter((word) => !isKept(word));
      const isSuspect = odd.length > 0 ? words.length > 0 : PASSWORD_LABEL_PATTERN.test(text);
      return isSuspect ? { id, words, isLabelled: mayContainSecrets(text) } : [];
    })
    .sort((a, b) => Number(b.isLabelled) - Number(a.isLabelled))
    .slice(0, MAX_TASKS_SEARCHED_THOROUGHLY);
  const known = talk.flatMap(({ id }) => exposuresByTaskCache.get(key(id)) ?? []);
  if (suspects.length === 0) return known;
  const tasks = getTasksById(
    ledger,
    suspects.map(({ id }) => id),
  );
  const found = readExchanges(ledger, tasks, buildExchangeLogContext(Date.now())).flatMap((exchange) => {
    const { taskId, answer } = exchange;
    const { words = [], isLabelled } = suspects.find(({ id }) => id === taskId) ?? {};
    const calls = readLastCallTexts(ledger, taskId).filter(({ input, output }) => {
      const text = `${input.text}\n${output.text}`;
      return (words.length === 0 || words.some((word) => text.includes(word))) && mayContainSecrets(text);
    });
    const exposures = isLabelled || calls.length > 0 ? traceSecrets(ledger, exchange, calls).exposures : [];
    if (answer && answer.delivery.basis !== "sending") exposuresByTaskCache.set(key(taskId), exposures);
    return exposures;
  });
  return [...known, ...found];
}

const newestExposuresCache = createCache<Source<SecretExposure[]>>();

/** Lists the leaked secrets that are not marked as rotated, or were posted again after rotation. Newest first. */
export function readUnrotatedLeaks(home: Home): SecretExposure[] {
  const version = ledgerChangeStamp(home);
  const settled = hasNoRecentWrite(version);
  const newest = newestExposuresCache(
    home.path,
    version,
    () => readLedger(home, readRecentSecretExposures),
    ({ state }) => settled && state === "ok",
  );
  return [...saveGroupChatSecretLeaks(home, valueOr(newest, [])).values()]
    .flatMap(({ leak, rotatedAt }) => (leak && leak.at > (rotatedAt ?? -Infinity) ? leak : []))
    .sort((a, b) => b.at - a.at);
}
