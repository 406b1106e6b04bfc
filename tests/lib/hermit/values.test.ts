import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson, parseJsonObject } from "@/lib/base/json";
import { links, withQuery } from "@/lib/base/links";
import { excerpt, oneLine } from "@/lib/base/text";

const anyText = fc.string({ unit: "binary" });

test("plain JSON reads as JSON.parse reads it, with or without NaN beside it", () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: "binary" }), (json) => {
      expect(parseJson(json)).toEqual(JSON.parse(json));
      expect(parseJson(`[NaN, -Infinity, ${json}]`)).toEqual([null, -Infinity, JSON.parse(json)]);
    }),
  );
});

test("a word inside a string changes nothing about what counts as JSON", () => {
  expect(parseJson('{"said": "NaN, \\"Infinity\\""}')).toEqual({ said: 'NaN, "Infinity"' });
  for (const broken of ['{"said": "NaN",}', "{said: 'NaN'}", '["NaN"] // note', '{"a": NaN', "[+Infinity]"]) {
    expect(parseJson(broken), broken).toBeUndefined();
  }
});

test("no text makes the reader throw", () => {
  fc.assert(fc.property(anyText, (text) => typeof parseJsonObject(`{"a":NaN,${text}`) === "object"));
});

test.each(["1", "NaN"])("what is nested past the limit around %s is cut visibly, and the rest is kept", (inner) => {
  const value = parseJsonObject(`{"kept":1,"deep":${'[{"a":'.repeat(5000)}${inner}${"}]".repeat(5000)}}`);
  expect(value.kept).toBe(1);
  expect(JSON.stringify(value)).toContain("[nested too deeply]");
});

test("an excerpt is a prefix within the limit, says when it is cut, and splits no character", () => {
  fc.assert(
    fc.property(anyText, fc.integer({ min: 1, max: 20 }), (text, limit) => {
      const head = excerpt(text, limit);
      expect(text.startsWith(head.text)).toBe(true);
      expect(head.text.length).toBeLessThanOrEqual(limit);
      expect(head.cut).toBe(head.text !== text);
      expect(head.text.isWellFormed()).toBe(true);
      expect(oneLine(text, limit)).not.toMatch(/[\n\r\u2028]/);
    }),
  );
});

test("any id and any query value survive in a link", () => {
  fc.assert(
    fc.property(anyText, anyText, (id, value) => {
      const url = new URL(withQuery(links.task(`task_${id}`), { q: `x${value}` }), "http://127.0.0.1");
      expect(decodeURIComponent(url.pathname.split("/")[2])).toBe(`task_${id}`);
      expect(url.searchParams.get("q")).toBe(`x${value}`);
    }),
  );
});
