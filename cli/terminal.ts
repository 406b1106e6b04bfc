// Everything that a command prints goes through here, so that evidence cannot steer the terminal.
import { styleText } from "node:util";

export type Style = Parameters<typeof styleText>[0];

/** Control characters and direction overrides. Tabs and line breaks are layout, and stay. */
const STEERING = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

const harmless = (text: string): string =>
  text.replace(STEERING, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

export type Piece = string | [style: Style, text: string];

/** Prints one line. A piece is styled only on a terminal. */
export function print(...pieces: Piece[]): void {
  const shown = pieces.map((piece) => {
    if (typeof piece === "string") return harmless(piece);
    return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(piece[0], harmless(piece[1])) : harmless(piece[1]);
  });
  process.stdout.write(`${shown.join("")}\n`);
}

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));

/** Progress, notices and errors go to stderr, which keeps stdout clean for `--json`. */
export function notify(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}
