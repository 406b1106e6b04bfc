import { homedir, userInfo } from "node:os";
import path from "node:path";
import { build } from "plist";
import { consoleFolder } from "@/lib/hermit/console-folder";
import type { ServiceManager } from "./manager";

/** The launchd label. It must not start with `com.hermit.serve`, which Hermit treats as its own. */
const LAUNCHD_LABEL = "local.hermit-console";

export function launchd(): ServiceManager {
  const agent = path.join(homedir(), "Library/LaunchAgents", `${LAUNCHD_LABEL}.plist`);
  const log = path.join(consoleFolder(), "autostart.log");
  const domain = `gui/${userInfo().uid}`;
  return {
    paths: [agent],
    contents: ({ command, environment }) => [
      `${build({
        Label: LAUNCHD_LABEL,
        ProgramArguments: command,
        EnvironmentVariables: environment,
        RunAtLoad: true,
        KeepAlive: true,
        StandardOutPath: log,
        StandardErrorPath: log,
      })}\n`,
    ],
    stop: ["launchctl", "bootout", `${domain}/${LAUNCHD_LABEL}`],
    start: [["launchctl", "bootstrap", domain, agent]],
    stillUnloading: /failed: (?:5|37):/,
    query: ["launchctl", "print", `${domain}/${LAUNCHD_LABEL}`],
    running: /^\s*state = running$/m,
    logs: ["tail", "-f", log],
  };
}
