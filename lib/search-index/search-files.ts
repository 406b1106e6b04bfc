// Searches a service's exit records and logs directly. They are not indexed, because Hermit rewrites them in place and
// they are cheap to read: exit records are small, and logs are read from the end.

import path from "node:path";
import { createCache } from "@/lib/base/cache";
import { fileVersion } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { links, withQuery } from "@/lib/base/links";
import { isOk, type Source, valueOr } from "@/lib/base/source";
import { type Home, listAdapters } from "@/lib/hermit/homes";
import { lifecycleFiles } from "@/lib/hermit/layout";
import { type LifecycleRecord, readExitHistory, readServiceStatusFile } from "@/lib/hermit/lifecycle";
import { readLogs } from "@/lib/hermit/logs/files";
import { maskHostSecrets } from "@/lib/hermit/logs/host-secrets";
import { getLogMarks, type Log } from "@/lib/hermit/logs/log";
import { MAX_SEARCHED_BYTES, readLines } from "@/lib/hermit/logs/window";
import type { Translator } from "@/lib/i18n/translator";
import { foldForSearch } from "./fold";
import type { SortableSearchHit } from "./hit";
import { containsAllTerms, findSnippet, type SearchTerms } from "./matching";

interface SearchableFileEntry {
  at: number | null;
  key: string;
  href: string;
  text: string;
}

interface SearchableFileContent {
  passages: SearchableFileEntry[];
  /** True if the file was too long to search in full, so that its older part was skipped. */
  cut: boolean;
}

export interface SearchableLogOrExitFile {
  name: string;
  adapter: string;
  kind: "exit" | "log";
  content: Source<{ passages: (SearchableFileEntry & { folded: string })[]; cut: boolean }>;
}

function lifecycleRecordToSearchEntry(record: LifecycleRecord, href: string): SearchableFileEntry {
  const { phase, reason, signal, pid, detail, exception, at } = record;
  const parts = [phase, reason, signal, pid && `PID ${pid}`, detail, exception?.type, exception?.message];
  const text = maskHostSecrets(`${parts.filter(Boolean).join(" · ")}\n${exception?.traceback ?? ""}`);
  return { at, key: sha256(`${at} ${text}`).slice(0, 16), href, text };
}

function readExitHistoryForSearch(home: Home, adapter: string): Source<SearchableFileContent> {
  const history = readExitHistory(home, adapter);
  if (history.state !== "ok") return history;
  const { records, cut } = history.value;
  return {
    state: "ok",
    value: { passages: records.map((record) => lifecycleRecordToSearchEntry(record, links.exits)), cut },
  };
}

function readStatusFileForSearch(home: Home, adapter: string): Source<SearchableFileContent> {
  const status = readServiceStatusFile(home, adapter);
  if (status.state !== "ok") return status;
  return { state: "ok", value: { passages: [lifecycleRecordToSearchEntry(status.value, links.status)], cut: false } };
}

/**
 * Returns the lines of a log to search. These are all the lines in the last `MAX_SEARCHED_BYTES` of the file. From the
 * older part, only marks (recognised lines) are included, each with its error text.
 */
function readLogLinesForSearch(log: Log): Source<SearchableFileContent> {
  const { file } = log;
  const from = (valueOr(log.content, null)?.size ?? 0) - MAX_SEARCHED_BYTES;
  const tail = readLines(log, from, Infinity);
  if (tail.state !== "ok") return tail;
  const earlier = getLogMarks(log)
    .filter(({ offset }) => offset < from)
    .map(({ text, cause, offset }) => ({ offset, text: cause && !text.includes(cause) ? `${text}\n${cause}` : text }));
  // A retry loop writes one line thousands of times, so keep only the first occurrence of each line.
  const lines = new Map([...earlier, ...tail.value].reverse().map(({ text, offset }) => [text, offset]));
  const passages = [...lines].map(([text, offset]) => ({
    at: null,
    key: `${file} ${String(offset).padStart(15, "0")}`,
    href: links.log(file, offset),
    text,
  }));
  return { state: "ok", value: { passages, cut: from > 0 } };
}

const searchableContentCache = createCache<SearchableLogOrExitFile["content"]>();

function addNormalizedSearchText(source: Source<SearchableFileContent>): SearchableLogOrExitFile["content"] {
  if (source.state !== "ok") return source;
  const passages = source.value.passages.map((passage) => ({ ...passage, folded: foldForSearch(passage.text) }));
  return { state: "ok", value: { ...source.value, passages } };
}

function readCachedSearchableContent(
  home: Home,
  name: string,
  read: () => Source<SearchableFileContent>,
  version?: string,
): SearchableLogOrExitFile["content"] {
  const file = path.join(home.path, name);
  return searchableContentCache(file, version ?? fileVersion(file), () => addNormalizedSearchText(read()), isOk);
}

export function readLogAndExitFilesForSearch(home: Home): SearchableLogOrExitFile[] {
  const files = listAdapters(home).flatMap((adapter) => {
    const file = (
      kind: SearchableLogOrExitFile["kind"],
      name: string,
      read: () => Source<SearchableFileContent>,
      version?: string,
    ): SearchableLogOrExitFile => ({
      name,
      adapter,
      kind,
      content: readCachedSearchableContent(home, name, read, version),
    });
    return [
      file("exit", lifecycleFiles(adapter).history, () => readExitHistoryForSearch(home, adapter)),
      file("exit", lifecycleFiles(adapter).status, () => readStatusFileForSearch(home, adapter)),
      ...readLogs(home, adapter).map((log) =>
        file("log", `logs/${log.file}`, () => readLogLinesForSearch(log), valueOr(log.content, null)?.version),
      ),
    ];
  });
  return files.filter((file) => files.find(({ name }) => name === file.name) === file);
}

export function searchLogAndExitFiles(files: SearchableLogOrExitFile[], terms: SearchTerms): SortableSearchHit[] {
  // Track the records already returned, because the service's status file duplicates the newest exit record.
  const seen = new Set<string>();
  return files.flatMap(({ name, adapter, kind, content }) => {
    const passages = (valueOr(content, null)?.passages ?? []).filter(({ folded }) => containsAllTerms(folded, terms));
    return passages
      .filter(({ key }) => !seen.has(key) && seen.add(key))
      .map(({ at, key, href, text }) => ({
        at: at ?? 0,
        key,
        kind,
        hit: () => ({
          taskId: null,
          kind,
          ...findSnippet(text, terms),
          href: withQuery(href, { adapter }),
          at,
          source: name,
        }),
      }));
  });
}

export function describeUnsearchedFiles(files: SearchableLogOrExitFile[], t: Translator): string[] {
  return files.flatMap(({ name: file, content }) => {
    if (content.state === "unreadable") return [t("source.unreadable", { file, cause: content.cause })];
    return valueOr(content, null)?.cut ? [t("search.gap.file", { file })] : [];
  });
}
