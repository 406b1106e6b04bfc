// The rules were corrected against these two sets, so they guard against regressions, and measure nothing.
import { expect, test } from "vitest";
import { createRedactor } from "@/lib/redaction/redact";
import * as first from "./labelled";
import { MARKED, survivors } from "./marked";
import * as second from "./second-set";

const redact = (value) => createRedactor(Buffer.from("test")).redact(value);
const samples = [...first.SECRETS.map(({ text, secret }) => text.replaceAll(secret, `«${secret}»`)), ...second.SECRETS];

test.each([
  ["alone", (text) => text],
  ["among other output, with Windows line ends", (text) => `$ cat settings\n${text}\ndone\n`.replace(/\r?\n/g, "\r\n")],
  ["inside a JSON string", (text) => JSON.stringify({ stdout: `ok\n${text}\n` })],
])("every secret is hidden %s", (_, wrap) => {
  const left = samples.map((sample) => survivors(sample, redact(wrap(sample.replace(MARKED, "$1")))));
  expect(left.flat()).toEqual([]);
});

test("few harmless lines change, and hardly any for good", () => {
  const lines = [...first.HARMLESS, ...second.HARMLESS];
  const changed = lines.map(redact).filter((line, index) => line !== lines[index]);
  expect(changed.length / lines.length).toBeLessThan(0.05);
  expect(lines.filter((line) => createRedactor(Buffer.from("test")).mask(line) !== line)).toEqual(["PIN: GPIO17"]);
});
