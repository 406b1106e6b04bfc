// The entry point of the command line. Every command is imported here, so each one loads its heavy modules only when it
// runs, with `import()`. That keeps the other commands quick to start.

import { actions } from "./commands/actions";
import { audit } from "./commands/audit";
import { autostart } from "./commands/autostart";
import { collie } from "./commands/collie";
import { diagnose } from "./commands/diagnose";
import { mcp } from "./commands/mcp";
import { mute } from "./commands/mute";
import { notify } from "./commands/notify";
import { problems } from "./commands/problems";
import { report } from "./commands/report";
import { search } from "./commands/search";
import { serve } from "./commands/serve";
import { share } from "./commands/share";
import { status } from "./commands/status";
import { task } from "./commands/task";
import { token } from "./commands/token";
import { verify } from "./commands/verify";
import { watch } from "./commands/watch";
import { runProgram } from "./program";

await runProgram([
  serve,
  diagnose,
  status,
  problems,
  task,
  actions,
  audit,
  verify,
  share,
  search,
  report,
  watch,
  notify,
  mute,
  autostart,
  token,
  mcp,
  collie,
]);
