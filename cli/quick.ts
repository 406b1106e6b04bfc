// The entry point of the fast-start bundle, which bin/quick.js runs. It has only `diagnose`, `report` and `status`.

import { diagnoseCommand } from "./commands/diagnose";
import { reportCommand } from "./commands/report";
import { statusCommand } from "./commands/status";
import { runProgram } from "./program";

void runProgram([diagnoseCommand, statusCommand, reportCommand]);
