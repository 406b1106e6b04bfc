import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTraceback, rootCause } from "@/lib/hermit/traceback";

const word = fc.stringMatching(/^[a-z]{1,8}$/);
const frame = fc.record({ file: word, line: fc.nat(), name: word, code: word });
const raised = fc.record({
  error: word.map((text) => `ValueError: ${text}`),
  frames: fc.array(frame, { minLength: 1 }),
});

const printed = ({ error, frames }) => [
  "Traceback (most recent call last):",
  ...frames.flatMap(({ file, line, name, code }) => [
    `  File "${file}", line ${line}, in ${name}`,
    `    ${code}`,
    "    ~~^^",
  ]),
  error,
];

test("a chain reads back root first, with either link and either line end", () => {
  const link = fc.constantFrom(
    "The above exception was the direct cause of the following exception:",
    "During handling of the above exception, another exception occurred:",
  );
  fc.assert(
    fc.property(fc.array(raised, { minLength: 1 }), link, fc.constantFrom("\n", "\r\n"), (chain, between, end) => {
      const text = chain.map((one) => printed(one).join(end)).join(`${end}${end}${between}${end}${end}`);
      expect(parseTraceback(text)).toEqual(chain);
    }),
  );
});

test("the cause of a crash is read inside an exception group", () => {
  const traceback = [
    "  + Exception Group Traceback (most recent call last):",
    '  |   File "serve.py", line 3, in run',
    "  | ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)",
    "  +-+---------------- 1 ----------------",
    "    | Traceback (most recent call last):",
    '    |   File "client.py", line 9, in connect',
    "    | httpx.ConnectError: refused",
    "    +------------------------------------",
  ].join("\n");
  expect(rootCause({ type: "ExceptionGroup", message: "unhandled errors", traceback })).toBe(
    "httpx.ConnectError: refused",
  );
});
