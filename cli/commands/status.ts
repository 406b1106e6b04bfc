import { Command } from "commander";
import { Failure } from "@/lib/i18n/failure";
import { readStatus } from "@/lib/queries/status";
import {
  homesFromOptions,
  parseNowOption,
  type ServiceScopeOptions,
  translatorFromOptions,
  withHomeOptions,
  withProcessAndNowOptions,
} from "../options";
import { printMutes } from "../print-mutes";
import { printStatus } from "../print-status";
import { printJson } from "../terminal";

async function runStatus(options: ServiceScopeOptions & { json?: boolean }): Promise<void> {
  const homes = homesFromOptions(options);
  if (homes.length === 0) throw new Failure("bad-input", "error.noHome");
  const t = translatorFromOptions(options);
  const now = await parseNowOption(options, t);
  const result = readStatus(homes, { now, stated: options.process, t });
  if (options.json) printJson(result);
  else {
    printStatus(result, t, now);
    printMutes(homes, t, Date.now());
  }
  process.exitCode = result.ok ? 0 : 1;
}

export const statusCommand = withProcessAndNowOptions(
  withHomeOptions(new Command("status").description("say what needs attention, in every home")),
)
  .option("--json", "print JSON")
  .action(runStatus);
