/** A text that may have been truncated. `cut` is true if it was, so that a view can tell the user. */
export interface Excerpt {
  text: string;
  cut: boolean;
}

/**
 * Shortens text to at most `limit` characters. It cuts between words where possible, because redaction would not
 * recognise, and so would not mask, an API key that had been cut in half.
 */
export function excerpt(text: string, limit: number): Excerpt {
  if (text.length <= limit) return { text, cut: false };
  let end = limit;
  while (end > 0 && limit - end < 256 && /[!-~]{2}/.test(text.slice(end - 1, end + 1))) end--;
  if (end === 0 || limit - end === 256) end = limit;
  // V8 keeps the whole original string in memory for as long as a slice of it lives, so return a copy.
  return { text: structuredClone(text.slice(0, end).replace(/[\ud800-\udbff]$/, "")), cut: true };
}

/** Collapses text to one line of about `limit` characters at most, and adds an ellipsis if it was shortened. */
export function oneLine(text: string, limit: number): string {
  const head = excerpt(text, limit * 8);
  const line = excerpt(head.text.replace(/\s+/g, " ").trim(), limit);
  return head.cut || line.cut ? `${line.text.trimEnd()}…` : line.text;
}

export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const errorCode = (error: unknown): string | undefined => (error as { code?: string } | null)?.code;

/** Matches control characters, except tabs and line feeds, and the Unicode characters that change text direction. */
const CONTROL_CHARACTERS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/**
 * Escapes every character that could control a terminal or hide part of a command. All output passes through this once,
 * after redaction. The escapes are JSON's, so a JSON document keeps its values.
 */
export const plain = (text: string): string =>
  text.search(CONTROL_CHARACTERS) < 0
    ? text
    : text
        .replaceAll("\r\n", "\n")
        .replace(CONTROL_CHARACTERS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A `JSON.stringify` replacer that applies `plain` to every string. */
export const escapeControlsReplacer = (_name: string, value: unknown): unknown =>
  typeof value === "string" ? plain(value) : value;

/** Matches Markdown syntax. Code spans come first, so that Markdown inside them is left alone. */
const MARKDOWN_SYNTAX = new RegExp(
  [
    String.raw`\x60{3,}[\w+-]*|\x60(?<code>[^\x60\n]+)\x60`,
    String.raw`\*\*(?![\s/*])(?<bold>[^\n]{1,400}?)(?<![\s/])\*\*|~~(?<struck>[^~\n]{1,400})~~`,
    String.raw`(?<![\w*])\*(?=\p{L})(?<italic>[^*\n]{1,200})(?<![\s/.])\*(?![\w*])`,
    String.raw`!?\[(?<label>[^[\]\n]{1,200})\]\((?:https?:|mailto:)[^()\s]{1,500}\)`,
    // Matches a heading's `#`, the `|---|` line under a table's header, and a `**` whose partner was cut off.
    String.raw`^# |(?<!\S)#{2,6} |\|(?: ?:?-{3,}:? ?\|)+|(?<![^\s…])\*\*(?=[\p{L}\p{N}])|(?<=[\p{L}\p{N}.:])\*\*(?!\S)`,
  ].join("|"),
  "gmu",
);

/**
 * Strips Markdown syntax, for one-line previews. It uses a pattern, not a parser, since the text may be cut anywhere.
 */
export const withoutMarkdown = (text: string): string =>
  text.replace(MARKDOWN_SYNTAX, (...match) => {
    const { code, bold, struck, italic, label } = match.at(-1) as Record<string, string | undefined>;
    return code ?? withoutMarkdown(bold ?? struck ?? italic ?? label ?? "");
  });
