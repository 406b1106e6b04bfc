import { Command, CommanderError } from "commander";
import { SECOND } from "@/lib/base/durations";
import { errorCode } from "@/lib/base/text";
import { removeOrphanedScans } from "@/lib/hermit/logs/saved-scans";
import { explainError } from "@/lib/i18n/failure";
import { removeOrphanedIndexes } from "@/lib/search-index/folder";
import { withDefaultCommand } from "../bin/arguments.js";
import { description, name, version } from "../package.json";
import { translatorFromOptions } from "./options";
import { assertSqliteAddonLoads } from "./require-sqlite";
import { printToStderr } from "./terminal";

const EXIT_CODE_COULD_NOT_RUN = 2;
const ORPHANED_INDEX_CLEANUP_INTERVAL_MS = 5 * SECOND;

/** Parses this process's command-line arguments, and runs the matching command. */
export async function runProgram(commands: Command[]): Promise<void> {
  const program = new Command(name)
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError("Try --help.");
  let language: string | undefined;
  program.hook("preAction", (_, command) => {
    language = command.opts().lang;
    assertSqliteAddonLoads();
    // Delete the search indexes and cached log scans of homes that no longer exist. Do so at startup and then on a
    // timer, because the commands `serve`, `watch` and `mcp` can run for days.
    for (const remove of [removeOrphanedIndexes, removeOrphanedScans]) {
      remove();
      setInterval(remove, ORPHANED_INDEX_CLEANUP_INTERVAL_MS).unref();
    }
  });
  for (const command of commands) program.addCommand(command.copyInheritedSettings(program));

  // When stdout is piped to a program such as `head`, the pipe may close early (EPIPE). That is not a failure.
  process.stdout.on("error", (error) =>
    process.exit(errorCode(error) === "EPIPE" ? undefined : EXIT_CODE_COULD_NOT_RUN),
  );

  try {
    await program.parseAsync(withDefaultCommand(process.argv.slice(2)), { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT_CODE_COULD_NOT_RUN);
    printToStderr(`${name}: ${explainError(error, translatorFromOptions({ lang: language }))}`);
    process.exit(EXIT_CODE_COULD_NOT_RUN);
  }
}
