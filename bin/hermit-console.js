#!/usr/bin/env node
import { withDefaultCommand } from "./arguments.js";
import { ALL_TARGETS, ensureBuilt } from "./build.js";
import { QUICK_COMMANDS, runQuickCommand } from "./quick.js";

const [command = ""] = withDefaultCommand(process.argv.slice(2));

try {
  ensureBuilt(command === "serve" ? ALL_TARGETS : ["cli"]);
} catch (error) {
  console.error(`hermit-console: ${error instanceof Error ? error.message : error}`);
  process.exit(2);
}
if (QUICK_COMMANDS.includes(command)) runQuickCommand(command);
else await import(new URL("../dist/main.js", import.meta.url).href);
