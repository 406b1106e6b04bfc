// The entry point of the fast-start bundle, which bin/quick.js runs. It has only `diagnose`, `report` and `status`.

import { diagnose } from "./commands/diagnose";
import { report } from "./commands/report";
import { status } from "./commands/status";
import { runProgram } from "./program";

void runProgram([diagnose, status, report]);
