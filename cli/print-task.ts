import { groupBy } from "@/lib/base/collections";
import { toChatId } from "@/lib/hermit/markup";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { Translator } from "@/lib/i18n/translator";
import { type ChatAndPersonLabels, createChatAndPersonLabels } from "@/lib/queries/chat-names";
import type { ComparedText, TaskComparison } from "@/lib/queries/task/compare";
import type { TaskExplanation } from "@/lib/queries/task/explain";
import {
  describeComparison,
  describeMissingModelInput,
  formatComparedStepTitle,
  formatModelInputItem,
  hasReadableModelInputRecord,
} from "@/lib/queries/task/format-model-input";
import type { ModelInput, ModelInputItem } from "@/lib/queries/task/given";
import { describeApprovalDecisions } from "@/lib/queries/task/who";
import { print } from "./terminal";

const hangingIndent = (mark: string, text: string): string =>
  mark + text.replaceAll("\n", `\n${" ".repeat(mark.length)}`);

function printModelInputItems(
  side: "given" | "notGiven",
  input: ModelInput,
  labels: ChatAndPersonLabels,
  { t, now }: ServiceScope,
): void {
  const started = input.startedAt === null ? "" : t.moment(input.startedAt, now);
  print("\n", ["bold", t(`given.${side}`)]);
  if (input[side].length === 0) print(`  ${t("given.nothingMissed")}`);
  for (const [kind, items] of groupBy<ModelInputItem, ModelInputItem["kind"]>(input[side], (item) => item.kind)) {
    print("  ", ["cyan", t(`given.kind.${kind}`)]);
    if (kind !== "request") print(["dim", `  ${t(`given.why.${kind}`, { started })}`]);
    for (const item of items) {
      const { origin, reason } = item;
      print(hangingIndent("    - ", formatModelInputItem(item)));
      const source = [
        origin?.person && labels.person(origin.person),
        origin && t.moment(origin.at, now),
        origin?.taskId,
        reason && t.word("trace.leftOut", reason),
      ].filter(Boolean);
      if (source.length > 0) print(["dim", `      ${source.join(" · ")}`]);
    }
    if (input.cutShort.some((cut) => cut === kind)) print(["dim", `    ${t("given.more")}`]);
  }
}

function printComparison(comparison: TaskComparison, t: Translator): void {
  const { other, steps, cut } = comparison;
  const text = ({ pieces }: ComparedText): string =>
    pieces ? pieces.join("") || t("compare.nothing") : t("compare.notKept");
  print("\n", ["bold", t("task.compare")], ["dim", other ? `  ${other.taskId} · ${t.dateTime(other.askedAt)}` : ""]);
  print(`  ${t.sentences(describeComparison(comparison, t), cut && t("compare.cut"))}`);
  for (const step of steps) {
    print("  ", ["cyan", formatComparedStepTitle(step, t)], ["dim", ` · ${t(`compare.state.${step.state}`)}`]);
    if (step.state === "same") continue;
    for (const side of ["own", "other"] as const)
      print(["dim", `    ${t(`compare.${side}`)}\n`], hangingIndent("      ", text(step[side])));
  }
}

export function printTask({ exchange, people, input, comparison }: TaskExplanation, scope: ServiceScope): void {
  const { home, t } = scope;
  const { conversationId, askedAt, outcome, request, answer } = exchange;
  const labels = createChatAndPersonLabels(home, t);
  const asker = people.askedBy
    ? labels.person(people.askedBy)
    : people.origin !== "automatic" && t(`who.${people.origin}`);
  const byline = [labels.chat(toChatId(conversationId)), asker, t.dateTime(askedAt), t(`outcome.${outcome}`)];
  print(["dim", byline.filter(Boolean).join(" · ")]);
  print(["bold", request.text || t("task.noRequest")]);
  print(hangingIndent("↳ ", answer ? (answer.text?.text ?? t("exchange.notKept")) : t("task.noAnswer")));
  for (const { text, tone } of describeApprovalDecisions(people, labels.person, t))
    print(tone === "warn" ? ["yellow", text] : text);
  if (hasReadableModelInputRecord(input))
    for (const side of ["given", "notGiven"] as const) printModelInputItems(side, input, labels, scope);
  print("\n", ["bold", t("given.unrecoverable")]);
  for (const gap of describeMissingModelInput(input, t)) print(`  ${gap}`);
  if (comparison) printComparison(comparison, t);
}
