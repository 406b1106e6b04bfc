import { Command, InvalidArgumentError, Option } from "commander";
import { parsePublicAddress } from "@/server/http/addresses";
import { withMonitorOptions } from "../monitor-options";
import { withHomeOptions } from "../options";

const DEFAULT_PORT = 8330;

function parsePortOption(typed: string): number {
  if (!/^\d+$/.test(typed) || Number(typed) > 65535) throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(typed);
}

function parsePublicAddressOption(typed: string): string {
  const address = parsePublicAddress(typed);
  if (!address) throw new InvalidArgumentError("Give an address such as https://incidents.example.");
  return address;
}

/** Adds the options of `serve` to a command. `autostart enable` takes them too, and passes them on to `serve`. */
export const withServeOptions = (command: Command): Command =>
  withMonitorOptions(withHomeOptions(command))
    .option("--port <number>", "the port, or 0 for any free one", parsePortOption, DEFAULT_PORT)
    .option("--no-open", "do not open the browser")
    .option("--share-listen <host:port>", "also serve shared incidents, and nothing else, at this address")
    .option(
      "--share-url <url>",
      "the public address of that listener, behind a tunnel or proxy",
      parsePublicAddressOption,
    )
    .option("--collie-config <dir>", "Collie's config folder")
    .option("--collie-state <dir>", "Collie's state folder");

export const serveCommand = withServeOptions(
  new Command("serve").description("serve the console on 127.0.0.1 (the default command)"),
)
  .addOption(
    new Option("--demo", "serve invented homes (the default when there is no Hermit home)").conflicts(["home", "env"]),
  )
  .action(async (options) => (await import("../serve")).startConsoleServer(options));
