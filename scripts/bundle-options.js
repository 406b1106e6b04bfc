// The esbuild options and style sheet compilation for dist/, used by both the production build and `npm run dev`.
import fs from "node:fs";
import tailwind from "@tailwindcss/postcss";
import postcss from "postcss";

/**
 * Replaces better-sqlite3 with an empty module. Drizzle imports it only to open files, and we always pass a connection.
 * @type {import("esbuild").Plugin}
 */
const stubDrizzleDriverPlugin = {
  name: "without-drizzles-driver",
  setup(build) {
    build.onResolve({ filter: /^better-sqlite3$/ }, ({ path }) => ({ path, namespace: "unused" }));
    build.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "export default null" }));
  },
};

/** @param {"production" | "development"} mode @returns {import("esbuild").BuildOptions} */
export const bundleOptions = (mode) => ({
  entryPoints: ["cli/main.ts", "cli/workers/*.ts"],
  entryNames: "[name]",
  outdir: "dist",
  bundle: true,
  // In development a running server must not depend on chunks that the next edit replaces.
  splitting: mode === "production",
  sourcemap: mode === "development",
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  plugins: [stubDrizzleDriverPlugin],
  external: ["next"],
  define: { "process.env.NODE_ENV": JSON.stringify(mode) },
  // Bundled CommonJS dependencies still call `require` for Node's own modules.
  banner: { js: 'import { createRequire as __r } from "node:module"; const require = __r(import.meta.url);' },
  logLevel: "error",
});

/**
 * Options for the bundle that lets short commands, such as `diagnose`, start quickly. It is a single script that
 * evaluates to a function, which bin/quick.js calls.
 * @type {import("esbuild").BuildOptions}
 */
export const fastStartBundleOptions = {
  ...bundleOptions("production"),
  entryPoints: ["cli/quick.ts"],
  splitting: false,
  format: "cjs",
  minify: true,
  define: { ...bundleOptions("production").define, "import.meta.url": "bundleUrl" },
  banner: { js: '(function (require, bundleUrl) { "use strict";' },
  footer: { js: "})" },
};

/** Compiles the style sheet to dist/styles.css, which exported incidents embed. */
export async function writeStyles() {
  const from = "app/globals.css";
  const { css } = await postcss([tailwind({ optimize: true })]).process(fs.readFileSync(from, "utf8"), { from });
  fs.writeFileSync("dist/styles.css", css);
}
