import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lifecycleFiles } from "@/lib/hermit/layout";
import {
  MAX_HISTORY_BYTES,
  MAX_STATUS_BYTES,
  parseExitHistory,
  parseLifecycleRecord,
  readExitHistory,
  readPidFile,
  readServiceStatusFile,
} from "@/lib/hermit/lifecycle";
import { scratch } from "../../support/scratch";

const BOM = "\ufeff";
const home = { name: "test", path: scratch() };
fs.mkdirSync(path.join(home.path, "logs"));

function write(kind, content) {
  const file = path.join(home.path, lifecycleFiles("feishu")[kind]);
  fs.writeFileSync(file, content);
  fs.utimesSync(file, 1, 1);
}

const STOPPED = {
  pid: 4242,
  phase: "stopped",
  reason: "signal",
  signal: "SIGTERM",
  updated_at: "2026-03-12T14:03:00+08:00",
};
const record = fc.record({
  pid: fc.integer({ min: 1, max: 99_999 }),
  phase: fc.constantFrom("starting", "running", "stopped", "crashed"),
  detail: fc.string({ unit: "binary" }),
  updated_at: fc.constantFrom("2026-03-12T14:03:00+08:00", "2026-03-11T23:03:00-07:00", "2026-03-12T06:03:00Z"),
});
const lineEnd = fc.constantFrom("\n", "\r\n", "\r", "\n\n", "\r\n \r\n");
const mark = fc.constantFrom("", BOM);
const encoding = fc.constantFrom(
  (text) => Buffer.from(text),
  (text) => Buffer.from(BOM + text),
);

test("a status file reads the same however an editor saved it", () => {
  fc.assert(
    fc.property(record, lineEnd, encoding, (fields, end, encode) => {
      write("status", encode(`${end}${JSON.stringify(fields, null, 2)}\n`.replaceAll("\n", end)));
      const status = readServiceStatusFile(home, "feishu");
      expect(status).toEqual(parseLifecycleRecord(JSON.stringify(fields)));
      expect(status.value).toMatchObject({ pid: fields.pid, at: Date.parse("2026-03-12T06:03:00Z") });
    }),
  );
});

test("a history reads the same however it was saved, or pieced together", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(mark, record, lineEnd), { minLength: 1 }), encoding, (lines, encode) => {
      write("history", encode(lines.map(([start, fields, end]) => start + JSON.stringify(fields) + end).join("")));
      const records = lines.map(([, fields]) => parseLifecycleRecord(JSON.stringify(fields)).value);
      expect(readExitHistory(home, "feishu").value).toEqual({ records, damagedLines: 0, cut: false });
    }),
  );
});

test("a record cut at any point is unreadable, and the lines around it are kept", () => {
  fc.assert(
    fc.property(record, fc.nat(), (fields, place) => {
      const whole = JSON.stringify(fields);
      const torn = whole.slice(0, 1 + (place % (whole.length - 1)));
      expect(parseLifecycleRecord(torn).state).toBe("unreadable");
      expect(parseExitHistory(`${whole}\n${torn}`, false)).toMatchObject({
        records: [{ pid: fields.pid }],
        damagedLines: 1,
      });
      expect(parseExitHistory(`${torn}\n${whole}\n`, false)).toMatchObject({ damagedLines: 1 });
    }),
  );
});

test("the exit that Hermit appends straight after a torn line is not lost", () => {
  const whole = JSON.stringify({ adapter: "feishu", ...STOPPED });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: whole.length - 1 }), (place) => {
      const history = parseExitHistory(`${whole.slice(0, place)}${whole}\n`, false);
      expect(history).toMatchObject({ records: [{ signal: "SIGTERM" }], damagedLines: 1 });
    }),
  );
});

test("a value of the wrong type in any field gives a record or a cause", () => {
  const key = fc.constantFrom(...Object.keys(STOPPED), "run_started_at", "exception_type", "traceback");
  fc.assert(
    fc.property(key, fc.jsonValue(), (name, value) => {
      const read = parseLifecycleRecord(JSON.stringify({ ...STOPPED, [name]: value }));
      if (read.state !== "ok") return read.cause.includes(name);
      expect(Number.isFinite(read.value.at)).toBe(true);
      expect(read.value.pid === null || (Number.isInteger(read.value.pid) && read.value.pid > 0)).toBe(true);
    }),
  );
});

test("letter case and the spelling of a time do not matter, but a time without a zone is refused", () => {
  const retyped = { pid: "4242", phase: "Stopped", reason: "SIGNAL", signal: "sigterm" };
  for (const updated_at of ["2026-03-12 14:03:00 +0800", "2026-03-12t14:03+08:00", "2026-03-12T14:03:00.000+08:00"]) {
    expect(parseLifecycleRecord(JSON.stringify({ ...retyped, updated_at }))).toEqual(
      parseLifecycleRecord(JSON.stringify(STOPPED)),
    );
  }
  expect(parseLifecycleRecord(JSON.stringify({ ...STOPPED, updated_at: "2026-03-12T14:03:00" })).cause).toContain(
    "offset",
  );
});

test("a PID file may have a BOM and a line end", () => {
  for (const text of ["4242", `${BOM}4242\r\n`, "\n 4242 \n"]) {
    write("pid", text);
    expect(readPidFile(home, "feishu")).toEqual({ state: "ok", value: 4242 });
  }
  for (const text of ["-1", "0", "42 43", "pid"]) {
    write("pid", text);
    expect(readPidFile(home, "feishu")).toEqual({ state: "unreadable", cause: "it is not a PID" });
  }
});

test("past their limits, a status is refused and a history is visibly cut", () => {
  write("status", " ".repeat(MAX_STATUS_BYTES + 1));
  expect(readServiceStatusFile(home, "feishu").cause).toContain("over 1 MB");
  const line = `${JSON.stringify(STOPPED)}\n`;
  write("history", line.repeat(Math.ceil(MAX_HISTORY_BYTES / line.length) + 5));
  expect(readExitHistory(home, "feishu").value).toMatchObject({ cut: true, damagedLines: 0 });
});
