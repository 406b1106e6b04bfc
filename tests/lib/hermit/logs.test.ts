import fc from "fast-check";
import { expect, test } from "vitest";
import { MASKED_SECRET_PLACEHOLDER, maskHostSecrets } from "@/lib/hermit/logs/host-secrets";
import { collapseRepeats, MAX_LOG_LINE_LENGTH, splitLines } from "@/lib/hermit/logs/lines";
import { findMarks } from "../../support/marks";

const linesOf = (text, offset = 0) => splitLines({ bytes: Buffer.from(text).subarray(offset), offset });
const textsOf = (text) => linesOf(text).map((line) => line.text);
const line = fc.string({ unit: fc.constantFrom(..."ab [=中😀"), minLength: 1 }).map((text) => `${text}.`);
const secret = fc.stringMatching(/^[A-Za-z0-9_-]{16,40}$/);

const MARKERS = {
  "cycle-start": "Starting Hermit with 'feishu' adapter...",
  "stop-signal": "SIGTERM received",
  "socket-up": "[Lark] [2026-03-12 14:03:00,120] [INFO] connected to wss://example.invalid/ws",
  "socket-down": "[Lark] [2026-03-12 14:03:00,120] [INFO] disconnected to wss://example.invalid/ws",
  "send-failed": "reply failed: code=230020 msg=rate limit",
  "preflight-failed": "启动前检查未通过：",
};

test("a window from any byte gives the whole lines in it, each at its own offset", () => {
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.nat(), (lines, place) => {
      const text = `${lines.join("\n")}\n`;
      const offset = 1 + (place % Buffer.byteLength(text));
      expect(textsOf(text)).toEqual(lines);
      const later = linesOf(text).filter((whole) => whole.offset > offset);
      expect(linesOf(text, offset)).toEqual(later.map((whole) => ({ ...whole, number: null })));
    }),
  );
});

test("a BOM, CRLF, blank lines and colours leave the same marks", () => {
  const kinds = fc.array(fc.constantFrom(...Object.keys(MARKERS)));
  const end = fc.constantFrom("\n", "\r\n", "\n\n", "\u001b[0m\n\u001b[2m", "\n\0\0\0");
  fc.assert(
    fc.property(kinds, fc.constantFrom("", "\ufeff"), end, (written, start, between) => {
      const lines = linesOf(start + written.map((kind) => MARKERS[kind]).join(between));
      expect(findMarks(lines).map(({ kind }) => kind)).toEqual(written);
    }),
  );
});

test("a marker typed into the chat is only a message", () => {
  fc.assert(
    fc.property(fc.constantFrom(...Object.values(MARKERS)), fc.constantFrom("", "hi\n"), (marker, before) => {
      const text = `Received msg_id=om_1 chat=oc_1 chat_type=p2p sender=ou_1 text=${before}${marker} images=0`;
      expect(findMarks(linesOf(text)).map(({ kind }) => kind)).toEqual(["received"]);
    }),
  );
});

test("any bytes give well-formed lines", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300, size: "max" }), (bytes) => {
      const lines = splitLines({ bytes: Buffer.from(bytes), offset: 0 });
      expect(lines.every(({ text }) => text.isWellFormed() && !text.includes("\n"))).toBe(true);
      expect(findMarks(lines).length).toBeLessThanOrEqual(lines.length);
    }),
  );
});

test("collapsing loses no line, and keeps the one that a link points at", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom("a", "b", "c"), { minLength: 1, maxLength: 40 }), fc.nat(), (texts, place) => {
      const keep = 2 * (place % texts.length);
      const collapsed = collapseRepeats(linesOf(texts.join("\n")), keep);
      expect(collapsed.flatMap(({ text, count }) => Array(count).fill(text)).sort()).toEqual(texts.toSorted());
      expect(collapsed.map(({ offset }) => offset)).toContain(keep);
    }),
  );
});

test("a long line is cut visibly", () => {
  const [text] = textsOf("字".repeat(1_000_000));
  expect(text).toBe(`${"字".repeat(MAX_LOG_LINE_LENGTH)} […]`);
});

const LEAKS = [
  (value) => `connected to wss://example.invalid/ws?fpid=4&access_key=${value}&service_id=3`,
  (value) => `connected to wss://example.invalid/ws?ticket=${value} [conn_id=7]`,
  (value) => `│ \u001b[33mfeishu_app_secret\u001b[0m=\u001b[32m'${value}'\u001b[0m, │`,
  (value) => `│ headers = {'x-api-key': '${value}', 'accept': '*/*'} │`,
  (value) => `│ 'Authorization': 'Bearer ${value}'+12 │`,
  (value) => `│ │ app_secret${" ".repeat(12)} = '${value}' │ │`,
  (value) => `│ claude_auth_token="${value}`,
  (value) => `{"access_key": "${value}"}`,
];

test("a socket ticket or host credential is masked wherever its line is cut", () => {
  fc.assert(
    fc.property(secret, fc.constantFrom(...LEAKS), fc.nat(120), (value, leak, room) => {
      expect(maskHostSecrets(leak(value))).toContain(MASKED_SECRET_PLACEHOLDER);
      const [text] = textsOf(`${" ".repeat(MAX_LOG_LINE_LENGTH - room)}${leak(value)}`);
      expect(maskHostSecrets(leak(value)) + text).not.toContain(value.slice(0, 8));
    }),
  );
});

test("masking leaves the rest of a line, and changes nothing the second time", () => {
  const masked = maskHostSecrets(LEAKS[0]("0123456789abcdef"));
  expect(masked).toBe(
    `connected to wss://example.invalid/ws?fpid=4&access_key=${MASKED_SECRET_PLACEHOLDER}&service_id=3`,
  );
  expect(maskHostSecrets(masked)).toBe(masked);
  expect(maskHostSecrets("input_tokens=120 max_tokens='4096'")).toBe("input_tokens=120 max_tokens='4096'");
});
