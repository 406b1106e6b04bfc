// Saves each Collie agent's responses and request times on disk, one folder per agent, for later runs of the console.

import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { decodeUtf8, listFolder, readBytes, statOrNull } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { parseJson } from "@/lib/base/json";
import { valueOr } from "@/lib/base/source";
import { errorCode } from "@/lib/base/text";
import { catalog } from "@/messages";
import type { AgentConnectionSettings } from "./settings";
import type { AgentResponse } from "./wire";

const MIN_REQUEST_INTERVAL_MS = 10 * SECOND;
const SAVED_REPLY_RETENTION_MS = 15 * MINUTE;
const MAX_SAVED_REPLY_BYTES = 64 * 1024 * 1024;

const shortSha256 = (text: string): string => sha256(text).slice(0, 32);

/** Whether `at` is within `length` milliseconds of now, in either direction, since the clock may have been set back. */
const isRecent = (at: number, length: number): boolean => Math.abs(Date.now() - at) < length;

/**
 * Deletes every saved agent response that is older than `SAVED_REPLY_RETENTION_MS`, because responses contain private
 * conversations. That includes the responses of agents that are no longer configured.
 */
export function deleteExpiredSavedReplies(root: string): void {
  const filesIn = (folder: string) => valueOr(listFolder(folder), []).map((name) => path.join(folder, name));
  for (const file of filesIn(root).flatMap(filesIn)) {
    const stats = path.basename(file).startsWith("reply-") && statOrNull(file);
    if (stats && !isRecent(stats.mtimeMs, SAVED_REPLY_RETENTION_MS)) fs.rmSync(file, { force: true });
  }
}

/**
 * Stores one agent's responses and request times in a folder. The folder's name is a hash of the agent's settings, so
 * an agent whose settings change starts with an empty folder.
 */
export class AgentResponseStore {
  private readonly folder: string;

  constructor(root: string, entry: AgentConnectionSettings) {
    this.folder = path.join(root, shortSha256(JSON.stringify(entry)));
  }

  private file = (name: string): string => path.join(this.folder, name);
  private names = (): string[] => valueOr(listFolder(this.folder), []);
  private writtenAt = (name: string): number | null => statOrNull(this.file(name))?.mtimeMs ?? null;
  private remove = (name: string): void => fs.rmSync(this.file(name), { force: true });
  /**
   * Returns the number of the latest request to the agent's URL. Each request creates an empty file (`turn-1`, `turn-2`
   * and so on), whose modification time records when it was sent.
   */
  private lastRequestNumber = (): number =>
    Math.max(0, ...this.names().map((name) => Number(/^turn-(\d+)$/.exec(name)?.[1] ?? 0)));

  /** Creates a file atomically. Returns false if it already exists. */
  private create(name: string, text: string): boolean {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    try {
      fs.writeFileSync(this.file(name), text, { flag: "wx", mode: 0o600 });
      return true;
    } catch (error) {
      if (errorCode(error) === "EEXIST") return false;
      throw error;
    }
  }

  /** When the next request will be allowed, or null if it is allowed now. */
  closedUntil(last = this.lastRequestNumber()): number | null {
    const at = this.writtenAt(`turn-${last}`);
    return at !== null && isRecent(at, MIN_REQUEST_INTERVAL_MS) ? Math.ceil(at + MIN_REQUEST_INTERVAL_MS) : null;
  }

  /**
   * Returns true if the caller may send one request to the agent's URL now, and records that request by creating a
   * file. If several processes call this at once, only the one that creates the file gets true.
   */
  claimRequest(): boolean {
    const last = this.lastRequestNumber();
    if (this.closedUntil(last) !== null || !this.create(`turn-${last + 1}`, "")) return false;
    this.remove(`turn-${last - 1}`);
    return true;
  }

  saveReply(route: string, reply: AgentResponse): void {
    const draft = `reply-${randomUUID()}`;
    this.create(draft, JSON.stringify(reply));
    fs.renameSync(this.file(draft), this.file(`reply-${shortSha256(route)}`));
  }

  savedReply(route: string): AgentResponse | null {
    const stored = readBytes(this.file(`reply-${shortSha256(route)}`), MAX_SAVED_REPLY_BYTES);
    const reply =
      stored.state === "ok" ? (parseJson(decodeUtf8(stored.value.bytes)) as AgentResponse | undefined) : null;
    // Ignore a saved fault whose translation key is unknown. Another release of the console may have saved it.
    return !reply || ("fault" in reply && !(reply.fault.detail.key in catalog)) ? null : reply;
  }

  /**
   * Records whether the agent is ready. Returns null if it is, and otherwise the time at which the console first saw it
   * not ready. That time is reset when the agent restarts, which changes its `epoch`.
   */
  notReadySince({ epoch, ready }: { epoch: string; ready: boolean }): number | null {
    const mark = ready ? null : `starting-${shortSha256(epoch)}`;
    for (const name of this.names()) if (name.startsWith("starting-") && name !== mark) this.remove(name);
    if (!mark) return null;
    this.create(mark, "");
    return this.writtenAt(mark);
  }
}
