// Enforces two import rules that Biome cannot: no folder imports from a later layer, and diagnosis rules import no I/O.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

/** The layers, one per line. A folder may import only from its own layer and from those listed before it. */
const LAYERS = [
  ["lib/base"],
  ["messages", "lib/i18n"],
  ["lib/hermit"],
  ["lib/collie"],
  ["lib/diagnosis"],
  ["lib/actions", "lib/integrity", "lib/redaction"],
  ["lib/store", "lib/search-index"],
  ["lib/queries"],
  ["lib/incidents"],
  ["lib/monitor", "lib/autostart"],
  ["lib/demo"],
  ["components"],
  ["server", "mcp"],
  ["cli", "app"],
];
const PURE_RULE_PATH_PATTERN = /^lib\/(diagnosis\/|collie\/report\.ts)/;
const IO_MODULE_PATTERN = /^((node:)?(fs|child_process|net|https?|os|worker_threads)|drizzle-orm|better-sqlite3)\b/;

/** @param {string} file */
const layerIndex = (file) =>
  LAYERS.findIndex((folders) => folders.some((folder) => `${file}/`.startsWith(`${folder}/`)));

const sourceFiles = [...new Set(LAYERS.flat().map((folder) => folder.replace(/\/.*/, "")))]
  .filter((top) => fs.existsSync(top))
  .flatMap((top) => fs.readdirSync(top, { recursive: true }).map((name) => `${top}/${name}`))
  .filter((file) => /\.tsx?$/.test(file));

/** Finds imports from later layers. Scans the text, as a compiler drops type imports. @param {string} file */
function findLayerViolations(file) {
  if (layerIndex(file) < 0) return [`${file} is in no layer: add its folder to LAYERS.`];
  return [...fs.readFileSync(file, "utf8").matchAll(/\b(?:from |import |import\()"(@\/|\.)([^"]*)"/g)]
    .map(([, start, rest = ""]) => (start === "@/" ? rest : path.join(path.dirname(file), `.${rest}`)))
    .filter((target) => layerIndex(target) > layerIndex(file))
    .map((target) => `${file} imports ${target}, which is in a later layer.`);
}

/** Finds each import chain through which a diagnosis rule loads, at run time, a module that does I/O. */
async function findRulesThatImportIo() {
  const entryPoints = sourceFiles.filter((file) => PURE_RULE_PATH_PATTERN.test(file));
  const options = { entryPoints, bundle: true, write: false, outdir: "unused" };
  const { metafile } = await build({ ...options, metafile: true, platform: "node", packages: "external" });
  const chains = new Map(entryPoints.map((file) => [file, file]));
  for (const [file, chain] of chains) {
    for (const { path: next } of metafile.inputs[file]?.imports ?? []) {
      if (!chains.has(next)) chains.set(next, `${chain} → ${next}`);
    }
  }
  return [...chains]
    .filter(([name]) => IO_MODULE_PATTERN.test(name))
    .map(([, chain]) => `A rule is not pure: ${chain}`);
}

const importViolations = [...sourceFiles.flatMap(findLayerViolations), ...(await findRulesThatImportIo())];
for (const problem of importViolations) console.error(problem);
process.exitCode = importViolations.length > 0 ? 1 : 0;
