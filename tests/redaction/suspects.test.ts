import { expect, test } from "vitest";
import { findSuspects } from "@/lib/redaction/suspects";

const suspects = (text: string) => findSuspects(text).map(({ start, end }) => text.slice(start, end));

test("a generated string is a suspect, and an id or a placeholder is not", () => {
  expect(suspects("task_0a1b2c3d4e5f used q7Lm2Xv9Rt4Kp8Zw1Nb6 and [masked-3f9a1c22]")).toEqual([
    "q7Lm2Xv9Rt4Kp8Zw1Nb6",
  ]);
});
