#!/usr/bin/env node
import { asksAboutProgram, withCommand } from "./arguments.js";
import { ensureBuilt } from "./build.js";

const words = withCommand(process.argv.slice(2));
const serves = words[0] === "serve" && !words.some(asksAboutProgram);

try {
  ensureBuilt(serves ? ["cli", "pages"] : ["cli"]);
} catch (error) {
  console.error(`hermit-console: ${error instanceof Error ? error.message : error}`);
  process.exit(2);
}
await import(new URL("../dist/main.js", import.meta.url).href);
