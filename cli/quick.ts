// The commands that bin/quick.js runs from a bundle of their own.

import { diagnose } from "./commands/diagnose";
import { report } from "./commands/report";
import { status } from "./commands/status";
import { runProgram } from "./program";

void runProgram([diagnose, status, report]);
