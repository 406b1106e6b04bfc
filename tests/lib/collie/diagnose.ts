import { afterEach, beforeEach, expect, vi } from "vitest";
import { readCollieEvidence } from "@/lib/collie/evidence";
import { judgeCollie } from "@/lib/collie/report";
import { translateCollieReport } from "@/lib/collie/word-report";
import { createTranslator, LOCALES } from "@/lib/i18n/translator";
import { scratch } from "../../support/scratch";
import { closeAgents } from "./world";

// No test may meet the developer's own Collie, Herdr or journal.
beforeEach(() => {
  vi.stubEnv("PATH", scratch());
  for (const name of Object.keys(process.env).filter((one) => /^(COLLIE|HERDR)_/.test(one)))
    vi.stubEnv(name, undefined);
});

afterEach(() => {
  closeAgents();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** Sends a hello to URL agents, unless the options say otherwise. */
export async function diagnose(folders, options = {}, locale = "en") {
  const asked = { memory: scratch(), send: { subject: "hello" }, ...options };
  const judged = judgeCollie(await readCollieEvidence(folders, asked));
  // Whatever a test sets up, its judgement must survive being stored as JSON, and have words in each language.
  const stored = JSON.parse(JSON.stringify(judged));
  expect(stored).toStrictEqual(judged);
  const worded = Object.fromEntries(
    LOCALES.map((one) => [one, translateCollieReport(stored, createTranslator(one, "UTC"))]),
  );
  const { report, fullRows } = worded[locale];
  const all = [report.verdict, ...report.findings];
  return {
    ...report,
    judged,
    fullRows,
    row: (check) => fullRows.find((row) => row.check === check),
    statuses: report.rows.map(({ check, status }) => `${check} ${status}`),
    codes: all.map(({ code }) => code),
    finding: (code) => all.find((finding) => finding.code === code),
  };
}
