// Bounded reads of the files in Collie's state folder.
import path from "node:path";
import { decode, listFolder, readBytes, type Source } from "@/lib/hermit/source";
import { type Fields, isFields, parseJson } from "@/lib/values/json";

const DOCUMENT_LIMIT = 4 * 1024 * 1024;

/** A file that could not be read whole. */
export type Damage = { file: string } & (
  | { kind: "unreadable"; cause: string }
  | { kind: "invalid" }
  | { kind: "torn"; lines: number }
  | { kind: "cut" }
);

/** Reads what it can, and lists in `damage` what it could not. Files are named relative to the folder. */
export class StateFolder {
  readonly damage: Damage[] = [];

  constructor(private readonly folder: string) {}

  path = (file: string): string => path.join(this.folder, file);

  private take<T>(file: string, source: Source<T>): T | null {
    if (source.state === "unreadable") this.damage.push({ file, kind: "unreadable", cause: source.cause });
    return source.state === "ok" ? source.value : null;
  }

  names(folder: string): string[] {
    return this.take(folder, listFolder(this.path(folder))) ?? [];
  }

  document(file: string): Fields {
    const source = readBytes(this.path(file), DOCUMENT_LIMIT);
    const read = this.take(file, source);
    const value = read && parseJson(decode(read.bytes));
    if (isFields(value)) return value;
    if (read || source.state === "empty") this.damage.push({ file, kind: "invalid" });
    return {};
  }

  /** The JSON lines in the last `limit` bytes. */
  rows(file: string, limit: number): Fields[] {
    const read = this.take(file, readBytes(this.path(file), limit, "tail"));
    if (!read) return [];
    if (read.offset > 0) this.damage.push({ file, kind: "cut" });
    const lines = decode(read.bytes)
      .split("\n")
      .slice(read.offset > 0 ? 1 : 0)
      .map((line) => line.trim())
      .filter(Boolean);
    // A failed parse is slow, so a line that cannot be an object is not tried.
    const rows = lines.map((line) => line.startsWith("{") && line.endsWith("}") && parseJson(line)).filter(isFields);
    if (rows.length < lines.length) this.damage.push({ file, kind: "torn", lines: lines.length - rows.length });
    return rows;
  }
}
