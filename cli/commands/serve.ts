import { Command, InvalidArgumentError, Option } from "commander";
import { withHome } from "../options";
import { withNotices } from "./watch";

export const DEFAULT_PORT = 8330;

function port(typed: string): number {
  if (!/^\d+$/.test(typed) || Number(typed) > 65535) throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(typed);
}

export const serve = withNotices(
  withHome(new Command("serve").description("serve the console on 127.0.0.1 (the default command)")),
)
  .option("--port <number>", "the port, or 0 for any free one", port, DEFAULT_PORT)
  .option("--no-open", "do not open the browser")
  .addOption(
    new Option("--demo", "serve invented homes (the default when there is no Hermit home)").conflicts(["home", "env"]),
  )
  .option("--collie-config <dir>", "Collie's config folder")
  .option("--collie-state <dir>", "Collie's state folder")
  .action(async (options) => (await import("../server/start")).start(options));
