// Hermit builds the system prompt at each start or reload, and stores only the memories that it chose for it.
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

/** Hermit puts this many standing memories of each category into the prompt. */
const MEMORIES_PER_CATEGORY = 3;
/** The most by which a start's context pack and its recorded start time may differ, as when an MCP server is slow. */
const MAX_STARTUP_TIME = 5 * MINUTE;
/** A command such as `hermit run` begins its task this soon after it has built its prompt. */
const MAX_COMMAND_START_DELAY = 10 * SECOND;
const MAX_CONTEXT_PACKS_TRIED = 20;
const MAX_CONTEXT_FILE_BYTES = 100_000;

export interface MemoryClaim {
  id: string;
  text: string;
}

export interface SystemPrompt extends StartupContextPack {
  /** False if the service's records do not reach back to this start, which may then have been another process's. */
  isCertain: boolean;
  /** The standing memories in the prompt. Null if the start's context pack is missing or damaged. */
  standing: MemoryClaim[] | null;
  /** Standing memories that were left out of the prompt because their category was full. */
  surplus: MemoryClaim[];
}

export const parseMemoryClaims = (entries: unknown): (MemoryClaim & { category: unknown })[] =>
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

function findPackNearStart(ledger: Ledger, row: number, startedAt: number): StartupContextPack | null {
  const near = [...getStartupContextPacks(ledger, row, startedAt - MAX_STARTUP_TIME)].filter(
    ({ at }) => at <= startedAt + MAX_STARTUP_TIME,
  );
  return maxBy(near, ({ at }) => -Math.abs(at - startedAt));
}

/**
 * Guesses the start's context pack. For a service, it is the newest that no CLI command built; otherwise the newest.
 */
function guessStartupContextPack(ledger: Ledger, row: number, isService: boolean): StartupContextPack | null {
  let [tried, newerAt] = [0, Infinity];
  for (const pack of getStartupContextPacks(ledger, row)) {
    const soonAfter = { channel: "cli", from: pack.at, to: Math.min(pack.at + MAX_COMMAND_START_DELAY, newerAt - 1) };
    if (!isService || getTaskPage(ledger, soonAfter, 1).rows.length === 0) return pack;
    newerAt = pack.at;
    if (++tried === MAX_CONTEXT_PACKS_TRIED) break;
  }
  return null;
}

/**
 * Reconstructs the system prompt that the service of one of `adapters` was using at time `at`, when the artifact in row
 * `row` was written.
 */
export function readSystemPrompt(
  ledger: Ledger,
  adapters: string[],
  { row, at }: { row: number; at: number },
): SystemPrompt | null {
  const starts = adapters.flatMap((adapter) => findServiceStartTime(ledger.home, adapter, at) ?? []);
  const pack =
    starts.length > 0
      ? findPackNearStart(ledger, row, Math.max(...starts))
      : guessStartupContextPack(ledger, row, adapters.length > 0);
  if (!pack) return null;
  const stored = readStoredArtifact(ledger, pack.id);
  const claims = parseMemoryClaims(asJsonObject(parseTruncatedJson(stored)).static_memory);
  const categories = [...groupBy(claims, ({ category }) => category).values()];
  return {
    ...pack,
    isCertain: starts.length === 1,
    standing: stored.damage || stored.cut ? null : categories.flatMap((own) => own.slice(0, MEMORIES_PER_CATEGORY)),
    surplus: categories.flatMap((own) => own.slice(MEMORIES_PER_CATEGORY)),
  };
}

export type MemoryPromptInclusion = "given" | "waiting" | "surplus" | "unreachable";

/**
 * Whether a standing memory is in the prompt, and if not, why. Null for other memories, or if the records do not say.
 */
export function memoryPromptInclusion(memory: Memory, prompt: SystemPrompt | null): MemoryPromptInclusion | null {
  const isIn = (claims: MemoryClaim[]): boolean => claims.some(({ id }) => id === memory.id);
  if (prompt?.standing && isIn(prompt.standing)) return "given";
  if (!memory.isStanding) return null;
  // Hermit never recalls a standing memory per request, and at startup it loads only those scoped globally, to the
  // default workspace or to `memory/`. Any other never reaches the model.
  if (memory.scope !== "global" && !/^workspace:default$|\/memory$/.test(memory.scopeRef ?? "")) return "unreachable";
  if (!prompt) return null;
  return isIn(prompt.surplus) ? "surplus" : memory.at > prompt.at ? "waiting" : null;
}

export type ContextFile =
  { state: "absent" | "unreadable" } | { state: "unchanged" | "edited"; text: string; cut: boolean; editedAt: number };

/** Reads `context.md`, and reports whether it has been edited since `startedAt`. */
export function readContextFile(home: Home, startedAt: number): ContextFile {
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
