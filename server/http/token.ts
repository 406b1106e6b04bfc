// Stores the access token, with which a client signs in when the OS cannot identify it as the console's owner.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorMessage } from "@/lib/base/text";
import { ensureConsoleSubfolder } from "@/lib/hermit/console-folder";
import { Failure } from "@/lib/i18n/failure";

const TOKEN_PATTERN = /^[0-9a-f]{64}$/;

const newToken = (): string => randomBytes(32).toString("hex");

/**
 * Atomically writes a file in the console's data folder, readable only by the current user. Returns the file's path.
 */
export function writePrivateFile(name: string, text: string): string {
  const file = path.join(ensureConsoleSubfolder(), name);
  const draft = `${file}.${randomBytes(8).toString("hex")}`;
  try {
    fs.writeFileSync(draft, text, { mode: 0o600, flag: "wx" });
    fs.renameSync(draft, file);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw new Failure("unreadable", "error.store", { path: file, cause: errorMessage(error) });
  }
  return file;
}

/** Reads the access token from its file. Creates a new token if the file is missing, damaged or readable by others. */
export function readOrCreateAccessToken(): string {
  const file = path.join(ensureConsoleSubfolder(), "token");
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  const isPrivate = stats?.isFile() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0;
  const saved = isPrivate ? fs.readFileSync(file, "utf8").trim() : "";
  if (TOKEN_PATTERN.test(saved)) return saved;
  const token = newToken();
  writePrivateFile("token", `${token}\n`);
  return token;
}

const inMemoryFallbackToken = newToken();

/**
 * The access token, read from its file at each use, so that deleting the file revokes it at once. If the file cannot be
 * read or written, as on a full disk, an in-memory token is used so that the owner can still sign in.
 */
export function currentToken(): string {
  try {
    return readOrCreateAccessToken();
  } catch {
    return inMemoryFallbackToken;
  }
}

/** Adds the access token to a URL, so that opening the URL signs the browser in. */
export const signInUrlWithToken = (address: string): string => `${address}?token=${currentToken()}`;
