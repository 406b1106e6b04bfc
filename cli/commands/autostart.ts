import { Command } from "commander";
import { translatorFromOptions, withLocaleOptions } from "../options";
import { withServeOptions } from "./serve";

const importAutostart = () => import("../autostart");

export const autostartCommand = new Command("autostart")
  .description("keep the console running, as a launchd agent or a systemd user unit")
  .exitOverride();

withServeOptions(
  autostartCommand.command("enable").description("install and start it, with these options of serve"),
).action(async (options, command) => (await importAutostart()).enableAutostart(options, command));
withLocaleOptions(autostartCommand.command("disable").description("stop it, and remove what enable wrote")).action(
  async (options) => (await importAutostart()).disableAutostart(translatorFromOptions(options)),
);
withLocaleOptions(autostartCommand.command("status").description("say whether it is installed and running")).action(
  async (options) => (await importAutostart()).printAutostartStatus(translatorFromOptions(options)),
);
