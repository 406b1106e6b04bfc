import { Command } from "commander";
import { Failure } from "@/lib/i18n/failure";
import {
  parseRangeOptions,
  type RangeOptions,
  type ServiceScopeOptions,
  serviceScopeFromOptions,
  withHomeOptions,
  withProcessAndNowOptions,
} from "../options";
import { printJson, printToStderr } from "../terminal";
import { updateIndex } from "../update-index";

async function runAudit(
  options: ServiceScopeOptions & RangeOptions & { rotated?: string; json?: boolean },
): Promise<void> {
  const scope = await serviceScopeFromOptions(options);
  const { t } = scope;
  const { from, to } = await parseRangeOptions(options, scope);
  if (from !== undefined && to !== undefined && from > to) {
    throw new Failure("bad-input", "error.range", { from: t.dateTime(from), to: t.dateTime(to) });
  }
  await updateIndex(scope);
  if (options.rotated !== undefined) {
    (await import("@/lib/queries/audit/secrets")).setSecretRotated(scope, options.rotated, true);
    printToStderr(t("audit.cli.marked"));
  }
  if (options.json) printJson((await import("@/lib/queries/audit/records")).listAuditRecords(scope, { from, to }));
  else (await import("../print-audit")).printAudit(scope, { from, to });
}

export const auditCommand = withProcessAndNowOptions(withHomeOptions(new Command("audit")))
  .description("list exposed secrets, changed files, and what ran without asking")
  .option("--from <time>", "the start of a range (default: all time)")
  .option("--to <time>", "its end; a date alone takes in that day")
  .option("--rotated <id>", "first mark this secret as rotated")
  .option("--json", "print JSON, with every row")
  .action(runAudit);
