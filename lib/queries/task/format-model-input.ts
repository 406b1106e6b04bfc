// Formats a task's model input and its comparison with another task, as text and JSON for the page, the command and
// MCP.
import { links } from "@/lib/base/links";
import type { Translator } from "@/lib/i18n/translator";
import type { ComparedStep, ComparedText, TaskComparison } from "./compare";
import type { ModelInput, ModelInputItem } from "./given";

export const hasReadableModelInputRecord = ({ gaps }: ModelInput): boolean =>
  !gaps.includes("no-pack") && !gaps.includes("damaged");

/** Returns sentences that say which parts of the model's input cannot be reconstructed. */
export const describeMissingModelInput = (input: ModelInput, t: Translator): string[] => [
  ...input.gaps.map((gap) => t(`given.gap.${gap}`)),
  ...(hasReadableModelInputRecord(input) ? [t("given.gap.prompt")] : []),
];

export const formatComparedStepTitle = ({ part, call = 0 }: ComparedStep, t: Translator): string =>
  part === "call" || part === "output" || part === "answer"
    ? t(`compare.part.${part}`, { call })
    : t(`given.kind.${part}`);

export const firstDifference = ({ steps }: TaskComparison): ComparedStep | undefined =>
  steps.find(({ state }) => state === "differs");

/** Summarises a comparison of two tasks in a sentence or two, which say where the tasks first differ. */
export function describeComparison(comparison: TaskComparison, t: Translator): string {
  if (!comparison.other) return t("compare.none");
  const first = firstDifference(comparison);
  const before = first ? comparison.steps.slice(0, comparison.steps.indexOf(first)) : comparison.steps;
  const part = first?.part === "call" || first?.part === "output" || first?.part === "answer" ? first.part : "given";
  return t.sentences(
    first
      ? t(`compare.first.${part}`, { call: first.call ?? 0, what: formatComparedStepTitle(first, t) })
      : t("compare.same"),
    (comparison.hasGaps || before.some(({ state }) => state === "unknown")) && t("compare.partly"),
  );
}

export const formatModelInputItem = ({ text, answer }: ModelInputItem): string =>
  answer ? `${text}\n↳ ${answer}` : text;

export function modelInputJson(input: ModelInput, t: Translator): object {
  const entry = (item: ModelInputItem & { certainty?: string }): object => {
    const { kind, certainty, href, origin, reason } = item;
    const from = origin
      ? { by: origin.person, at: new Date(origin.at).toISOString(), href: links.task(origin.taskId) }
      : null;
    return { kind, text: formatModelInputItem(item), certainty, href, from, reason };
  };
  return {
    given: input.given.map(entry),
    notGiven: input.notGiven.map(entry),
    notGivenHasMore: input.cutShort.length > 0,
    unrecoverable: describeMissingModelInput(input, t),
  };
}

export function comparisonJson(comparison: TaskComparison, t: Translator): object {
  const text = ({ pieces }: ComparedText): string | null => pieces?.join("") ?? null;
  const { other, runs, steps, cut } = comparison;
  return {
    with: other?.taskId ?? null,
    otherRuns: runs.map(({ taskId }) => taskId),
    summary: describeComparison(comparison, t),
    steps: steps.map(({ part, call, state, own, other }) => ({
      ...{ part, call, state },
      ...(state !== "same" && { own: text(own), other: text(other) }),
    })),
    cut,
  };
}
