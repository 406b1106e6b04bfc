import fs from "node:fs";
import { Gunzip } from "fflate";

const CHUNK_BYTES = 64 * 1024;
/** Compressed data can expand a thousandfold, so only this many bytes are inflated at a time. */
const COMPRESSED_CHUNK_BYTES = 4 * 1024;

export const isCompressed = (name: string): boolean => /\.(?:gz|bz2|xz|zst)$/.test(name);

function* readRawChunks(descriptor: number, from: number, to: number, length: number): Generator<Buffer> {
  for (let at = from; at < to; ) {
    const buffer = Buffer.allocUnsafe(Math.min(length, to - at));
    const read = fs.readSync(descriptor, buffer, 0, buffer.length, at);
    if (read === 0) return;
    at += read;
    yield buffer.subarray(0, read);
  }
}

function* readGunzippedChunks(descriptor: number): Generator<Buffer> {
  const inflated: Buffer[] = [];
  const gunzip = new Gunzip(({ buffer, byteOffset, length }) => {
    for (let at = 0; at < length; at += CHUNK_BYTES)
      inflated.push(Buffer.from(buffer, byteOffset + at, Math.min(CHUNK_BYTES, length - at)));
  });
  for (const chunk of readRawChunks(descriptor, 0, Infinity, COMPRESSED_CHUNK_BYTES)) {
    gunzip.push(chunk);
    yield* inflated.splice(0);
  }
  gunzip.push(new Uint8Array(), true);
  yield* inflated;
}

/**
 * Yields the bytes of an open log file between two offsets, in chunks. For a gzipped file, the offsets refer to the
 * uncompressed text, and the file is decompressed from its start.
 */
export function* readChunks(descriptor: number, name: string, from: number, to: number): Generator<Buffer> {
  if (!isCompressed(name)) return yield* readRawChunks(descriptor, from, to, CHUNK_BYTES);
  if (!name.endsWith(".gz")) throw new Error("only gzip's compression can be read");
  let at = 0;
  for (const chunk of readGunzippedChunks(descriptor)) {
    if (at + chunk.length > from) yield chunk.subarray(Math.max(0, from - at), Math.min(chunk.length, to - at));
    at += chunk.length;
    if (at >= to) return;
  }
}
