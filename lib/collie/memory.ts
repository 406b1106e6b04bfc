// What the console remembers of each agent between runs, in a folder of its own.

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
import type { AgentEntry } from "./settings";
import type { AgentResponse } from "./wire";

const MIN_REQUEST_INTERVAL_MS = 10 * SECOND;
const REPLY_RETENTION = 15 * MINUTE;
const STORED_REPLY_LIMIT = 64 * 1024 * 1024;

const digest = (text: string): string => sha256(text).slice(0, 32);

/** Whether `at` is within `length` milliseconds of now, in either direction, since the clock may have been set back. */
const isRecent = (at: number, length: number): boolean => Math.abs(Date.now() - at) < length;

/** Saved responses hold conversations, so old ones are deleted, even for an agent that is no longer configured. */
export function forgetOldReplies(root: string): void {
  const filesIn = (folder: string) => valueOr(listFolder(folder), []).map((name) => path.join(folder, name));
  for (const file of filesIn(root).flatMap(filesIn)) {
    const stats = path.basename(file).startsWith("reply-") && statOrNull(file);
    if (stats && !isRecent(stats.mtimeMs, REPLY_RETENTION)) fs.rmSync(file, { force: true });
  }
}

/**
 * One agent's saved responses and request times. The folder is named by a hash of its settings, so a change resets it.
 */
export class AgentMemory {
  private readonly folder: string;

  constructor(root: string, entry: AgentEntry) {
    this.folder = path.join(root, digest(JSON.stringify(entry)));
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
   * Claims the right to send one request. If several processes try at once, only the one that creates the file wins.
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
    fs.renameSync(this.file(draft), this.file(`reply-${digest(route)}`));
  }

  savedReply(route: string): AgentResponse | null {
    const stored = readBytes(this.file(`reply-${digest(route)}`), STORED_REPLY_LIMIT);
    const reply =
      stored.state === "ok" ? (parseJson(decodeUtf8(stored.value.bytes)) as AgentResponse | undefined) : null;
    // Ignore a saved fault whose translation key is unknown. Another release of the console may have saved it.
    return !reply || ("fault" in reply && !(reply.fault.detail.key in catalog)) ? null : reply;
  }

  /** Records whether the agent is ready. If not, returns when it was first seen not ready since it last started. */
  notReadySince({ epoch, ready }: { epoch: string; ready: boolean }): number | null {
    const mark = ready ? null : `starting-${digest(epoch)}`;
    for (const name of this.names()) if (name.startsWith("starting-") && name !== mark) this.remove(name);
    if (!mark) return null;
    this.create(mark, "");
    return this.writtenAt(mark);
  }
}
