/** Control characters and direction overrides, which would hide or reorder part of a command. */
const STEERING = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** The text, with every character that could steer its display spelled out. */
export const plain = (text: string): string =>
  text
    .replaceAll("\r\n", "\n")
    .replace(STEERING, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
