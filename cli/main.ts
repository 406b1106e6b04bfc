// The entry point of the command line. Every command is imported here, so each one loads its heavy modules only when it
// runs, with `import()`. That keeps the other commands quick to start.

import { actionsCommand } from "./commands/actions";
import { auditCommand } from "./commands/audit";
import { autostartCommand } from "./commands/autostart";
import { collieCommand } from "./commands/collie";
import { diagnoseCommand } from "./commands/diagnose";
import { mcpCommand } from "./commands/mcp";
import { muteCommand } from "./commands/mute";
import { notifyCommand } from "./commands/notify";
import { problemsCommand } from "./commands/problems";
import { reportCommand } from "./commands/report";
import { searchCommand } from "./commands/search";
import { serveCommand } from "./commands/serve";
import { shareCommand } from "./commands/share";
import { statusCommand } from "./commands/status";
import { taskCommand } from "./commands/task";
import { tokenCommand } from "./commands/token";
import { verifyCommand } from "./commands/verify";
import { watchCommand } from "./commands/watch";
import { runProgram } from "./program";

await runProgram([
  serveCommand,
  diagnoseCommand,
  statusCommand,
  problemsCommand,
  taskCommand,
  actionsCommand,
  auditCommand,
  verifyCommand,
  shareCommand,
  searchCommand,
  reportCommand,
  watchCommand,
  notifyCommand,
  muteCommand,
  autostartCommand,
  tokenCommand,
  mcpCommand,
  collieCommand,
]);
