// Each command imports its heavy modules inside its action, so that the others start without them.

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
