import { Command } from "commander";
import type { Severity } from "@/lib/base/findings";
import type { DoctorRow } from "@/lib/collie/doctor";
import type { CollieFinding } from "@/lib/collie/findings/finding";
import { findCollieFolders } from "@/lib/collie/folders";
import type { CollieReport } from "@/lib/collie/report";
import { assertConsoleFolderOutside } from "@/lib/hermit/console-folder";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { type LocaleOptions, translatorFromOptions, withLocaleOptions } from "../options";
import { print, printJson, type Style } from "../terminal";

interface CollieCommandOptions extends LocaleOptions {
  config?: string;
  state?: string;
  json?: boolean;
}

const STATUS_STYLES: Record<DoctorRow["status"] | Severity, Style> = {
  ok: "green",
  warn: "yellow",
  error: "red",
  skipped: "dim",
  warning: "yellow",
  info: "cyan",
};
const MAX_PHONE_TAPS_PRINTED = 5;

function printFinding({ severity, certainty, text, steps }: CollieFinding, t: Translator): void {
  print([STATUS_STYLES[severity], t(`severity.${severity}`)], ["dim", ` · ${t(`certainty.${certainty}`)}  `], text);
  for (const step of steps) {
    print(`  → ${step.text}`);
    if (step.command) print("      ", ["bold", step.command]);
  }
}

function printDoctorRows(rows: DoctorRow[]): void {
  const width = Math.max(...rows.map(({ check }) => check.length));
  for (const { check, status, detail, remedy, code } of rows) {
    const name = `  ${check.padEnd(width)}  `;
    if (status === "skipped") print(["dim", `${status}${name}${detail}${remedy ? ` · ${remedy}` : ""}`]);
    else print([STATUS_STYLES[status], status.padEnd(7)], name, detail, ["dim", code ? ` [${code}]` : ""]);
  }
}

function printReport({ verdict, findings, rows, agents, taps, folders, now }: CollieReport, t: Translator): void {
  const section = (title: string): void => print("\n", ["bold", title]);
  printFinding(verdict, t);
  if (findings.length > 0) section(t("collie.findings"));
  for (const finding of findings) printFinding(finding, t);
  if (rows.length > 0) section(t("collie.doctor"));
  printDoctorRows(rows);
  if (agents.length > 0) section(t("collie.agents"));
  for (const { name, state, loaded, path } of agents) {
    print(`${name}: ${t(`collie.state.${state}`)} · ${t(`collie.loaded.${loaded.state}`)}`);
    for (const part of path.some(({ fault }) => fault) ? path : []) {
      const mark = part.fault ? `  ← ${t(`collie.part.${part.fault}`)}` : "";
      print(`  ${(part.mode ?? "").padEnd(4)}  ${part.path}`, ["red", mark]);
    }
  }
  if (taps.length > 0) section(t("collie.taps"));
  for (const { at, agent, act, what, outcome, state } of taps.slice(0, MAX_PHONE_TAPS_PRINTED)) {
    const words = [at !== null && t.moment(at, now), agent, t.word("collie.act", act), what].filter(Boolean);
    print(`${words.join("  ")}  `, ["bold", t(`collie.outcome.${outcome}`)], ["dim", ` (${state})`]);
  }
  print("\n", [
    "dim",
    `${t("collie.folder.config")}: ${folders.config}\n${t("collie.folder.state")}: ${folders.state}`,
  ]);
}

export const collieCommand = withLocaleOptions(
  new Command("collie")
    .description("check Collie's durable agents, sending each one hello")
    .option("--config <dir>", "Collie's config folder (default: the one that Collie uses)")
    .option("--state <dir>", "Collie's state folder (default: the one that Collie uses)")
    .option("--json", "print the doctor's rows as JSON"),
).action(async (options: CollieCommandOptions) => {
  const t = translatorFromOptions(options);
  const folders = findCollieFolders(options);
  if (!folders) throw new Failure("bad-input", "collie.error.none");
  assertConsoleFolderOutside([folders.config, folders.state]);
  const { getCollieReport } = await import("@/lib/queries/collie");
  const { report, fullRows } = await getCollieReport(folders, { send: { subject: "hello" }, helloOnly: true }, t);
  if (options.json) printJson(fullRows);
  else printReport(report, t);
  if (report.verdict.severity === "error" || report.rows.some(({ status }) => status === "error")) process.exitCode = 1;
});
