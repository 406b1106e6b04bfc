import fs from "node:fs";
import path from "node:path";
import { scratch } from "./scratch";

/** A clock for consoles that run as programs. Start them with `env`. */
export function programClock() {
  const file = path.join(scratch(), "ahead");
  let ahead = 0;
  function advance(length) {
    ahead += length;
    fs.writeFileSync(`${file}.new`, String(ahead));
    fs.renameSync(`${file}.new`, file);
  }
  advance(0);
  const preload = JSON.stringify(path.join(import.meta.dirname, "shifted-time.cjs"));
  return { advance, env: { TEST_CLOCK: file, NODE_OPTIONS: `--require ${preload}` } };
}
