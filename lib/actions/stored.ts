// Reads artifacts, which are the files in which Hermit stores data such as a tool call's input and output.

import { createCache } from "@/lib/base/cache";
import { decodeUtf8, fileVersion, readBytes, statOrNull } from "@/lib/base/files";
import { asJsonObject, parseJson } from "@/lib/base/json";
import { valueOr } from "@/lib/base/source";
import { excerpt } from "@/lib/base/text";
import { fileMatchesHash, locateArtifact, readArtifact } from "@/lib/hermit/artifacts";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { getArtifact } from "@/lib/hermit/ledger/records";
import type { ArtifactDamage, StoredExcerpt } from "./action";

export const MAX_ARTIFACT_READ_BYTES = 2_000_000;

export interface StoredArtifact {
  id: string;
  text: string;
  cut: boolean;
  damage: ArtifactDamage | null;
}

function readArtifactUncached(ledger: Ledger, id: string, limit: number): StoredArtifact {
  const row = getArtifact(ledger, id);
  const read = row && readArtifact(ledger.home, row, limit);
  if (read?.state !== "ok") {
    return { id, text: "", cut: false, damage: read?.state === "unreadable" ? "unreadable" : "missing" };
  }
  return { id, text: read.value.text, cut: read.value.cut, damage: read.value.intact === false ? "altered" : null };
}

/**
 * Caches the last artifact read, because a call's output is read twice in a row: for its exit status, then its text.
 */
const lastArtifactByLedger = new WeakMap<Ledger, { stored: StoredArtifact; limit: number }>();

export function readStoredArtifact(ledger: Ledger, id: string, limit = MAX_ARTIFACT_READ_BYTES): StoredArtifact {
  const last = lastArtifactByLedger.get(ledger);
  if (last?.stored.id === id && !last.stored.cut && last.limit <= limit) return last.stored;
  const stored = readArtifactUncached(ledger, id, limit);
  lastArtifactByLedger.set(ledger, { stored, limit });
  return stored;
}

/** Reads the first `limit` characters of a plain-text artifact (a file that Hermit stored for a task). */
export function readArtifactExcerpt(ledger: Ledger, artifactId: string, limit: number): StoredExcerpt {
  const stored = readStoredArtifact(ledger, artifactId);
  const { text, cut } = excerpt(stored.text, limit);
  return { text, cut: cut || stored.cut, artifactId, damage: stored.damage };
}

/**
 * Parses JSON whose end may have been cut off. A long document is nearly always cut inside a string, so this tries
 * closing that string and the objects around it. Returns undefined if the text still cannot be parsed.
 */
export function parseTruncatedJson({ text, cut }: Pick<StoredArtifact, "text" | "cut">): unknown {
  if (!cut) return parseJson(text);
  // The text may end in the middle of an escape such as `\u00e9`, so also try dropping up to five characters.
  for (let dropped = 0; dropped < 6; dropped++) {
    for (const closing of ['"}', '"}}', '"']) {
      try {
        return JSON.parse(text.slice(0, text.length - dropped) + closing);
      } catch {}
    }
  }
  return undefined;
}

const MAX_EXIT_STATUS_READ_BYTES = 64_000;
const MAX_HASHED_BYTES = 16_000_000;
type ArtifactCheck = ArtifactDamage | "intact" | "unchecked";
const largeFileCheckCache = createCache<ArtifactCheck>();

/**
 * Checks an artifact's file against its hash. The result is `unchecked` if the file is too large to hash during a
 * request. A large file's result is cached until the file changes.
 */
export function checkArtifact(ledger: Ledger, id: string): ArtifactCheck {
  const row = getArtifact(ledger, id);
  const file = row && locateArtifact(ledger.home, row);
  if (!row || file?.state !== "ok") return file?.state === "unreadable" ? "unreadable" : "missing";
  const check = (): ArtifactCheck => {
    const matches = fileMatchesHash(file.value, row.hash);
    if (matches.state === "ok") return matches.value ? "intact" : "altered";
    return matches.state === "absent" ? "missing" : "unreadable";
  };
  const size = statOrNull(file.value)?.size ?? 0;
  if (size > MAX_HASHED_BYTES) return "unchecked";
  return size > MAX_EXIT_STATUS_READ_BYTES ? largeFileCheckCache(file.value, fileVersion(file.value), check) : check();
}

/** The damage to report for an artifact's file. Null does not prove the file intact: it may be too large to hash. */
export function findArtifactDamage(ledger: Ledger, id: string): ArtifactDamage | null {
  const result = checkArtifact(ledger, id);
  return result === "intact" || result === "unchecked" ? null : result;
}

/** Matches the error texts that Hermit's MCP client, sub-agents and runtime return instead of raising an exception. */
const TOOL_ERROR_TEXT_PATTERN = /^(Error(:| calling | executing )|\[Subagent '[^']*' (error|unavailable):)/;

function isErrorResult(result: unknown): boolean {
  if (typeof result === "string") return TOOL_ERROR_TEXT_PATTERN.test(result);
  const { success, ok, is_error, isError, error } = asJsonObject(result);
  return success === false || ok === false || is_error === true || isError === true || (!!error && !success && !ok);
}

export interface ExitStatus {
  exitCode: number | null;
  timedOut: boolean;
  returnedError: boolean;
  damage: ArtifactDamage | null;
}

/**
 * Reads a tool call's exit status from its stored output. Only the start and end of a long output are parsed: Hermit
 * sorts JSON keys, so `returncode` comes first and `timed_out` comes last.
 */
export function readExitStatus(ledger: Ledger, id: string): ExitStatus {
  const { text, cut, damage } = readStoredArtifact(ledger, id, MAX_EXIT_STATUS_READ_BYTES);
  if (!cut) {
    const result = parseJson(text);
    const { returncode, timed_out } = asJsonObject(result);
    const exitCode = Number.isInteger(returncode) ? Number(returncode) : null;
    return { exitCode, timedOut: timed_out === true, returnedError: isErrorResult(result), damage };
  }
  const row = getArtifact(ledger, id);
  const file = row && valueOr(locateArtifact(ledger.home, row), null);
  const tail = file ? valueOr(readBytes(file, 40, "tail"), null) : null;
  const exitCode = /^\{\s*"returncode":\s*(-?\d+)/.exec(text)?.[1];
  return {
    exitCode: exitCode === undefined ? null : Number(exitCode),
    timedOut: tail !== null && /"timed_out":\s*true\s*\}\s*$/.test(decodeUtf8(tail.bytes)),
    returnedError: text.startsWith('"') && TOOL_ERROR_TEXT_PATTERN.test(text.slice(1)),
    damage: findArtifactDamage(ledger, id),
  };
}
