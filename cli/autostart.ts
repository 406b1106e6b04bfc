import fs from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { quote } from "shell-quote";
import {
  isAutostartRunning,
  platformServiceManager,
  removeAutostart,
  restartAutostart,
  writeAutostartFiles,
} from "@/lib/autostart/autostart";
import type { LaunchCommand } from "@/lib/autostart/manager";
import { packageRoot } from "@/lib/base/package-root";
import { consoleFolder } from "@/lib/hermit/console-folder";
import { absolutePath } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { checkMonitorOptions } from "./monitor-options";
import { homesFromOptions, translatorFromOptions } from "./options";
import type { ServeOptions } from "./serve";
import { print } from "./terminal";

/** Environment variables to copy into the autostart service, which inherits none from the shell. */
const ENV_VARS_COPIED_TO_SERVICE = [
  ...["PATH", "HERMIT_PROOF_SIGNING_SECRET", "HERMIT_PROOF_SIGNING_KEY_ID"],
  ...["HERDR_PLUGIN_CONFIG_DIR", "COLLIE_INSTANCE", "NODE_EXTRA_CA_CERTS"],
  ...["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]),
];

/**
 * Builds the command line and environment with which launchd or systemd will start `hermit-console serve`. Options that
 * hold secrets are passed as environment variables, because `ps` shows a command line to every user.
 */
function buildLaunchCommand(given: Command, t: Translator): LaunchCommand {
  const command = [process.execPath, path.join(packageRoot, "bin/hermit-console.js"), "serve"];
  const environment: LaunchCommand["environment"] = { HERMIT_CONSOLE_DIR: consoleFolder() };
  for (const name of ENV_VARS_COPIED_TO_SERVICE) if (process.env[name]) environment[name] = process.env[name];
  if (process.env.HERMIT_BASE_DIR) environment.HERMIT_BASE_DIR = absolutePath(process.env.HERMIT_BASE_DIR);
  // Save the current language and time zone as options, since the autostart service will not have the shell's locale.
  given.setOptionValueWithSource("lang", t.locale, "cli").setOptionValueWithSource("tz", t.zone, "cli");
  given.setOptionValueWithSource("open", false, "cli");
  for (const option of given.options) {
    const name = option.attributeName();
    if (!["cli", "env"].includes(given.getOptionValueSource(name) ?? "")) continue;
    for (const value of [given.getOptionValue(name)].flat().map(String)) {
      if (option.envVar) environment[option.envVar] = value;
      else if (!option.required) command.push(`${option.long}`);
      else command.push(`${option.long}`, option.flags.endsWith("<dir>") ? absolutePath(value) : value);
    }
  }
  return { command, environment };
}

export async function enableAutostart(options: ServeOptions, given: Command): Promise<void> {
  const t = translatorFromOptions(options);
  checkMonitorOptions(options);
  if (options.port === 0) throw new Failure("bad-input", "autostart.error.port");
  if (options.shareUrl && !options.shareListen) throw new Failure("bad-input", "error.shareUrlAlone");
  if (homesFromOptions(options).length === 0) throw new Failure("bad-input", "error.noHome");
  if (packageRoot.split(path.sep).includes("_npx")) throw new Failure("bad-input", "autostart.error.npx");
  const [manager, launch] = [platformServiceManager(), buildLaunchCommand(given, t)];
  writeAutostartFiles(manager, launch);
  for (const file of manager.paths) print(t("autostart.wrote", { file }));
  print(t("autostart.command"), " ", ["dim", quote(launch.command)]);
  print(t("autostart.variables"), " ", ["dim", Object.keys(launch.environment).join(", ")]);
  const { port } = options;
  if ((await restartAutostart(manager, port)) === "waiting")
    print(["yellow", t("autostart.waiting", { port: String(port) })]);
  else print(t("autostart.enabled"), " ", ["bold", `http://127.0.0.1:${port}`]);
  print(t("autostart.logs", { command: quote(manager.logs) }));
  if (process.platform !== "darwin") print(t("autostart.linger"));
}

export function disableAutostart(t: Translator): void {
  const removed = removeAutostart(platformServiceManager());
  for (const file of removed) print(t("autostart.removed", { file }));
  if (removed.length === 0) print(t("autostart.absent"));
}

export function printAutostartStatus(t: Translator): void {
  const manager = platformServiceManager();
  const [file] = manager.paths;
  const [installed, running] = [fs.existsSync(file), isAutostartRunning(manager)];
  print(installed ? t(running ? "autostart.running" : "autostart.stopped", { file }) : t("autostart.absent"));
  if (installed) print(t("autostart.logs", { command: quote(manager.logs) }));
  process.exitCode = installed && running ? 0 : 1;
}
