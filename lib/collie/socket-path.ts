// Repeats Collie's check that no other user can reach an agent's Unix socket. The check runs `lstat` on each segment of
// the socket's path, from the root down, and stops at the first fault.
import fs from "node:fs";
import path from "node:path";
import { resolveSymlinksIfPossible, statOrNull } from "@/lib/base/files";
import { errorCode } from "@/lib/base/text";
import { say } from "@/lib/i18n/phrase";
import type { CollieFolders } from "./folders";
import { createFault, type Fault } from "./reasons";

export type PathFault =
  | "missing"
  | "unreadable"
  | "symlink"
  | "not-a-directory"
  | "ancestor-open-mode"
  | "parent-wrong-owner"
  | "parent-open-mode"
  | "not-a-socket"
  | "wrong-owner"
  | "open-mode";

export interface PathSegment {
  name: string;
  path: string;
  /** The permission bits in octal. Null if this path segment is missing, unreadable or comes after the faulty one. */
  mode: string | null;
  owner: number | null;
  fault: PathFault | null;
}

export interface PathCheck {
  parts: PathSegment[];
  fault: Fault | null;
  /** If the check failed because the path contains a symbolic link, the existing path that it resolves to. */
  realPath: string | null;
}

export const formatFileMode = (mode: number): string => (mode & 0o7777).toString(8).padStart(4, "0");

/**
 * Returns the uid that Collie is assumed to run as. That is the console's own uid, unless the console runs as root, in
 * which case it is the owner of Collie's folders.
 */
export function collieUid({ state, config }: CollieFolders): number {
  const own = process.getuid?.() ?? -1;
  return own === 0 ? ((statOrNull(state) ?? statOrNull(config))?.uid ?? own) : own;
}

/**
 * Checks the type, owner and mode of one segment of a socket's path. `stepsLeft` counts the segments after it: 0 for
 * the socket itself, and 1 for the socket's folder.
 */
function findPathSegmentFault(stats: fs.Stats, stepsLeft: number, uid: number): PathFault | null {
  if (stats.isSymbolicLink()) return "symlink";
  if (stepsLeft === 0) {
    if (!stats.isSocket()) return "not-a-socket";
    if (stats.uid !== uid) return "wrong-owner";
    return stats.mode & 0o077 ? "open-mode" : null;
  }
  if (!stats.isDirectory()) return "not-a-directory";
  if (stepsLeft > 1) return stats.mode & 0o022 && !(stats.mode & 0o1000) ? "ancestor-open-mode" : null;
  if (stats.uid !== uid) return "parent-wrong-owner";
  return (stats.mode & 0o777) === 0o700 ? null : "parent-open-mode";
}

/**
 * Lists each leading part of a socket's path: for `/a/b`, these are `/`, `/a` and `/a/b`. It adds no trailing slash and
 * does not resolve `..`, because either could hide a symbolic link from `lstat`.
 */
function pathPrefixes(socket: string): string[] {
  const names = socket.split("/").filter((name) => name !== "" && name !== ".");
  return ["/", ...names.map((_, index) => `/${names.slice(0, index + 1).join("/")}`)];
}

export function checkSocketPath(socket: string, uid: number): PathCheck {
  const parts = pathPrefixes(socket).map(
    (step): PathSegment => ({ name: path.basename(step) || "/", path: step, mode: null, owner: null, fault: null }),
  );
  for (const [index, part] of parts.entries()) {
    let cause = "";
    try {
      const stats = fs.lstatSync(part.path);
      part.mode = formatFileMode(stats.mode);
      part.owner = stats.uid;
      part.fault = findPathSegmentFault(stats, parts.length - 1 - index, uid);
    } catch (error) {
      cause = errorCode(error) ?? "";
      part.fault = cause === "ENOENT" || cause === "ENOTDIR" ? "missing" : "unreadable";
    }
    if (!part.fault) continue;
    const values = { socket, path: part.path, mode: part.mode, owner: String(part.owner), uid: String(uid), cause };
    const found =
      part.fault === "missing" || part.fault === "unreadable"
        ? createFault(`socket-${part.fault}`, values)
        : createFault("socket-not-private", { why: say(`collie.notPrivate.${part.fault}`, values) });
    const resolved = part.fault === "symlink" ? resolveSymlinksIfPossible(socket) : socket;
    return { parts, fault: found, realPath: resolved === socket ? null : resolved };
  }
  return { parts, fault: null, realPath: null };
}
