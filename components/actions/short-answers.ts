// Builds short labels that answer three questions about a task: was it read-only, did it delete files, and did Hermit
// have to ask for an approval again?

import type { ColouredLabel } from "@/lib/actions/labels";
import type { TaskQuestionAnswers } from "@/lib/actions/questions";
import type { Translator } from "@/lib/i18n/translator";

export function sideEffectAnswerLabels(
  questions: TaskQuestionAnswers,
  t: Translator,
): Record<"readOnly" | "deleted" | "reapproved", ColouredLabel> {
  const { readOnly, deleted, reapproved, waiting, unfinished } = questions;
  const mayChange = readOnly.doubtful.some(({ effects }) =>
    effects.some((effect) => effect !== "reads" && effect !== "unknown"),
  );
  const harmless = reapproved.drifts.every(({ drift }) => drift.harmless);
  const words = {
    readOnly: (
      { yes: waiting ? "yesSoFar" : "yes", no: "no", unknown: mayChange ? "probablyNot" : "unknown" } as const
    )[readOnly.reply],
    deleted: (
      {
        yes: "yes",
        no: waiting || unfinished ? "notSoFar" : "no",
        unknown: deleted.deleting.length > 0 ? "probably" : "unknown",
      } as const
    )[deleted.reply],
    reapproved: reapproved.reply === "yes" && harmless ? ("harmless" as const) : reapproved.reply,
  };
  const label = (question: keyof typeof words, tone: ColouredLabel["tone"]): ColouredLabel => ({
    text: t(`actions.reply.${words[question]}`),
    tone,
  });
  return {
    readOnly: label("readOnly", ({ yes: "neutral", no: "neutral", unknown: "warn" } as const)[readOnly.reply]),
    deleted: label("deleted", ({ yes: "warn", no: "neutral", unknown: "warn" } as const)[deleted.reply]),
    reapproved: label("reapproved", harmless ? "neutral" : "warn"),
  };
}
