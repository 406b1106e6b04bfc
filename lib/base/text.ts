/** Text that may have been cut short, so that a view can say so. */
export interface Excerpt {
  text: string;
  cut: boolean;
}

/** Cuts between words where it can, so that no half of a key is left for redaction to miss. */
export function excerpt(text: string, limit: number): Excerpt {
  if (text.length <= limit) return { text, cut: false };
  let end = limit;
  while (end > 0 && limit - end < 256 && /[!-~]{2}/.test(text.slice(end - 1, end + 1))) end--;
  if (end === 0 || limit - end === 256) end = limit;
  // A slice keeps the whole of its text in memory, and a copy does not.
  return { text: structuredClone(text.slice(0, end).replace(/[\ud800-\udbff]$/, "")), cut: true };
}

/** One line of at most about `limit` characters, ending in an ellipsis if cut. */
export function oneLine(text: string, limit: number): string {
  const head = excerpt(text, limit * 8);
  const line = excerpt(head.text.replace(/\s+/g, " ").trim(), limit);
  return head.cut || line.cut ? `${line.text.trimEnd()}…` : line.text;
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const errorCode = (error: unknown): string | undefined => (error as { code?: string } | null)?.code;

/** Control characters and direction overrides. Tabs and line breaks are layout, and stay. */
const STEERING = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/**
 * The text, with every character that could steer a terminal or hide part of a command spelled out. Each way out of the
 * console calls it once, after redaction. The spelling is JSON's, so a JSON document keeps its values.
 */
export const plain = (text: string): string =>
  text
    .replaceAll("\r\n", "\n")
    .replace(STEERING, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** For `JSON.stringify`, where a person or a model will read the values. */
export const plainValue = (_name: string, value: unknown): unknown =>
  typeof value === "string" ? plain(value) : value;

/** In order. Code comes first, so that what it holds is left alone. */
const MARKDOWN = new RegExp(
  [
    String.raw`\x60{3,}[\w+-]*|\x60(?<code>[^\x60\n]+)\x60`,
    String.raw`\*\*(?![\s/*])(?<bold>[^\n]{1,400}?)(?<![\s/])\*\*|~~(?<struck>[^~\n]{1,400})~~`,
    String.raw`(?<![\w*])\*(?=\p{L})(?<italic>[^*\n]{1,200})(?<![\s/.])\*(?![\w*])`,
    String.raw`!?\[(?<label>[^[\]\n]{1,200})\]\((?:https?:|mailto:)[^()\s]{1,500}\)`,
    // A heading, a table's rule, and half of a bold pair that an excerpt has cut.
    String.raw`^# |(?<!\S)#{2,6} |\|(?: ?:?-{3,}:? ?\|)+|(?<![^\s…])\*\*(?=[\p{L}\p{N}])|(?<=[\p{L}\p{N}.:])\*\*(?!\S)`,
  ].join("|"),
  "gmu",
);

/** The words of some Markdown, for a line in a list. It may be any excerpt, which a parser could not take. */
export const withoutMarkdown = (text: string): string =>
  text.replace(MARKDOWN, (...match) => {
    const { code, bold, struck, italic, label } = match.at(-1) as Record<string, string | undefined>;
    return code ?? withoutMarkdown(bold ?? struck ?? italic ?? label ?? "");
  });
