// Bundles the command line, the server and their workers into dist/.
import fs from "node:fs";
import tailwind from "@tailwindcss/postcss";
import { build } from "esbuild";
import postcss from "postcss";

fs.rmSync("dist", { recursive: true, force: true });

await build({
  entryPoints: ["cli/main.ts", "cli/workers/*.ts"],
  entryNames: "[name]",
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: ["next", "better-sqlite3"],
  define: { "process.env.NODE_ENV": '"production"' },
  // Bundled CommonJS dependencies still call `require` for Node's own modules.
  banner: { js: 'import { createRequire as __r } from "node:module"; const require = __r(import.meta.url);' },
  logLevel: "error",
});

// An exported incident carries the console's styles inside it.
const from = "app/globals.css";
const { css } = await postcss([tailwind({ optimize: true })]).process(fs.readFileSync(from, "utf8"), { from });
fs.writeFileSync("dist/styles.css", css);
