import { Command, Option } from "commander";
import { collectRepeatedOption, withServiceScopeOptions } from "../options";

export const shareCommand = withServiceScopeOptions(
  new Command("share").description("freeze a redacted incident, and write it to a file"),
)
  .option("--task <id>", "share this task alone, in place of the verdict", collectRepeatedOption)
  .option("--out <file>", "write the incident as .html, .md or .json")
  .option("--title <text>", "the incident's title")
  .option("--mask <text>", "mask this text too, for good", collectRepeatedOption)
  .option("--no-messages", "leave message text out of what is shared")
  .option("--no-output", "leave tool output and file contents out of what is shared")
  .option("--aliases", "share aliases in place of chat ids, user ids and home paths")
  .addOption(
    new Option("--show-personal", "show phone, e-mail, id and card numbers, and user names in paths").conflicts(
      "aliases",
    ),
  )
  .option(
    "--show <text>",
    "show a string that was hidden as a likely credential: itself, or its placeholder",
    collectRepeatedOption,
  )
  .option("--json", "print JSON")
  .action(async (options) => (await import("../share-incident")).shareIncident(options));
