import { Command } from "commander";
import { homeCases } from "@/lib/diagnosis/case";
import { judge } from "@/lib/diagnosis/judge";
import { isFault, labelOf } from "@/lib/diagnosis/verdict";
import { readerOf } from "@/lib/queries/chat-names";
import type { MessageCheck } from "@/lib/queries/diagnosis/probe";
import { checkMessage } from "@/lib/queries/diagnosis/probe";
import { wordProblemLists } from "@/lib/queries/diagnosis/problems";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { wordDiagnosis } from "@/lib/queries/diagnosis/wording";
import { type ScopeOptions, scopeOf, withScope } from "../options";
import { printDiagnosis } from "../print-diagnosis";
import { printJson } from "../terminal";

async function run(options: ScopeOptions & { json?: boolean; sent?: string }): Promise<void> {
  const scope = await scopeOf(options);
  const evidence = readEvidence(scope);
  const cases = homeCases(evidence);
  const judgement = judge(evidence, cases);
  const reader = readerOf(scope.home, scope);
  const diagnosis = wordDiagnosis(judgement, reader);
  let probe: MessageCheck | undefined;
  if (options.sent !== undefined) {
    const { parseMoment } = await import("@/lib/i18n/typed-time");
    probe = checkMessage(scope.home, cases, parseMoment(options.sent, scope.t.zone, scope.now), scope.t);
  }
  if (options.json) printJson({ ...diagnosis, probe });
  else printDiagnosis(scope.t, diagnosis, wordProblemLists(judgement, scope.home, reader), probe);
  process.exitCode = isFault(labelOf(diagnosis.verdict)) ? 1 : 0;
}

export const diagnose = withScope(new Command("diagnose").description("say why the bot is silent"))
  .option("--sent <time>", "when the unanswered message was sent, to see how far it got")
  .option("--json", "print JSON")
  .action(run);
