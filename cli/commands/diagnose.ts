import { Command } from "commander";
import { isFault, verdictLabel } from "@/lib/diagnosis/verdict";
import { diagnoseHomeWithCases } from "@/lib/queries/diagnosis/diagnose";
import type { HomeMessageTrace } from "@/lib/queries/diagnosis/probe";
import { traceMessageInHome } from "@/lib/queries/diagnosis/probe";
import { wordProblemLists } from "@/lib/queries/diagnosis/problems";
import { type ServiceScopeOptions, serviceScopeFromOptions, withServiceScopeOptions } from "../options";
import { printDiagnosis } from "../print-diagnosis";
import { printJson } from "../terminal";

async function runDiagnose(options: ServiceScopeOptions & { json?: boolean; sent?: string }): Promise<void> {
  const scope = await serviceScopeFromOptions(options);
  const { cases, judgement, reader, diagnosis } = diagnoseHomeWithCases(scope);
  let probe: HomeMessageTrace | undefined;
  if (options.sent !== undefined) {
    const { parseTypedTime } = await import("@/lib/i18n/typed-time");
    const sentAt = parseTypedTime(options.sent, scope.t.zone, scope.now, { needsTimeOfDay: true });
    probe = traceMessageInHome(scope.home, cases, sentAt, scope.t);
  }
  if (options.json) printJson({ ...diagnosis, probe });
  else printDiagnosis(scope.t, diagnosis, wordProblemLists(judgement, scope.home, reader), probe);
  process.exitCode = isFault(verdictLabel(diagnosis.verdict)) ? 1 : 0;
}

export const diagnoseCommand = withServiceScopeOptions(new Command("diagnose").description("say why the bot is silent"))
  .option("--sent <time>", "when the unanswered message was sent, to see how far it got")
  .option("--json", "print JSON")
  .action(runDiagnose);
