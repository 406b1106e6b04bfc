import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import {
  decodeUtf8,
  isSymlinkFreePath,
  listFolder,
  openRegularFile,
  readBytes,
  resolveSymlinksIfPossible,
  sourceFromFileError,
  statOrNull,
} from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { type Source, valueOr } from "@/lib/base/source";
import type { Home } from "./homes";
import type { ArtifactRow } from "./ledger/records";

const ARTIFACT_STORE_PATH = "/kernel/artifacts/";
const ARTIFACT_FILE_EXTENSIONS = ["json", "md", "txt", "bin"];

type ArtifactRef = Pick<ArtifactRow, "hash" | "uri">;

/**
 * Extracts the home's path from an artifact's stored `uri`. This is the path on the machine where Hermit wrote the
 * artifact, so it differs from the current path if the home was copied.
 */
export const homePathFromArtifactUri = (uri: string): string | null =>
  path.isAbsolute(uri) && uri.includes(ARTIFACT_STORE_PATH) ? uri.slice(0, uri.lastIndexOf(ARTIFACT_STORE_PATH)) : null;

const artifactFolderByHome = new WeakMap<Home, string>();

/**
 * Finds an artifact's file by its hash. The stored `uri` only suggests the file extension. Symbolic links that lead out
 * of the artifact store are not followed.
 */
export function locateArtifact(home: Home, { hash, uri }: ArtifactRef): Source<string> {
  if (!/^[0-9a-f]{64}$/.test(hash)) return { state: "unreadable", cause: "its hash is not a SHA-256" };
  const store = artifactFolderByHome.get(home) ?? resolveSymlinksIfPossible(home.path) + ARTIFACT_STORE_PATH;
  artifactFolderByHome.set(home, store);
  const folder = `${store}${hash.slice(0, 2)}/${hash.slice(2, 4)}`;
  const hinted = `${folder}/${hash}.${ARTIFACT_FILE_EXTENSIONS.find((extension) => uri.endsWith(`.${extension}`))}`;
  if (isSymlinkFreePath(hinted)) return { state: "ok", value: hinted };
  let file = hinted;
  if (!statOrNull(hinted)) {
    const names = listFolder(folder);
    const name = valueOr(names, []).find((candidate) => candidate.startsWith(`${hash}.`));
    if (!name) return names.state === "unreadable" ? names : { state: "absent" };
    file = `${folder}/${name}`;
  }
  const inside = resolveSymlinksIfPossible(file) === file;
  return inside ? { state: "ok", value: file } : { state: "unreadable", cause: "a symbolic link leads to it" };
}

export interface ArtifactText {
  text: string;
  size: number;
  cut: boolean;
  extension: string;
  /** Whether the bytes match the recorded hash. Null when only a part was read. */
  intact: boolean | null;
}

/** The first `limit` bytes of an artifact, as text. */
export function readArtifact(home: Home, artifact: ArtifactRef, limit: number): Source<ArtifactText> {
  const file = locateArtifact(home, artifact);
  if (file.state !== "ok") return file;
  const read = readBytes(file.value, limit);
  if (read.state === "absent" || read.state === "unreadable") return read;
  const { bytes, size } = valueOr(read, { bytes: Buffer.alloc(0), size: 0 });
  const cut = size > bytes.length;
  const intact = cut ? null : sha256(bytes) === artifact.hash;
  return {
    state: "ok",
    value: { text: decodeUtf8(bytes), size, cut, intact, extension: path.extname(file.value).slice(1) },
  };
}

const hashReadBuffer = Buffer.allocUnsafe(1 << 18);

/** Whether a file that `locateArtifact` found matches its recorded hash. Reads the whole file, in constant memory. */
export function fileMatchesHash(file: string, recordedHash: string): Source<boolean> {
  try {
    const { descriptor } = openRegularFile(file);
    try {
      const hash = createHash("sha256");
      for (
        let size = fs.readSync(descriptor, hashReadBuffer);
        size > 0;
        size = fs.readSync(descriptor, hashReadBuffer)
      ) {
        hash.update(hashReadBuffer.subarray(0, size));
      }
      return { state: "ok", value: hash.digest("hex") === recordedHash };
    } finally {
      fs.closeSync(descriptor);
    }
  } catch (error) {
    return sourceFromFileError(error);
  }
}

/** Finds an artifact's file, and checks it against its recorded hash. */
export function verifyArtifactHash(home: Home, artifact: ArtifactRef): Source<boolean> {
  const file = locateArtifact(home, artifact);
  return file.state === "ok" ? fileMatchesHash(file.value, artifact.hash) : file;
}

/** Opens an artifact's whole file as a stream, for a download. */
export function streamArtifact(
  home: Home,
  artifact: ArtifactRef,
): Source<{ stream: fs.ReadStream; extension: string }> {
  const file = locateArtifact(home, artifact);
  if (file.state !== "ok") return file;
  try {
    const stream = fs.createReadStream("", { fd: openRegularFile(file.value).descriptor });
    return { state: "ok", value: { stream, extension: path.extname(file.value).slice(1) } };
  } catch (error) {
    return sourceFromFileError(error);
  }
}
