import { Command } from "commander";
import { type ServiceScopeOptions, scopeFromOptions, withAssumptionOptions, withHomeOptions } from "../options";
import { printJson } from "../terminal";

interface TaskCommandOptions extends ServiceScopeOptions {
  compare?: string | true;
  json?: boolean;
}

async function runTaskCommand(id: string, options: TaskCommandOptions): Promise<void> {
  const scope = await scopeFromOptions(options);
  const [{ explainTask, explanationJson }, { printTask }] = await Promise.all([
    import("@/lib/queries/task/explain"),
    import("../print-task"),
  ]);
  const task = explainTask(scope, id, options.compare);
  if (options.json) printJson(explanationJson(task, scope.t));
  else printTask(task, scope);
}

export const task = withAssumptionOptions(withHomeOptions(new Command("task")))
  .description("show who asked for a task, and what the model was and was not given")
  .argument("<id>", "the task's id")
  .option("--compare [id]", "compare it with another task (default: the last run of the same request or job)")
  .option("--json", "print JSON")
  .action(runTaskCommand);
