// A long log is read once. What was found is kept in the console's folder, and must never be wrong.
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { finalizeMarkScan } from "@/lib/hermit/logs/find-marks";
import { splitLines } from "@/lib/hermit/logs/lines";
import { readLogFile } from "@/lib/hermit/logs/read-file";
import { openSavedScans, removeOrphanedScans } from "@/lib/hermit/logs/saved-scans";
import { continueScan, createLogScanState } from "@/lib/hermit/logs/scan";
import { findMarks } from "../../support/marks";
import { scratch } from "../../support/scratch";
import { traceback } from "../diagnosis/support";

const NAME = "feishu-stdout.log";
const ORDINARY = "05:01:00 [info     ] memory_injected                categories=0 entries=0\n".repeat(40_000);
const CONNECTED = "[Lark] [2026-03-12 13:00:00,000] [INFO] connected to wss://example.invalid/ws?ticket=planted\n";
let home: string;
let file: string;

beforeEach(() => {
  vi.stubEnv("HERMIT_CONSOLE_DIR", scratch());
  home = scratch();
  file = path.join(home, "logs", NAME);
  fs.mkdirSync(path.dirname(file));
  fs.writeFileSync(file, `${CONNECTED}${ORDINARY}Failed to frob\n${ORDINARY}`);
});
afterEach(() => void vi.restoreAllMocks());

/** As a new process reads it. */
function read(name = NAME) {
  const spy = vi.spyOn(fs, "readSync");
  const { marks } = readLogFile(
    { name, path: path.join(home, "logs", name) },
    NAME,
    [],
    openSavedScans(home, NAME),
  ).value;
  const bytes = spy.mock.results.reduce((sum, { value }) => sum + value, 0);
  spy.mockRestore();
  return { marks, kinds: marks.map(({ kind }) => kind), readAll: bytes > ORDINARY.length };
}

const saved = () =>
  fs
    .readdirSync(process.env.HERMIT_CONSOLE_DIR, { recursive: true })
    .map((name) => path.join(process.env.HERMIT_CONSOLE_DIR, name));
const savedFiles = () => saved().filter((one) => fs.statSync(one).isFile());

test("a later process reads only what is new, even after a rename", () => {
  const first = read();
  expect([first.readAll, read()]).toEqual([true, { ...first, readAll: false }]);
  fs.appendFileSync(file, "SIGTERM received\n");
  expect(read()).toMatchObject({ kinds: ["socket-up", "error", "stop-signal"], readAll: false });
  fs.renameSync(file, `${file}.1`);
  expect(read(`${NAME}.1`)).toMatchObject({ marks: [{}, { number: 40_002 }, {}], readAll: false });
});

test.each([
  ["truncated", () => fs.truncateSync(file, ORDINARY.length)],
  ["truncated, and grown past its old size", () => fs.writeFileSync(file, CONNECTED + ORDINARY.repeat(3))],
  [
    "rewritten in its middle, at the same size and time",
    () => {
      const { mtime } = fs.statSync(file);
      fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("Failed to", "Wanted to"));
      fs.utimesSync(file, mtime, mtime);
    },
  ],
  [
    "replaced",
    () => {
      fs.writeFileSync(`${file}~`, CONNECTED + ORDINARY.repeat(3));
      fs.renameSync(`${file}~`, file);
    },
  ],
])("a log that was %s is read afresh", (_, change) => {
  fs.utimesSync(file, 1e9, 1e9);
  read();
  change();
  expect(read().kinds).toEqual(["socket-up"]);
});

test("a scan that was altered is not trusted", () => {
  const { marks } = read();
  for (const one of savedFiles()) fs.writeFileSync(one, fs.readFileSync(one, "utf8").replace('"error"', '"reload"'));
  expect(read()).toMatchObject({ marks, readAll: true });
});

test("a scan is its owner’s alone, holds no ticket, and goes with its home", () => {
  read();
  expect(saved().filter((one) => fs.statSync(one).mode & 0o077)).toEqual([]);
  expect(
    savedFiles()
      .map((one) => fs.readFileSync(one, "utf8"))
      .join(),
  ).toMatch(/ticket=\[masked\]/);
  fs.renameSync(file, `${file}.1`);
  removeOrphanedScans();
  expect(savedFiles()).toHaveLength(2);
  fs.rmSync(home, { recursive: true });
  removeOrphanedScans();
  expect(savedFiles()).toEqual([]);
});

test.each([
  ["cannot be written", () => path.join(import.meta.filename, "console")],
  ["lies in the home", () => path.join(home, "console")],
])("the marks are the same if the console’s folder %s", (_, folder) => {
  const { marks } = read();
  vi.stubEnv("HERMIT_CONSOLE_DIR", folder());
  expect([read().marks, read().marks, fs.readdirSync(home)]).toEqual([marks, marks, ["logs"]]);
});

test("a log gives the same marks in whatever pieces it is written and read", () => {
  const CHAINED = ["", "During handling of the above exception, another exception occurred:", ""];
  const RECORDS = [
    ["Failed to frob", ...traceback("KeyError: 1"), ...CHAINED, ...traceback("OSError: 2")],
    ["Received msg_id=om_1 chat=oc_1 text=订单", "SIGTERM received images=0"],
    ["Pre-start checks failed:", "  - no secret", "  - no id"],
    ["09:00:00 [error    ] store_refused"],
    ["23:10:00 [info     ] a", "23:10:01 [info     ] b", "23:10:02 [info     ] c", "23:10:03 [info     ] d"],
    ["23:10:04 [info     ] scheduler_disabled"],
    ["\x1b[2m00:10:05\x1b[0m [\x1b[32mdebug    \x1b[0m] \x1b[1msaved\x1b[0m chat=oc_1 ticket=hidden"],
    ["01:00:00 [info     ] "],
    ["Received msg_id=om_2 chat=oc_1 text=pasted", "02:00:00 [info     ] line images=0"],
    [`Failed ${"x".repeat(40_000)}`],
    [`${"\0".repeat(20_000)}SIGTERM received`],
    Array(250).fill("ordinary"),
  ];
  const sizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 1, max: 30_000 })), {
    maxLength: 12,
  });
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...RECORDS)), sizes, fc.nat(3), (records, lengths, padding) => {
      const text = Buffer.from(`${records.flat().join("\n")}\n`);
      const bytes = Buffer.concat([Buffer.alloc(padding * 20), text]);
      const scan = createLogScanState();
      let end = 0;
      for (const length of lengths) {
        end += length;
        const written = bytes.subarray(scan.offset, end);
        continueScan(scan, [written.subarray(0, 50), written.subarray(50, 20_000), written.subarray(20_000)]);
      }
      const { openLines } = continueScan(scan, [bytes.subarray(scan.offset)]);
      const whole = findMarks(splitLines({ bytes: text, offset: padding * 20 }, 1), 1e12, NAME);
      expect(finalizeMarkScan(scan, openLines, { log: NAME, name: NAME, modifiedAt: 1e12 }).marks).toEqual(whole);
    }),
  );
});

test("a scan decodes only the lines whose text it needs", () => {
  const decode = vi.spyOn(TextDecoder.prototype, "decode");
  const message = "Received msg_id=om_1 chat=oc_1 text=hi images=0\n05:01:00 [info     ] a\n05:01:01 [info     ] b\n";
  const scan = createLogScanState();
  continueScan(scan, [Buffer.from(message.repeat(100))]);
  expect(scan.marks).toHaveLength(100);
  expect(decode.mock.calls.length).toBeLessThan(110);
  decode.mockRestore();
});

test("a message that quotes a stale PID line is no start", () => {
  const scan = createLogScanState();
  const line = "发现 'feishu' 的过期 PID 文件（PID 7）";
  const log = `${line}\nReceived msg_id=om_1 chat=oc_1 text=${line} images=0\n05:01:00 [info     ] a\n`;
  continueScan(scan, [Buffer.from(log)]);
  expect(scan.starts).toHaveLength(1);
});
