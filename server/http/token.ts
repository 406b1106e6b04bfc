// The access token. It lets in whoever the console cannot recognise as its owner.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorMessage } from "@/lib/base/text";
import { ensureConsoleSubfolder } from "@/lib/hermit/console-folder";
import { Failure } from "@/lib/i18n/failure";

const TOKEN_PATTERN = /^[0-9a-f]{64}$/;

const newToken = (): string => randomBytes(32).toString("hex");

/** Replaces a file of the console's folder in one step. Only its owner can read it. Returns its path. */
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

/** The token in the console's folder. One that is missing or damaged, or that others could have read, is replaced. */
export function storedToken(): string {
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
    return storedToken();
  } catch {
    return inMemoryFallbackToken;
  }
}

/** The address that signs a browser in. */
export const signInUrlWithToken = (address: string): string => `${address}?token=${currentToken()}`;
