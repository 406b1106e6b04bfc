// Reads the files in Collie's state folder, with a limit on how many bytes are read from each.
import path from "node:path";
import { decodeUtf8, listFolder, readBytes } from "@/lib/base/files";
import { isJsonObject, type JsonObject } from "@/lib/base/json";
import type { Source } from "@/lib/base/source";
import { quotedText } from "@/lib/i18n/phrase";
import type { FileDamage } from "./damage";
import { parseJsonOrUndefined } from "./wire";

const MAX_JSON_FILE_BYTES = 4 * 1024 * 1024;
/** The most unparsable lines to skip before giving up on a file, since each failed parse is slow. */
const MAX_UNPARSABLE_LINES = 1000;

/**
 * Reads files in Collie's state folder, and records each failed or partial read in `damage`. Its methods take paths
 * relative to that folder.
 */
export class StateFolderReader {
  readonly damage: FileDamage[] = [];

  constructor(private readonly folder: string) {
    if (listFolder(folder).state === "absent") this.damage.push({ file: folder, kind: "absent" });
  }

  path = (file: string): string => path.join(this.folder, file);

  private valueOrNote<T>(file: string, source: Source<T>): T | null {
    if (source.state === "unreadable") this.damage.push({ file, kind: "unreadable", cause: quotedText(source.cause) });
    return source.state === "ok" ? source.value : null;
  }

  names(folder: string): string[] {
    return this.valueOrNote(folder, listFolder(this.path(folder))) ?? [];
  }

  document(file: string): JsonObject {
    const source = readBytes(this.path(file), MAX_JSON_FILE_BYTES);
    const read = this.valueOrNote(file, source);
    const value = read && parseJsonOrUndefined(decodeUtf8(read.bytes));
    if (isJsonObject(value)) return value;
    if (read || source.state === "empty") this.damage.push({ file, kind: "invalid" });
    return {};
  }

  /** Parses the last `limit` bytes of a file that has one JSON object on each line, and returns the objects. */
  rows(file: string, limit: number): JsonObject[] {
    const read = this.valueOrNote(file, readBytes(this.path(file), limit, "tail"));
    if (!read) return [];
    const lines = decodeUtf8(read.bytes)
      .split("\n")
      .slice(read.offset > 0 ? 1 : 0)
      .map((line) => line.trim())
      .filter(Boolean);
    const rows: JsonObject[] = [];
    let torn = 0;
    while (lines.length > 0 && torn < MAX_UNPARSABLE_LINES) {
      const row = parseJsonOrUndefined(lines.pop() ?? "");
      if (isJsonObject(row)) rows.push(row);
      else torn++;
    }
    if (torn > 0) this.damage.push({ file, kind: "torn", lines: torn });
    if (read.offset > 0 || lines.length > 0) this.damage.push({ file, kind: "cut" });
    return rows.reverse();
  }
}
