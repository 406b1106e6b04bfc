#!/usr/bin/env node
import { ensureBuilt } from "./build.js";

const [command] = process.argv.slice(2);
const asksForHelp = process.argv.some((word) => ["-h", "--help", "-V", "--version"].includes(word));
const serves = !asksForHelp && (command === undefined || command === "serve" || command.startsWith("-"));

try {
  ensureBuilt(serves ? ["cli", "pages"] : ["cli"]);
} catch (error) {
  console.error(`hermit-console: ${error instanceof Error ? error.message : error}`);
  process.exit(2);
}
await import(new URL("../dist/main.js", import.meta.url).href);
