// Explains a task's answer for the command line and MCP: who asked, what the model was sent, and how another run of the
// same request differed.
import { canonicalId } from "@/lib/base/ids";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { toChatId } from "@/lib/hermit/markup";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { Translator } from "@/lib/i18n/translator";
import { readById } from "../by-id";
import { createOutcomeJudge } from "../outcomes";
import { createPeopleLookup, readRequesterAndApprovers, type TaskRequesterAndApprovers } from "../people";
import { compareTask, type TaskComparison } from "./compare";
import { comparisonJson, modelInputJson } from "./format-model-input";
import { type ModelInput, readModelInput } from "./given";

export interface TaskExplanation {
  exchange: JudgedTask;
  people: TaskRequesterAndApprovers;
  input: ModelInput;
  comparison: TaskComparison | null;
}

/**
 * Gathers what explains a task's answer. `compare` is the id of a task to compare with, or true to choose one
 * automatically. The result lists earlier chat messages that the model was not sent, and `messages` limits how many.
 */
export const explainTask = (
  scope: ServiceScope,
  typedId: string,
  compare?: string | boolean,
  messages?: number,
): TaskExplanation =>
  readById(scope.home, typedId, (ledger, id) => {
    const [judge, people] = [createOutcomeJudge(scope), createPeopleLookup(scope.home)];
    const [exchange] = judge.tasks(ledger, getTasksById(ledger, [id]));
    const otherId = typeof compare === "string" ? canonicalId(compare) : undefined;
    return (
      exchange && {
        exchange,
        people: readRequesterAndApprovers(ledger, people, id),
        input: readModelInput(ledger, exchange, people, messages),
        comparison: compare ? compareTask(ledger, judge, people, exchange, otherId) : null,
      }
    );
  });

/**
 * Builds the JSON fields that a task's explanation has on both the command line and MCP: who asked, the approvals, the
 * model's input and any comparison. The caller adds the fields that describe the task itself.
 */
export const sharedExplanationFieldsToJson = (
  { people, input, comparison }: TaskExplanation,
  t: Translator,
): object => ({
  askedBy: people.askedBy,
  approvals: people.decisions,
  ...modelInputJson(input, t),
  ...(comparison && { comparison: comparisonJson(comparison, t) }),
});

export function taskExplanationToJson(task: TaskExplanation, t: Translator): object {
  const { taskId, conversationId, request, answer, outcome } = task.exchange;
  return {
    id: taskId,
    chat: adapterForConversation(conversationId) ? toChatId(conversationId) : null,
    request: request.text,
    answer: answer?.text?.text ?? null,
    outcome,
    ...sharedExplanationFieldsToJson(task, t),
  };
}
