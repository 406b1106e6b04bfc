// Reconstructs what it can of the system prompt. Hermit builds that prompt at each start or reload, and does not store
// its text. It stores only a "context pack": a JSON file that lists the memories it chose for the prompt.
import path from "node:path";
import { parseTruncatedJson, readStoredArtifact } from "@/lib/actions/stored";
import { groupBy, maxBy } from "@/lib/base/collections";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { decodeUtf8, readBytes, statOrNull } from "@/lib/base/files";
import { asArray, asJsonObject, asString } from "@/lib/base/json";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getStartupContextPacks, type StartupContextPack } from "@/lib/hermit/ledger/packs";
import { getTaskPage } from "@/lib/hermit/ledger/tasks";
import { readExitHistory, readServiceStatusFile } from "@/lib/hermit/lifecycle";
import type { Memory } from "@/lib/hermit/memory";

/** Hermit puts at most this many memories of each category into the system prompt. */
const MEMORIES_PER_CATEGORY = 3;
/**
 * At startup, Hermit stores a context pack (the memories for its system prompt) and records its start time. The two
 * belong to the same start if they are at most this far apart. A slow MCP server can separate them by minutes.
 */
const MAX_STARTUP_TIME = 5 * MINUTE;
/**
 * The longest time between a CLI command such as `hermit run` building its system prompt and starting its task. A
 * prompt that is followed this quickly by a CLI task is taken to be the command's, not the service's.
 */
const MAX_COMMAND_START_DELAY = 10 * SECOND;
const MAX_PROMPT_RECORDS_TRIED = 20;
const MAX_CONTEXT_FILE_BYTES = 100_000;

export interface MemoryIdAndText {
  id: string;
  text: string;
}

export interface SystemPrompt extends StartupContextPack {
  /**
   * True if the service's start time is on record, so that this prompt is known to be the service's. If false, the
   * prompt is a best guess, and another Hermit process may have built it.
   */
  isCertain: boolean;
  /** The memories that Hermit put into the system prompt. Null if the file that lists them is missing or damaged. */
  standing: MemoryIdAndText[] | null;
  /** Memories that were meant for the system prompt, but were left out because their category had reached its limit. */
  surplus: MemoryIdAndText[];
}

export const parseMemoryEntries = (entries: unknown): (MemoryIdAndText & { category: unknown })[] =>
  asArray(entries)
    .map(asJsonObject)
    .flatMap(({ memory_id, belief_id, claim_text, content, category }) => {
      const id = asString(memory_id ?? belief_id);
      return id ? { id, text: asString(claim_text ?? content) ?? "", category } : [];
    });

/** Returns the time of the service's last start or reload before `time`, if a record of it remains. */
function findServiceStartTime(home: Home, adapter: string, time: number): number | undefined {
  const status = valueOr(readServiceStatusFile(home, adapter), null);
  if (status?.startedAt && status.startedAt <= time) return status.startedAt;
  const exits = valueOr(readExitHistory(home, adapter), null)?.records ?? [];
  return exits.findLast(({ startedAt, at }) => startedAt && startedAt <= time && time <= at)?.startedAt ?? undefined;
}

function findPromptRecordNearStartTime(ledger: Ledger, row: number, startedAt: number): StartupContextPack | null {
  const near = [...getStartupContextPacks(ledger, row, startedAt - MAX_STARTUP_TIME)].filter(
    ({ at }) => at <= startedAt + MAX_STARTUP_TIME,
  );
  return maxBy(near, ({ at }) => -Math.abs(at - startedAt));
}

/**
 * Guesses which context pack (the stored list of a system prompt's memories) was in use when no start time is on
 * record. Picks the newest pack before artifact row `row`. If `isService`, packs that CLI commands built are skipped.
 */
function guessStartupPromptRecord(ledger: Ledger, row: number, isService: boolean): StartupContextPack | null {
  let [tried, newerAt] = [0, Infinity];
  for (const pack of getStartupContextPacks(ledger, row)) {
    const soonAfter = { channel: "cli", from: pack.at, to: Math.min(pack.at + MAX_COMMAND_START_DELAY, newerAt - 1) };
    if (!isService || getTaskPage(ledger, soonAfter, 1).rows.length === 0) return pack;
    newerAt = pack.at;
    if (++tried === MAX_PROMPT_RECORDS_TRIED) break;
  }
  return null;
}

/**
 * Reconstructs the system prompt that was in use at time `at` by a service of one of `adapters`. `row` is the row
 * number that the ledger's `artifacts` table had reached by then; later artifacts are ignored.
 */
export function readSystemPrompt(
  ledger: Ledger,
  adapters: string[],
  { row, at }: { row: number; at: number },
): SystemPrompt | null {
  const starts = adapters.flatMap((adapter) => findServiceStartTime(ledger.home, adapter, at) ?? []);
  const pack =
    starts.length > 0
      ? findPromptRecordNearStartTime(ledger, row, Math.max(...starts))
      : guessStartupPromptRecord(ledger, row, adapters.length > 0);
  if (!pack) return null;
  const stored = readStoredArtifact(ledger, pack.id);
  const claims = parseMemoryEntries(asJsonObject(parseTruncatedJson(stored)).static_memory);
  const categories = [...groupBy(claims, ({ category }) => category).values()];
  return {
    ...pack,
    isCertain: starts.length === 1,
    standing: stored.damage || stored.cut ? null : categories.flatMap((own) => own.slice(0, MEMORIES_PER_CATEGORY)),
    surplus: categories.flatMap((own) => own.slice(MEMORIES_PER_CATEGORY)),
  };
}

export type MemorySystemPromptStatus = "given" | "waiting" | "surplus" | "unreachable";

/**
 * Says whether a memory is in the system prompt (`given`), and if not, why. Returns null for a memory that is not meant
 * for the system prompt, or if the records do not say.
 */
export function getMemorySystemPromptStatus(
  memory: Memory,
  prompt: SystemPrompt | null,
): MemorySystemPromptStatus | null {
  const isIn = (claims: MemoryIdAndText[]): boolean => claims.some(({ id }) => id === memory.id);
  if (prompt?.standing && isIn(prompt.standing)) return "given";
  if (!memory.isStanding) return null;
  // A standing memory can reach the model only through the system prompt. Hermit loads into that prompt only memories
  // whose scope is global, the default workspace or `memory/`, so a memory with any other scope is never sent.
  if (memory.scope !== "global" && !/^workspace:default$|\/memory$/.test(memory.scopeRef ?? "")) return "unreachable";
  if (!prompt) return null;
  return isIn(prompt.surplus) ? "surplus" : memory.at > prompt.at ? "waiting" : null;
}

export type ContextFileReadResult =
  { state: "absent" | "unreadable" } | { state: "unchanged" | "edited"; text: string; cut: boolean; editedAt: number };

/**
 * Reads the home's `context.md`, which Hermit includes in its system prompt, and reports whether the file has been
 * edited since `startedAt`.
 */
export function readContextFile(home: Home, startedAt: number): ContextFileReadResult {
  const file = path.join(home.path, "context.md");
  const read = readBytes(file, MAX_CONTEXT_FILE_BYTES);
  if (read.state === "absent" || read.state === "unreadable") return { state: read.state };
  const { mtimeMs: editedAt = Infinity, size = 0 } = statOrNull(file) ?? {};
  const text = read.state === "ok" ? decodeUtf8(read.value.bytes).trim() : "";
  return {
    state: editedAt < startedAt + SECOND ? "unchanged" : "edited",
    text,
    cut: size > MAX_CONTEXT_FILE_BYTES,
    editedAt,
  };
}
