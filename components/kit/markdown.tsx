import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { plain } from "@/lib/base/text";

/**
 * Text longer than this many characters is shown as plain text instead of being parsed, because Markdown parsers slow
 * down badly on long input. The next two constants do the same for heavy markup and for deep nesting.
 */
const MAX_MARKDOWN_LENGTH = 20_000;
const MAX_MARKUP_CHARACTERS = 1500;
const DEEP_NESTING_PATTERN = /^(?:[ \t]*(?:>|[-+*] |\d+[.)] )){12}|^[ \t]{60}/m;

const renderBoldParagraph = ({ children }: { children?: ReactNode }): ReactNode => (
  <p className="font-semibold">{children}</p>
);

/** Renders Markdown images and links as text, so that a URL in the evidence is never fetched and cannot be clicked. */
const SAFE_MARKDOWN_RENDERERS: Components = {
  img: ({ alt, src }) => `![${alt ?? ""}](${src})`,
  a: ({ href, children }) => (
    <>
      {children}
      {href && children !== href && <span className="text-muted"> ({href})</span>}
    </>
  ),
  input: ({ checked }) => (checked ? "☑" : "☐"),
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((heading) => [heading, renderBoldParagraph])),
};

interface MarkdownSyntaxNode {
  value?: string;
  alt?: string;
  children?: MarkdownSyntaxNode[];
}

/**
 * Escapes control characters in parsed Markdown. The parser decodes entities such as `&#x202e;`, and its elements
 * bypass our JSX runtime, which would otherwise escape them.
 */
function escapeControlCharactersInTree(node: MarkdownSyntaxNode): void {
  node.value &&= plain(node.value);
  node.alt &&= plain(node.alt);
  node.children?.forEach(escapeControlCharactersInTree);
}

export function Markdown({ text }: { text: string }): ReactNode {
  const marks = text.length > MAX_MARKDOWN_LENGTH ? Infinity : text.replace(/[^*_`[\]|#>~\n-]/g, "").length;
  if (marks === 0 || marks > MAX_MARKUP_CHARACTERS || DEEP_NESTING_PATTERN.test(text))
    return <p className="whitespace-pre-wrap wrap-anywhere">{text}</p>;
  return (
    <div className="markdown">
      <ReactMarkdown
        remarkPlugins={[remarkGfm, () => escapeControlCharactersInTree]}
        components={SAFE_MARKDOWN_RENDERERS}
        urlTransform={(url) => url}
      >
        {text}
      </ReactMarkdown>
    </div>
  );
}
