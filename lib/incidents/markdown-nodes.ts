// Builds the Markdown syntax nodes of an incident's report. Strings passed in are always rendered as literal text.
import type { BlockContent, PhrasingContent } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { isPresent } from "@/lib/base/collections";
import { plain } from "@/lib/base/text";

export type OptionalMarkdownBlock = BlockContent | false | null | undefined;

/** Escapes control characters. Carriage returns are first turned into newlines, since Markdown ends a line at both. */
const toPlainText = (text: string): string => plain(text.replace(/\r\n?/g, "\n"));

/** Matches text that GitHub turns into a link or a mention, even when it is backslash-escaped. */
const AUTOLINK_TRIGGER = /:\/\/|www\.|@|#\d/i;

/** Converts text to inline Markdown nodes, collapsing its whitespace so that it stays on one line. */
function toInlineNodes(text: string): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  for (const value of toPlainText(text)
    .trim()
    .replace(/\s+/g, " ")
    .split(/([!-~]+)/)) {
    const last = nodes.at(-1);
    if (AUTOLINK_TRIGGER.test(value)) nodes.push({ type: "inlineCode", value });
    else if (last?.type === "text") last.value += value;
    else if (value) nodes.push({ type: "text", value });
  }
  return nodes;
}

export const paragraph = (text: string | null | undefined | false): OptionalMarkdownBlock =>
  !!text && { type: "paragraph", children: toInlineNodes(text) };

export const boldParagraph = (text: string, rest = ""): OptionalMarkdownBlock => ({
  type: "paragraph",
  children: [
    { type: "strong", children: toInlineNodes(text) },
    ...(rest ? [{ type: "text", value: " " } as const, ...toInlineNodes(rest)] : []),
  ],
});

export const heading = (depth: 1 | 2 | 3, text: string): OptionalMarkdownBlock => ({
  type: "heading",
  depth,
  children: toInlineNodes(text),
});

/** A heading followed by its blocks, or nothing if all the blocks are empty. */
export const section = (depth: 2 | 3, title: string, blocks: OptionalMarkdownBlock[]): OptionalMarkdownBlock[] =>
  blocks.some(Boolean) ? [heading(depth, title), ...blocks] : [];

export const codeBlock = (text: string): OptionalMarkdownBlock => ({
  type: "code",
  lang: "text",
  value: toPlainText(text).trimEnd(),
});

export const bulletList = (lines: string[]): OptionalMarkdownBlock =>
  lines.length > 0 && {
    type: "list",
    spread: false,
    children: lines.map((line) => ({
      type: "listItem",
      children: [{ type: "paragraph", children: toInlineNodes(line) }],
    })),
  };

export const serialiseMarkdown = (blocks: OptionalMarkdownBlock[]): string =>
  toMarkdown(
    { type: "root", children: blocks.filter(isPresent) },
    // Escape `$` too, because GitHub renders text between dollar signs as a formula.
    { bullet: "-", extensions: [gfmToMarkdown()], unsafe: [{ character: "$", inConstruct: "phrasing" }] },
  );
