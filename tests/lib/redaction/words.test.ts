import { expect, test } from "vitest";
import { createRedactor } from "@/lib/redaction/redact";
import { catalog } from "@/messages";

const redact = (value) => createRedactor(Buffer.from("test")).redact(value);

test("the console's own sentences are not masked. If one is, reword it or add to the everyday words", () => {
  const sentences = Object.values(catalog).flat();
  expect(sentences.filter((sentence) => redact(sentence) !== sentence)).toEqual([]);
});

test("a password that is an everyday word is masked only where it was found", () => {
  const elsewhere = (word) => redact([`password=${word}`, `the ${word} stopped`])[1];
  expect(["heartbeat", "rosebud"].map(elsewhere)).toEqual(["the heartbeat stopped", expect.stringMatching(/masked/)]);
});

test.each(["welcome", "summer"])("the dictionary word %s is masked when it is stated as a password", (word) =>
  expect(redact(`the password is ${word}`)).not.toContain(word),
);
