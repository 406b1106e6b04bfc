// Reads the copies of an agent's conversations that Collie caches on disk, which are available while the agent is down.
import path from "node:path";
import { statOrNull } from "@/lib/base/files";
import type { StateFolderReader } from "./state-files";
import { buildTranscript, type Transcript } from "./transcript";
import { parseWireId } from "./wire";

const MIB = 1024 * 1024;
/** The most bytes to read of one cached conversation. Collie rewrites a cache file once it passes 8 MiB. */
const MAX_CACHE_FILE_BYTES = 9 * MIB;
const TOTAL_CACHE_READ_LIMITS = { files: 100, bytes: 16 * MIB };

export interface CachedConversation {
  id: string;
  modifiedAt: number;
  /** The conversation's content. Null if its cache file was not read, because newer files used up `TOTAL_CACHE_READ_LIMITS`. */
  transcript: Transcript | null;
  /** The agent's epoch (an id that changes at each start) when Collie last read this conversation. */
  epoch: string | null;
}

/**
 * Reads an agent's cached conversations, newest first. Early builds of Collie had a single agent, and stored its cache
 * files directly in `durable/`.
 */
export function readCachedConversations(
  state: StateFolderReader,
  agent: { name: string; durableOnly: boolean },
  wanted?: string,
): CachedConversation[] {
  const own = path.join("durable", agent.name);
  const folder = agent.durableOnly && !statOrNull(state.path(own)) ? "durable" : own;
  const files = state
    .names(folder)
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => {
      const stem = path.basename(name, ".jsonl");
      const conversationId = parseWireId(Buffer.from(stem, "base64url").toString());
      const stats = statOrNull(state.path(path.join(folder, name)));
      return conversationId && stats ? [{ conversationId, stem: path.join(folder, stem), stats }] : [];
    })
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  return files.map(({ conversationId, stem, stats }, index) => {
    const read =
      conversationId === wanted || (index < TOTAL_CACHE_READ_LIMITS.files && bytes < TOTAL_CACHE_READ_LIMITS.bytes);
    bytes += stats.size;
    return {
      id: conversationId,
      modifiedAt: Math.floor(stats.mtimeMs),
      transcript: read ? buildTranscript(state.rows(`${stem}.jsonl`, MAX_CACHE_FILE_BYTES)) : null,
      epoch: read ? parseWireId(state.document(`${stem}.cursor.json`).epoch) : null,
    };
  });
}
