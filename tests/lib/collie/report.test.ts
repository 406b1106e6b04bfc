import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { translateCollieReport } from "@/lib/collie/word-report";
import { createTranslator } from "@/lib/i18n/translator";
import { scratch } from "../../support/scratch";
import { diagnose } from "./diagnose";
import {
  answers,
  bootLines,
  cachedCopy,
  cachedRows,
  hello,
  makeCollie,
  socketAgent,
  staleSocket,
  urlAgent,
} from "./world";

const POLL = "[state] poll failed, marking disconnected:";
const withLog = (entry, line) => diagnose(makeCollie([entry], { config: { "collie.log": bootLines([entry]) + line } }));

describe("a fault is told once", () => {
  test("a log line about a fault that an agent has now adds no finding, and one about another does", async () => {
    const crashed = { name: "desk", kind: "durable", socket: staleSocket() };
    expect((await withLog(crashed, `${POLL} connection refused`)).codes).toEqual(["stale-socket"]);
    expect((await withLog(crashed, `${POLL} no answer within 1000ms`)).codes).toEqual(["stale-socket", "flipped"]);
    const refusing = (await urlAgent(answers({}, 401))).entry();
    expect((await withLog(refusing, `${POLL} token-refused: 401`)).codes).toEqual(["token-refused"]);
    const newer = (await socketAgent(answers(hello({ protocol: { min: 2, max: 2 } })))).entry();
    expect((await withLog(newer, "[durable] The durable agent speaks wire v2")).codes).toEqual(["incompatible"]);
  });

  test("a log line about a fault that is over gives one finding", async () => {
    const { codes } = await withLog((await urlAgent()).entry(), `${POLL} token-refused: 401`);
    expect(codes).toEqual(["token-refused"]);
  });

  test("every row that fails has a finding with its detail and remedy, and only names the fault itself", async () => {
    const entry = { ...(await urlAgent()).entry(), token: "short" };
    const state = { "crew-runtime.json": { mode: "peer", leadRelease: "1.9.0" } };
    const folders = makeCollie([{ ...entry, url: `${entry.url}/session` }], { state });
    fs.chmodSync(path.join(folders.config, "sources.json"), 0o644);
    const { rows, row, verdict, findings } = await diagnose(folders);
    const failed = rows.filter(({ code }) => code);
    expect(failed.map(({ code }) => code)).toEqual(["sources-mode", "url-prefix", "token-short", "old-lead"]);
    for (const { check, detail, remedy } of failed) {
      const full = row(check);
      const telling = [verdict, ...findings].filter(({ text }) => text.includes(full.detail));
      expect(telling).toMatchObject([{ evidence: [{ label: check }] }]);
      expect(full.remedy).toContain(telling[0].steps[0].text);
      expect([detail === full.detail, remedy]).toEqual([false, null]);
    }
  });
});

test("words from a conversation are marked as messages, so that they can be left out", async () => {
  const state = { [cachedCopy("desk", "beds")]: cachedRows() };
  const { judged, verdict } = await diagnose(makeCollie([(await socketAgent()).entry()], { state }), {
    helloOnly: true,
  });
  const leaveOut = ({ quote, isMessage }) => (isMessage ? "…" : quote);
  const { report } = translateCollieReport(judged, createTranslator("en", "UTC"), leaveOut);
  expect(JSON.stringify(verdict)).toMatch(/valve.*tomatoes/);
  expect(JSON.stringify(report.verdict)).not.toMatch(/valve|tomatoes/);
});

test("one judgement is worded in any language and zone", async () => {
  const at = Date.UTC(2026, 4, 4, 6);
  const state = { "answer-receipts.json": { receipts: [{ requestId: "a", at, state: "unsent" }] } };
  const { judged } = await diagnose(makeCollie([], { state }));
  const text = (locale, zone) => translateCollieReport(judged, createTranslator(locale, zone)).report.findings[0].text;
  expect(text("en", "UTC")).toContain("from the phone at 06:00:00 on May 4");
  expect(text("zh-CN", "Asia/Shanghai")).toContain("5月4日 14:00:00 从手机发出的回答没有被受理");
});

test("a fault that another release saved, with a message that this one lacks, is not shown", async () => {
  const [folders, memory] = [makeCollie([(await urlAgent(answers({}, 401))).entry()]), scratch()];
  const state = async () => (await diagnose(folders, { memory, send: undefined })).agents[0].state;
  await diagnose(folders, { memory });
  expect(await state()).toBe("unreachable");
  const saved = fs.readdirSync(memory, { recursive: true }).find((name) => name.includes("reply-"));
  const fault = { code: "token-refused", detail: "collie.detail.token-refused", params: { status: 401 } };
  fs.writeFileSync(path.join(memory, saved), JSON.stringify({ at: Date.now(), fault }));
  expect(await state()).toBe("not-asked");
});
