import { Command } from "commander";
import {
  type ServiceScopeOptions,
  serviceScopeFromOptions,
  withHomeOptions,
  withProcessAndNowOptions,
} from "../options";
import { printJson } from "../terminal";

interface TaskCommandOptions extends ServiceScopeOptions {
  compare?: string | true;
  json?: boolean;
}

async function runTaskCommand(id: string, options: TaskCommandOptions): Promise<void> {
  const scope = await serviceScopeFromOptions(options);
  const [{ explainTask, taskExplanationToJson }, { printTask }] = await Promise.all([
    import("@/lib/queries/task/explain"),
    import("../print-task"),
  ]);
  const task = explainTask(scope, id, options.compare);
  if (options.json) printJson(taskExplanationToJson(task, scope.t));
  else printTask(task, scope);
}

export const taskCommand = withProcessAndNowOptions(withHomeOptions(new Command("task")))
  .description("show who asked for a task, and what the model was and was not given")
  .argument("<id>", "the task's id")
  .option("--compare [id]", "compare it with another task (default: the last run of the same request or job)")
  .option("--json", "print JSON")
  .action(runTaskCommand);
