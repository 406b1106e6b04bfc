// A run that goes through a change of its zone's offset from UTC.
import { afterEach, describe, expect, test, vi } from "vitest";
import { HOUR, MINUTE } from "@/lib/base/durations";
import { createTranslator } from "@/lib/i18n/translator";
import { newHome } from "../../support/homes";
import { items } from "./support";

const NEW_YORK = "America/New_York";

afterEach(() => void vi.unstubAllEnvs());

/** When the console says that the socket dropped. Hermit's own lines come the given minutes before and after that. */
function since(start, drop, { zone = NEW_YORK, reader = "Asia/Tokyo", machine = "UTC", above, below }) {
  vi.stubEnv("TZ", machine);
  const home = newHome({ zone, at: start }).start();
  const ownLine = (minutes) => home.at(Date.parse(drop) + minutes * MINUTE).output.structured("info", "tick", {});
  if (above) ownLine(-above);
  home.at(drop).dropSocket();
  if (below) ownLine(below);
  // The file's own time must not give the answer away.
  home.wait(5 * HOUR).log("Retrying request");
  return Date.parse(items(home, "alive", { t: createTranslator("en", reader) })[0].since);
}

describe.each([
  ["autumn", "2026-10-30T12:00:00-04:00", "2026-11-02T10:00:00-05:00", { above: 20 }],
  ["spring", "2026-03-06T12:00:00-05:00", "2026-03-09T10:00:00-04:00", { below: 20 }],
])("in %s, a drop has its true time", (_, start, drop, neighbour) => {
  test.each([
    ["this machine’s zone", { machine: NEW_YORK }],
    ["the reader’s zone", { reader: NEW_YORK }],
    ["a line that would otherwise be out of order", neighbour],
    ["a line just before it", { above: 0.5 }],
    ["a line just before it, where the reader’s zone has the change and Hermit’s does not", null],
  ])("by %s", (_, evidence) => {
    const zone = start.endsWith("-04:00") ? "America/La_Paz" : "America/Lima";
    expect(since(start, drop, evidence ?? { zone, reader: NEW_YORK, above: 0.5 })).toBe(Date.parse(drop));
  });

  test("where the offset never changes, whatever the reader’s zone and the lines of another day", () => {
    const evidence = { zone: "Asia/Shanghai", reader: NEW_YORK, above: 23.5 * 60 };
    expect(since(start, drop, evidence)).toBe(Date.parse(drop));
  });

  test("in a known zone, after a quiet day that puts a line out of order", () =>
    expect(since(start, drop, { machine: NEW_YORK, above: 23.5 * 60 })).toBe(Date.parse(drop)));
});

test.each(["-04:00", "-05:00"])("the hour that comes twice is told by the line above: %s", (offset) => {
  const drop = `2026-11-01T01:30:00${offset}`;
  expect(since("2026-10-30T12:00:00-04:00", drop, { machine: NEW_YORK, above: 10 })).toBe(Date.parse(drop));
});
