import { Command } from "commander";
import { SECOND } from "@/lib/base/durations";
import { canonicalId } from "@/lib/base/ids";
import type { Translator } from "@/lib/i18n/translator";
import type { IntegrityReport } from "@/lib/integrity/result";
import { type HomeOptions, serviceScopeFromOptions, withHomeOptions } from "../options";
import { print, printJson, printToStderr } from "../terminal";

const INTEGRITY_COLOURS = { intact: "green", partial: "yellow", deferred: "yellow", broken: "red" } as const;

/** Returns a progress callback that prints a line at every 10%, but nothing during the first second. */
function createProgressPrinter(t: Translator): (share: number) => void {
  const quietUntil = Date.now() + SECOND;
  let shown = 0;
  return (share) => {
    const tenths = Math.floor(share * 10);
    if (tenths === shown || Date.now() < quietUntil) return;
    shown = tenths;
    printToStderr(t("integrity.progress", { share: tenths / 10 }));
  };
}

function printIntegrityResult(result: IntegrityReport, t: Translator): void {
  print([["bold", INTEGRITY_COLOURS[result.state]], t(`integrity.state.${result.state}`)], "  ", result.summary);
  if (result.problems.length > 0) print();
  for (const { taskId, text } of result.problems) print(["red", "  ✗ "], ["dim", taskId ? `${taskId}  ` : ""], text);
  if (result.omitted > 0) print("    ", t("integrity.omitted", { n: result.omitted }));
  for (const list of ["checked", "unchecked"] as const) {
    if (result[list].length > 0) print("\n", ["bold", t(`integrity.${list}`)]);
    for (const line of result[list]) print("  - ", line);
  }
  print("\n", ["dim", result.caveat]);
}

export const verifyCommand = withHomeOptions(new Command("verify"))
  .description("check that the evidence has not been changed")
  .option("--task <id>", "check one task only")
  .option("--json", "print JSON")
  .action(async (options: HomeOptions & { task?: string; json?: boolean }) => {
    const { home, t } = await serviceScopeFromOptions(options);
    const { checkHomeIntegrity } = await import("@/lib/integrity/home");
    const { buildIntegrityReport } = await import("@/lib/integrity/result");
    const tally = await checkHomeIntegrity(home, options.task && canonicalId(options.task), createProgressPrinter(t));
    const result = buildIntegrityReport(tally, t);
    if (options.json) printJson({ home: home.path, ...result, heads: Object.fromEntries(tally.heads) });
    else {
      print(["dim", home.path]);
      printIntegrityResult(result, t);
    }
    if (result.state === "broken") process.exitCode = 1;
  });
