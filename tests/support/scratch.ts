import { createHash } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** A new empty folder. `npm test` points TMPDIR at a folder that it removes afterwards. */
export const scratch = () => fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "hc-")));

/** Every name under a folder, with each file's hash and modification time. */
export function fingerprint(folder) {
  return Object.fromEntries(
    fs.readdirSync(folder, { recursive: true }).map((name) => {
      const file = path.join(folder, name);
      const stats = fs.lstatSync(file);
      return [
        name,
        stats.isFile()
          ? `${createHash("sha256").update(fs.readFileSync(file)).digest("hex")} ${stats.mtimeMs}`
          : "other",
      ];
    }),
  );
}
