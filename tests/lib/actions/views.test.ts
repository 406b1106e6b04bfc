import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { ToolCallDetailSections } from "@/components/actions/action-body";
import { AnsiText } from "@/components/actions/ansi";
import { SideEffectCards } from "@/components/actions/questions";
import { HighlightedExcerpt } from "@/components/search/marked";
import { createTranslator, LOCALES } from "@/lib/i18n/translator";
import { told } from "./support";

const render = (component, props) => renderToStaticMarkup(createElement(component, props));

test.each(LOCALES)("a frozen action has no link, and evidence stays text in it (%s)", (locale) => {
  const markup = "<script>alert(1)</script> ![x](https://example.invalid/x.png)";
  const { details, questions } = told((task) => {
    task.run(`rm '\n\`\`\`\n${markup}' \u202egnp.a`, { drift: true, stdout: markup }).answer("Done");
  });
  const view = { t: createTranslator(locale, "UTC"), now: 0, href: (path) => path, frozen: true };
  const html =
    render(SideEffectCards, { view, questions }) + render(ToolCallDetailSections, { view, detail: details[0] });
  expect(html).not.toMatch(/<(a|script|img|button)\b|\u202e/);
  expect(html).toContain("&lt;script&gt;alert(1)");
  expect(html).toContain("\\u202egnp.a");
});

test("an excerpt spells out control characters, inside its highlights and between them", () => {
  const html = render(HighlightedExcerpt, { pieces: ["a\u202e", "b\u0007", "c\u001b"] });
  expect(html.replace(/<[^>]*>/g, "")).toBe(String.raw`a\u202eb\u0007c\u001b`);
});

test("colours lose no text and leave no escape, however many there are", () => {
  const colour = fc.constantFrom("", "0", "1;31", "8", "38;5;200", "48;2;1;2;3", "38;5", "999");
  fc.assert(
    fc.property(fc.array(fc.tuple(colour, fc.stringMatching(/^[a-z0-9 \n]*$/))), (pieces) => {
      const html = render(AnsiText, { output: pieces.map(([code, text]) => `\u001b[${code}m${text}`).join("") });
      expect(html.replace(/<[^>]*>/g, "")).toBe(pieces.map(([, text]) => text).join(""));
    }),
  );
  const many = render(AnsiText, { output: "\u001b[31mx\u001b[32my".repeat(3000) });
  expect(many.replace(/<[^>]*>/g, "")).toBe("xy".repeat(3000));
});
