import type { Finding } from "@/lib/base/findings";
import { oneLine } from "@/lib/base/text";
import type { BotReplySummary } from "@/lib/diagnosis/judge";
import { isFault, verdictLabel } from "@/lib/diagnosis/verdict";
import type { Translator } from "@/lib/i18n/translator";
import type { DiagnosisWithHistory } from "@/lib/queries/diagnosis/diagnose";
import type { HomeMessageTrace } from "@/lib/queries/diagnosis/probe";
import type { ProblemLists, WordedProblem } from "@/lib/queries/diagnosis/problems";
import { printEvidence, printProblems, printProblemsCausedBy, printSteps } from "./print-problems";
import { print, type Style } from "./terminal";

const SEVERITY_COLOURS: Record<Finding["severity"], Style> = { error: "red", warning: "yellow", info: "dim" };

function printSectionTitle(title: string): void {
  print();
  print(["bold", title]);
}

function printFindings(t: Translator, title: string, findings: Finding[]): void {
  if (findings.length > 0) printSectionTitle(title);
  for (const { severity, certainty, text, evidence } of findings) {
    print("  ", [SEVERITY_COLOURS[severity], `${t(`severity.${severity}`)}: `], text);
    printEvidence({ certainty, evidence }, t, "    ");
  }
}

function printReply(t: Translator, title: string, reply: BotReplySummary | null): void {
  if (!reply) return;
  printSectionTitle(title);
  print(`  ${t.dateTime(Date.parse(reply.at))} · ${t(`delivery.${reply.delivery}`)} · ${reply.taskId}`);
  print(`  ${reply.text === null ? t("exchange.notKept") : oneLine(reply.text, 200)}`);
}

export function printDiagnosis(
  t: Translator,
  diagnosis: DiagnosisWithHistory,
  { lead, open, notes }: ProblemLists,
  probe: HomeMessageTrace | undefined,
): void {
  const { home, adapter, verdict, readings, lastReply, lastDeliveredReply } = diagnosis;
  print(["dim", t("diagnose.heading", { home, platform: t.platform(adapter), zone: t.zone })]);
  print();
  print([
    ["bold", isFault(verdictLabel(verdict)) ? "red" : "green"],
    t(`verdict.${verdictLabel(verdict)}`).toUpperCase(),
  ]);
  print(["bold", verdict.headline]);
  print(verdict.detail);
  const { earlier, fix } = diagnosis.recurrence ?? {};
  if (earlier) print(earlier.text, ["dim", ` ${earlier.href}`]);
  if (fix) print(["bold", t("history.note.label")], ` ${fix}`);
  printProblemsCausedBy(lead, open);
  printEvidence(verdict, t);
  for (const state of readings ? (["dead", "alive"] as const) : []) {
    printSectionTitle(`${t(`diagnose.if.${state}`)} (--process ${state})`);
    print(`  ${readings?.[state].summary}`);
  }
  printFindings(t, t("probe.title"), probe ? [probe, ...probe.others].flatMap(({ findings }) => findings) : []);

  printSectionTitle(t("diagnose.next"));
  printSteps(diagnosis.nextSteps);
  const printList = (title: string, problems: WordedProblem[]): void => {
    if (problems.length > 0) printSectionTitle(title);
    printProblems(problems, t, Date.parse(diagnosis.now));
  };
  printList(
    t("problems.others"),
    open.filter(({ under }) => under !== lead?.id),
  );
  print();
  for (const name of ["process", "lifecycle", "work"] as const) {
    const statements = diagnosis.perspectives[name].map(({ text }) => text).join(" · ");
    print(["bold", t("diagnose.label", { label: t(`perspective.${name}`) })], statements);
  }
  printReply(t, t("diagnose.lastReply"), lastReply);
  if (lastDeliveredReply?.taskId !== lastReply?.taskId) printReply(t, t("diagnose.lastSeen"), lastDeliveredReply);
  printList(t("problems.notes"), notes);
}
