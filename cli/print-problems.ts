import type { Finding, NextStep } from "@/lib/base/findings";
import { links } from "@/lib/base/links";
import type { ProblemSeverity } from "@/lib/diagnosis/problems/problem";
import type { Translator } from "@/lib/i18n/translator";
import type { WordedProblem } from "@/lib/queries/diagnosis/problems";
import { print, type Style } from "./terminal";

const SEVERITY_COLOURS: Record<ProblemSeverity, Style> = { down: "red", owed: "red", risk: "yellow", note: "dim" };

/** Prints the evidence for a finding. A terminal has no links, so it lists the file names and ids. */
export function printEvidence(
  { certainty, evidence }: Pick<Finding, "certainty" | "evidence">,
  t: Translator,
  indent = "",
): void {
  const labels = evidence.map(({ label }) => label).join(", ");
  if (labels) print(["dim", indent + t.sentences(t(`cite.basis.${certainty}`), labels)]);
}

export function printSteps(steps: NextStep[], indent = "  "): void {
  steps.forEach(({ text, command, href }, index) => {
    print(`${indent}${index + 1}. ${text}`, href === links.probe ? " (--sent TIME)" : "");
    if (command) print(`${indent}   `, ["cyan", command]);
  });
}

/** Prints the titles of the problems that were caused by `cause`. */
export function printProblemsCausedBy(cause: WordedProblem | null, all: WordedProblem[]): void {
  for (const { title } of all.filter(({ under }) => under === cause?.id)) print(`    ↳ ${title}`);
}

/**
 * Prints each root problem, with the problems that it caused beneath it. If the list covers several homes, `place`
 * returns the name of a problem's home.
 */
export function printProblems(
  problems: WordedProblem[],
  t: Translator,
  now: number,
  place?: (problem: WordedProblem) => string,
): void {
  for (const problem of problems.filter(({ under }) => !problems.some(({ id }) => id === under))) {
    const { severity, title, detail, since, until, nextSteps } = problem;
    const at = until ?? since;
    const time = at && t(until ? "problems.over" : "attention.since", { time: t.moment(Date.parse(at), now) });
    const aside = [place?.(problem), time].filter(Boolean).map((part) => ` · ${part}`);
    print(
      "  ",
      [SEVERITY_COLOURS[severity], `${t(`severity.${severity}`)}: `],
      ["bold", title],
      ["dim", aside.join("")],
    );
    if (detail) print(`    ${detail}`);
    printProblemsCausedBy(problem, problems);
    if (severity !== "note") printSteps(nextSteps, "    ");
    printEvidence(problem, t, "    ");
  }
}
