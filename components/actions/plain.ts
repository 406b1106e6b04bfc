/** Control characters and direction overrides, which would hide or reorder part of a command. */
const STEERING = /[^\P{Cc}\t\n]|\p{Bidi_Control}/gu;

/** The text, with every character that could steer its display spelled out. */
export const plain = (text: string): string =>
  text
    .replaceAll("\r\n", "\n")
    .replace(STEERING, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
