import { Command } from "commander";
import type { Home } from "@/lib/hermit/homes";
import {
  choiceOption,
  parseRangeOptions,
  type RangeOptions,
  type ServiceScopeOptions,
  serviceScopeFromOptions,
  withHomeOptions,
  withProcessAndNowOptions,
} from "../options";
import { print, printJson } from "../terminal";
import { updateIndex } from "../update-index";

interface ReportCommandOptions extends ServiceScopeOptions, RangeOptions {
  period?: "day" | "week";
  json?: boolean;
}

/**
 * Replaces sensitive text in a report with placeholders, since reports get shared. The placeholders are derived from a
 * key in the console's database. If that database fails, a temporary key is used: the same text is hidden, but the
 * placeholders differ from those in other reports.
 */
async function redactReport<T>(report: T, home: Home): Promise<T> {
  const [{ redactOutgoingValue }, { switchToTemporaryKey }, { isStoreFailure }] = await Promise.all([
    import("@/lib/queries/redacted"),
    import("@/lib/store/keys"),
    import("@/lib/store/store"),
  ]);
  return redactOutgoingValue(report, [home]).catch((error) => {
    if (!isStoreFailure(error)) throw error;
    switchToTemporaryKey();
    return redactOutgoingValue(report, [home]);
  });
}

async function runReport(options: ReportCommandOptions): Promise<void> {
  const scope = await serviceScopeFromOptions(options);
  const { t } = scope;
  const [{ readReport }, { formatReportAsLines, reportToJson }] = await Promise.all([
    import("@/lib/queries/report/report"),
    import("@/lib/queries/report/format-report"),
  ]);
  const query = { period: options.period, ...(await parseRangeOptions(options, scope)) };
  // Carry on even if the index cannot be updated. If the ledger is unreadable, the report says so itself, and it can
  // still show the service's uptime.
  await updateIndex(scope).catch(() => undefined);
  const report = readReport(scope, query);
  const { json, text } = await redactReport(
    { json: reportToJson(report), text: formatReportAsLines(report, t) },
    scope.home,
  );
  if (options.json) return printJson(json);
  const [title = "", ...lines] = text;
  print(["bold", title]);
  for (const line of lines) print(line);
}

export const reportCommand = withProcessAndNowOptions(withHomeOptions(new Command("report")))
  .description("give a day or a week in figures, beside the period before")
  .addOption(choiceOption("--period <length>", "a day (the default) or a week, ending at --to", ["day", "week"]))
  .option("--from <time>", "the start of a range")
  .option("--to <time>", "its end (default: now); a date alone takes in that day")
  .option("--json", "print JSON")
  .action(runReport);
