// Measures the console beside the runbook's queries, and prints a Markdown table. Exits 1 if a limit is missed.
import os from "node:os";
import { Command, Option } from "commander";
import { print, printToStderr } from "@/cli/terminal";
import { errorMessage } from "@/lib/base/text";
import { measureBeside } from "./beside";
import { measureIdle, measureOtherCommands, measureStart, measureVerify } from "./commands";
import { measureLargeLog } from "./logs";
import { measureIndex, measurePages } from "./pages";
import { createRun, type Run } from "./run";
import * as shapes from "./shapes";
import { markdown, missed, type Result, UNITS } from "./table";

const PARTS: Record<string, (run: Run) => Promise<Result[]>> = {
  start: measureStart,
  index: measureIndex,
  pages: measurePages,
  beside: measureBeside,
  idle: measureIdle,
  verify: measureVerify,
  commands: measureOtherCommands,
  runaway: shapes.measureRunaway,
  keeping: shapes.measureKeeping,
  "incident-page": shapes.measureIncidentPage,
  topics: shapes.measureTopics,
  "ten-homes": shapes.measureTenHomes,
  lock: shapes.measureLock,
  jobs: shapes.measureJobs,
  log: measureLargeLog,
};

const options = new Command("npm run bench --")
  .addOption(new Option("--only <parts...>", "measure only these").choices(Object.keys(PARTS)))
  .option("--home <dir>", "a home of your own in place of the large one; the limits are meant for a million events")
  .option("--baseline <dir>", "a small home with the same ending, to compare its times with")
  .option("--beside <dir>", "another built checkout, to compare each page and command with")
  .parse()
  .opts<{ only?: string[]; home?: string; baseline?: string; beside?: string }>();

async function main(): Promise<void> {
  const busy = os.loadavg()[0] ?? 0;
  const results: Result[] = [];
  const run = createRun(options, (value) => {
    const ledger = `${run.large().events.toLocaleString("en")} events in ${UNITS.size(run.large().ledgerSize)}`;
    results.unshift({ what: `The runbook’s six queries on ${ledger} (R)`, value, unit: "time" });
  });
  for (const [name, measure] of Object.entries(PARTS)) {
    if (options.only && !options.only.includes(name)) continue;
    printToStderr(`Measuring ${name}`);
    // A part that cannot be measured does not cost the others their figures.
    const measured = await measure(run).catch((error): Result[] => {
      printToStderr(errorMessage(error));
      process.exitCode = 2;
      return [];
    });
    results.push(...measured);
  }
  const machine = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${os.type()}, Node ${process.versions.node}`;
  print(`${machine}, load ${busy.toFixed(1)} at the start.\n\n${markdown(results)}`);
  process.exitCode ??= Number(results.some(missed));
}

await main();
// A part that failed may have left its server running.
process.exit();
