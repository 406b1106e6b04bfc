import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";
import { areas, catalog } from "@/messages";

function parameters(message) {
  const named = (nodes) =>
    nodes.flatMap((node) =>
      node.type === 0 || !node.value
        ? []
        : [node.value, ...Object.values(node.options ?? {}).flatMap(({ value }) => named(value))],
    );
  return new Set(named(new IntlMessageFormat(message, "en", undefined, { ignoreTag: true }).getAst()));
}

test("no two areas use one key", () => {
  const keys = Object.values(areas).flatMap(Object.keys);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test("every message parses, and its Chinese asks for no parameter that its English lacks", () => {
  const mismatched = Object.entries(catalog).filter(([, [english, chinese]]) =>
    [...parameters(chinese)].some((name) => !parameters(english).has(name)),
  );
  expect(mismatched).toEqual([]);
});
