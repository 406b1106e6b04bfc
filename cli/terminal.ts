// All command output goes through this module, which escapes control characters that evidence text may contain.
import { styleText } from "node:util";
import { plain } from "@/lib/base/text";

export type Style = Parameters<typeof styleText>[0];

export type StyledText = string | [style: Style, text: string];

/**
 * Prints the pieces as one line on stdout. Their styles apply only if stdout is a terminal and `NO_COLOR` is not set.
 */
export function print(...pieces: StyledText[]): void {
  const shown = pieces.map((piece) => {
    if (typeof piece === "string") return plain(piece);
    return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(piece[0], plain(piece[1])) : plain(piece[1]);
  });
  process.stdout.write(`${shown.join("")}\n`);
}

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));

/**
 * Prints a line on stderr. Use this for progress, notices and errors, so that stdout holds only the JSON when the user
 * passes `--json`.
 */
export function printToStderr(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}
