import { Command } from "commander";
import type { Action } from "@/lib/actions/action";
import { actionFlagLabels, formatEffects, resultLabel } from "@/lib/actions/labels";
import { callOutcome } from "@/lib/actions/outcome";
import type { Translator } from "@/lib/i18n/translator";
import { type HomeOptions, serviceScopeFromOptions, withHomeOptions } from "../options";
import { print, printJson, printToStderr, type Style, type StyledText } from "../terminal";

const TONE_STYLES: Record<string, Style> = { bad: "red", warn: "yellow", good: "green", neutral: "dim" };

const toIsoTime = (at: number): string => new Date(at).toISOString();

const actionToJson = (action: Action): object => ({
  ...action,
  at: toIsoTime(action.at),
  result: callOutcome(action),
  startedAt: action.startedAt === null ? null : toIsoTime(action.startedAt),
  endedAt: action.endedAt === null ? null : toIsoTime(action.endedAt),
  drifts: action.drifts.map((drift) => ({ ...drift, at: toIsoTime(drift.at) })),
});

function printAction(action: Action, t: Translator): void {
  const notes = [resultLabel(action, t), ...actionFlagLabels(action, t)];
  print(["dim", t.dateTime(action.at)], "  ", ["bold", action.subject]);
  print(
    " ".repeat(21),
    formatEffects(action, t),
    ...notes.flatMap(({ text, tone }): StyledText[] => [" · ", [TONE_STYLES[tone] ?? "dim", text]]),
    ["dim", action.receiptId ? ` · ${action.receiptId}` : ""],
  );
}

export const actionsCommand = withHomeOptions(new Command("actions").description("list tool calls, oldest first"))
  .option("--task <id>", "only this task's calls")
  .option("--json", "print JSON")
  .action(async (options: HomeOptions & { task?: string; json?: boolean }) => {
    const { readHomeActions } = await import("@/lib/queries/actions");
    const scope = await serviceScopeFromOptions(options);
    const { home, t } = scope;
    const found = readHomeActions(scope, options.task);
    if (options.json) return printJson({ home: home.path, actions: found.map(actionToJson) });
    printToStderr(t("actions.cli.heading", { count: found.length, home: home.path, zone: t.zone }));
    for (const [index, action] of found.entries()) {
      if (action.taskId !== found[index - 1]?.taskId) print(index > 0 ? "\n" : "", ["cyan", action.taskId]);
      printAction(action, t);
    }
  });
