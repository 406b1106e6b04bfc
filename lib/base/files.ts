import fs from "node:fs";
import type { Source } from "./source";
import { errorCode, errorMessage } from "./text";

export interface FileSlice {
  bytes: Buffer;
  /** Where `bytes` starts in the file. */
  offset: number;
  size: number;
  modifiedAt: number;
}

export function sourceFromFileError(error: unknown): Source<never> {
  if (errorCode(error) === "ENOENT") return { state: "absent" };
  if (errorCode(error) === "ELOOP") return { state: "unreadable", cause: "it is a symbolic link" };
  return { state: "unreadable", cause: errorMessage(error).replace(/, \w+ '.*'$/s, "") };
}

/**
 * Opens a file for reading, and throws unless it is a regular file. Symbolic links are refused because one could point
 * to a credentials file, and named pipes because reading one could block for ever.
 */
export function openRegularFile(file: string): { descriptor: number; stats: fs.Stats } {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  const stats = fs.fstatSync(descriptor);
  if (stats.isFile()) return { descriptor, stats };
  fs.closeSync(descriptor);
  throw new Error("it is not a regular file");
}

/** Reads at most `limit` bytes of a file, starting at the offset `from`. With "tail", it reads the last bytes. */
export function readBytes(file: string, limit: number, from: number | "tail" = 0): Source<FileSlice> {
  try {
    const { descriptor, stats } = openRegularFile(file);
    try {
      if (stats.size === 0) return { state: "empty" };
      const offset = from === "tail" ? Math.max(0, stats.size - limit) : Math.min(from, stats.size);
      const buffer = Buffer.allocUnsafe(Math.min(limit, stats.size - offset));
      const bytes = buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, offset));
      return { state: "ok", value: { bytes, offset, size: stats.size, modifiedAt: stats.mtimeMs } };
    } finally {
      fs.closeSync(descriptor);
    }
  } catch (error) {
    return sourceFromFileError(error);
  }
}

const utf8Decoder = new TextDecoder();
export const decodeUtf8 = (bytes: Uint8Array): string => utf8Decoder.decode(bytes);

export function listFolder(folder: string): Source<string[]> {
  try {
    return { state: "ok", value: fs.readdirSync(folder).sort() };
  } catch (error) {
    return sourceFromFileError(error);
  }
}

export function statOrNull(file: string): fs.Stats | null {
  try {
    return fs.statSync(file, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

/** Returns a string that changes whenever the file is written, replaced, removed or given other permissions. */
export function fileVersion(file: string): string {
  const stats = statOrNull(file);
  return stats ? `${stats.ino}:${stats.uid}:${stats.mode}:${stats.size}:${stats.mtimeMs}` : "none";
}

/** Whether a file exists and `file` is its canonical path, with no symbolic link in any part of the path. */
export function isSymlinkFreePath(file: string): boolean {
  try {
    return fs.realpathSync.native(file) === file;
  } catch {
    return false;
  }
}

export function resolveSymlinksIfPossible(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return file;
  }
}
