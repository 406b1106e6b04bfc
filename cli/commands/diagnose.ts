import { Command } from "commander";
import { isFault, verdictLabel } from "@/lib/diagnosis/verdict";
import { examineHome } from "@/lib/queries/diagnosis/diagnose";
import type { MessageCheck } from "@/lib/queries/diagnosis/probe";
import { checkMessage } from "@/lib/queries/diagnosis/probe";
import { wordProblemLists } from "@/lib/queries/diagnosis/problems";
import { type ScopeOptions, scopeFromOptions, withScopeOptions } from "../options";
import { printDiagnosis } from "../print-diagnosis";
import { printJson } from "../terminal";

async function runDiagnose(options: ScopeOptions & { json?: boolean; sent?: string }): Promise<void> {
  const scope = await scopeFromOptions(options);
  const { cases, judgement, reader, diagnosis } = examineHome(scope);
  let probe: MessageCheck | undefined;
  if (options.sent !== undefined) {
    const { parseMoment } = await import("@/lib/i18n/typed-time");
    probe = checkMessage(scope.home, cases, parseMoment(options.sent, scope.t.zone, scope.now), scope.t);
  }
  if (options.json) printJson({ ...diagnosis, probe });
  else printDiagnosis(scope.t, diagnosis, wordProblemLists(judgement, scope.home, reader), probe);
  process.exitCode = isFault(verdictLabel(diagnosis.verdict)) ? 1 : 0;
}

export const diagnose = withScopeOptions(new Command("diagnose").description("say why the bot is silent"))
  .option("--sent <time>", "when the unanswered message was sent, to see how far it got")
  .option("--json", "print JSON")
  .action(runDiagnose);
