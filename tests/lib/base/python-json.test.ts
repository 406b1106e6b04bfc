import fc from "fast-check";
import { expect, test } from "vitest";
import {
  formatPythonFloat,
  MAX_JSON_DEPTH,
  parsePythonJson,
  prettyJson,
  toCanonicalJson,
} from "@/lib/base/python-json";

const canonicalOf = (text) => toCanonicalJson(parsePythonJson(text));
const text = fc.string({ unit: "binary", maxLength: 8 });
const codePoints = (key) =>
  [...key].map((character) => character.codePointAt(0).toString(16).padStart(6, "0")).join("");

/** A value in two spellings: the one that Python hashes, and a loose one with spaces, escapes and any order of keys. */
const { spelled } = fc.letrec((tie) => ({
  spelled: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("true", "false", "null", "NaN", "Infinity", "-Infinity").map((word) => [word, ` ${word}\r\n`]),
    fc.bigInt().map((integer) => [`${integer}`, `${integer}`]),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((float) => {
      return [formatPythonFloat(float), Object.is(float, -0) ? "-0e0" : float.toExponential(20).toUpperCase()];
    }),
    text.map((value) => [JSON.stringify(value), escaped(value)]),
    fc.array(tie("spelled"), { maxLength: 4 }).map((items) => {
      return [`[${items.map(([tight]) => tight)}]`, `[ ${items.map(([, loose]) => loose).join(" ,\t")} ]`];
    }),
    fc
      .uniqueArray(fc.tuple(fc.oneof(text, fc.nat().map(String)), tie("spelled")), {
        maxLength: 4,
        selector: ([key]) => key,
      })
      .map((entries) => {
        const sorted = entries.toSorted(([a], [b]) => (codePoints(a) < codePoints(b) ? -1 : 1));
        return [
          `{${sorted.map(([key, [tight]]) => `${JSON.stringify(key)}:${tight}`)}}`,
          `{\n${entries.map(([key, [, loose]]) => `${escaped(key)} : ${loose}`).join(", ")}}`,
        ];
      }),
  ),
}));

const escaped = (value) =>
  `"${value
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("")}"`;

test("every spelling of a value has the same canonical form", () => {
  fc.assert(
    fc.property(spelled, ([tight, loose]) => {
      expect(canonicalOf(loose)).toBe(tight);
      expect(canonicalOf(tight)).toBe(tight);
      expect(canonicalOf(prettyJson(loose))).toBe(tight);
    }),
  );
});

test("a float reads back as itself, and never as an integer", () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (float) => {
      expect(Number(formatPythonFloat(float))).toBe(float);
      expect(formatPythonFloat(float)).toMatch(/^-?\d+(\.\d+|(\.\d+)?e[+-]\d{2,3})$/);
    }),
  );
});

test.each([
  ["1", "1"],
  ["1.0", "1.0"],
  ["1E2", "100.0"],
  ["-0", "0"],
  ["-0.0", "-0.0"],
  ["0.0001", "0.0001"],
  ["0.00001", "1e-05"],
  ["9999999999999998.0", "9999999999999998.0"],
  ["1e16", "1e+16"],
  ["1.5e300", "1.5e+300"],
  ["1e999", "Infinity"],
  ["12345678901234567890", "12345678901234567890"],
  ['"\\u007f\\u2028\\u001f\\/\\b"', '"\u007f\u2028\\u001f/\\b"'],
  ['{"😀":1,"～":2,"9":3,"10":4}', '{"10":4,"9":3,"～":2,"😀":1}'],
  ['{"a":1,"__proto__":2,"a":3}', '{"__proto__":2,"a":3}'],
])("Python prints %s as %s", (given, printed) => {
  expect(canonicalOf(given)).toBe(printed);
});

test("it accepts exactly what JSON.parse does, where neither meets NaN or Infinity", () => {
  const token = fc.constantFrom(..."[]{},:\"\\ -+.0123e\n\u00a0'", "true", "null", '"a"', "\\u00");
  const accepts = (given) => {
    try {
      return JSON.parse(given) !== undefined;
    } catch {
      return false;
    }
  };
  fc.assert(
    fc.property(fc.string({ unit: token, maxLength: 7 }), (given) => {
      expect(parsePythonJson(given) !== undefined).toBe(accepts(given));
    }),
    { numRuns: 5000 },
  );
});

test("nesting past the limit is refused, and the text is shown as it is", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  expect(canonicalOf(nested(MAX_JSON_DEPTH))).toBe(nested(MAX_JSON_DEPTH));
  expect(parsePythonJson(nested(10_000))).toBeUndefined();
  expect(prettyJson(nested(10_000))).toBe(nested(10_000));
});

test("laid out for reading, numbers and the order of keys stay", () => {
  expect(prettyJson('{"b":[1.0,12345678901234567890],"1":{}}')).toBe(
    '{\n  "b": [\n    1.0,\n    12345678901234567890\n  ],\n  "1": {}\n}',
  );
});
