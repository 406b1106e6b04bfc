import { Command } from "commander";
import type { Translator } from "@/lib/i18n/translator";
import type { ProblemHistoryStatus, ProblemSummary } from "@/lib/queries/problems/problems";
import {
  parseRangeOptions,
  type RangeOptions,
  type ServiceScopeOptions,
  serviceScopeFromOptions,
  withHomeOptions,
  withProcessAndNowOptions,
} from "../options";
import { print, printJson, printToStderr, type Style } from "../terminal";

const STATUS_COLOURS: Record<ProblemHistoryStatus, Style> = {
  returned: "red",
  open: "red",
  dismissed: "dim",
  unresolved: "yellow",
  resolved: "green",
};

function printProblem(problem: ProblemSummary, t: Translator, now: number): void {
  const { status, title, adapter, count, requests, firstSeen, lastSeen, affected, affectedCount, fix, href } = problem;
  const [first, last] = [firstSeen, lastSeen].map((at) => t.moment(Date.parse(at), now)) as [string, string];
  const names = affected.map(({ name }) => name).join(", ");
  const facts = [
    t("history.line", { count, first, last }),
    requests > 0 && t("history.requests", { count: requests }),
    adapter,
    names && t("history.affectedLine", { names, more: affectedCount - affected.length }),
  ];
  print();
  print([STATUS_COLOURS[status], `${t(`history.status.${status}`)}  `], ["bold", title]);
  print(`  ${facts.filter(Boolean).join(" · ")}`);
  if (fix) print("  ", ["bold", t("history.note.label")], ` ${fix}`);
  print(["dim", `  ${href}`]);
}

async function runProblems(options: ServiceScopeOptions & RangeOptions & { json?: boolean }): Promise<void> {
  const scope = await serviceScopeFromOptions(options);
  const { t, now } = scope;
  const { listProblemHistory } = await import("@/lib/queries/problems/problems");
  const list = listProblemHistory(scope, await parseRangeOptions(options, scope));
  if (options.json) return printJson({ home: scope.home.path, ...list });
  const [from, to] = [list.from, list.to].map((at) => t.dateTime(Date.parse(at)).slice(0, -3)) as [string, string];
  print(["bold", t("history.heading", { count: list.problems.length, from, to })], ["dim", `  ${scope.home.path}`]);
  for (const problem of list.problems) printProblem(problem, t, now);
  list.gaps.forEach(printToStderr);
}

export const problemsCommand = withProcessAndNowOptions(withHomeOptions(new Command("problems")))
  .description("list what has gone wrong, how often, and what fixed it")
  .option("--from <time>", "the start of a range (default: 30 days before the last activity)")
  .option("--to <time>", "its end (default: now); a date alone takes in that day")
  .option("--json", "print JSON")
  .action(runProblems);
