import { Command } from "commander";
import { Failure } from "@/lib/i18n/failure";
import { type HomeOptions, homesFromOptions, translatorFromOptions, withHomeOptions } from "../options";
import { exitOnSignals } from "../signals";

export const mcpCommand = withHomeOptions(new Command("mcp"))
  .description("answer an agent's questions over MCP on stdio, read-only and redacted")
  .action(async (options: HomeOptions) => {
    const [first, ...others] = homesFromOptions(options);
    if (!first) throw new Failure("bad-input", "error.noHome");
    exitOnSignals();
    await (await import("@/mcp/server")).serveOnStdio([first, ...others], translatorFromOptions(options));
  });
