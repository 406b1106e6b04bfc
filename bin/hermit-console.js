#!/usr/bin/env node
import { withDefaultCommand } from "./arguments.js";
import { ALL_BUILD_TARGETS, ensureBuilt } from "./build.js";
import { FAST_START_COMMANDS, runFastStartCommand } from "./quick.js";

const [command = ""] = withDefaultCommand(process.argv.slice(2));

try {
  ensureBuilt(command === "serve" ? ALL_BUILD_TARGETS : ["cli"]);
} catch (error) {
  console.error(`hermit-console: ${error instanceof Error ? error.message : error}`);
  process.exit(2);
}
if (FAST_START_COMMANDS.includes(command)) runFastStartCommand(command);
else await import(new URL("../dist/main.js", import.meta.url).href);
