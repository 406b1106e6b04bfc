import type { ColouredLabel } from "@/lib/actions/labels";
import type { Translator } from "@/lib/i18n/translator";
import type { TaskRequesterAndApprovers } from "../people";

/**
 * Builds labels that say who granted or denied a task's approvals, where that is known. If someone other than the
 * task's requester granted one, its label is styled as a warning.
 */
export function describeApprovalDecisions(
  { askedBy, decisions }: TaskRequesterAndApprovers,
  name: (person: string) => string,
  t: Translator,
): ColouredLabel[] {
  const labels = decisions.flatMap(({ resolution, by }): ColouredLabel[] => {
    if (!by) return [];
    const who = name(by);
    return resolution === "granted" && askedBy && askedBy !== by
      ? [{ text: t("who.grantedByOther", { who, asker: name(askedBy) }), tone: "warn" }]
      : [{ text: t(`who.${resolution}`, { who }), tone: "neutral" }];
  });
  return [...new Map(labels.map((label) => [label.text, label])).values()];
}
