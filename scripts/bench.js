// Bundles and runs bench/NAME.ts: `node scripts/bench.js [NAME] [OPTIONS]`. Without a name it runs bench/speed.ts.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { ensureBuilt } from "../bin/build.js";
import { packageRoot } from "../bin/package.js";

const hasBenchmarkName = /^\w/.test(process.argv[2] ?? "");
const [name] = hasBenchmarkName ? process.argv.splice(2, 1) : ["speed"];

ensureBuilt();

// Write the bundle directly into dist/, because `packageRoot` is computed as the parent of the running file's folder.
const outfile = path.join(packageRoot, "dist", `bench-${name}.js`);
process.on("exit", () => fs.rmSync(outfile, { force: true }));
await build({
  entryPoints: [path.join(packageRoot, "bench", `${name}.ts`)],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  logLevel: "error",
}).catch(() => process.exit(2));
await import(pathToFileURL(outfile).href);
