import fc from "fast-check";
import { expect, test } from "vitest";
import { createQueryAppender, withQuery } from "@/lib/base/links";

test("a query appender gives the same address as withQuery", () => {
  const text = fc.oneof(fc.constantFrom("", "a", "a b", "..", "é", "x=y&z", "home"), fc.string());
  const query = fc.dictionary(fc.constantFrom("home", "tz", "q", "from"), text);
  const href = fc
    .tuple(
      fc.constantFrom("/", "/tasks", "/tasks/task_1", "/a%3Ab", "//other", "/a/../b"),
      query,
      fc.constantFrom("", "#rows"),
    )
    .map(([path, own, fragment]) => (Object.keys(own).length > 0 ? withQuery(path, own) : path) + fragment);
  fc.assert(
    fc.property(href, query, (link, carried) => {
      expect(createQueryAppender(carried)(link)).toBe(withQuery(link, carried));
    }),
    { seed: 26, numRuns: 500 },
  );
});
