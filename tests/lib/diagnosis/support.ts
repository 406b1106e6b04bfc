import fs from "node:fs";
import path from "node:path";
import { MINUTE } from "@/lib/base/durations";
import { judge as judgeEvidence } from "@/lib/diagnosis/judge";
import { createTranslator } from "@/lib/i18n/translator";
import { diagnoseHome } from "@/lib/queries/diagnosis/diagnose";
import { wordDiagnosis } from "@/lib/queries/diagnosis/word-diagnosis";
import { readStatus } from "@/lib/queries/status";
import { newHome } from "../../support/homes";

export const t = createTranslator("en", "Asia/Shanghai");

/** The question that an operator asks a quarter of an hour after the story ends. */
export const scopeOf = (built, stated?, { after = 15 * MINUTE, ...rest } = {}) => ({
  home: built.home,
  adapter: built.adapter,
  now: built.now + after,
  stated,
  t,
  ...rest,
});

export const judge = (built, stated?, options?) => diagnoseHome(scopeOf(built, stated, options));

export const found = (diagnosis, code) => diagnosis.findings.find((finding) => finding.code === code);

export const codes = (diagnosis) => diagnosis.findings.map(({ code }) => code);

export const fileIn = (built, name) => path.join(built.path, name);

export function editStatus(built, changes) {
  const file = fileIn(built, "logs/serve-feishu-status.json");
  fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file, "utf8")), ...changes }));
}

export const statusOf = (built, stated = "alive", options?) =>
  readStatus([built.home], scopeOf(built, stated, options));

export const items = (built, stated?, options?) => statusOf(built, stated, options).attention;

export const itemCodes = (built, stated?, options?) => items(built, stated, options).map(({ code }) => code);

/** A Python traceback that ends in this error. */
export const traceback = (error, frame = "run") => [
  "Traceback (most recent call last):",
  `  File "/opt/hermit/adapter.py", line 12, in ${frame}`,
  "    work()",
  error,
];

/** A service that has answered one question, a minute ago. */
export function healthy(options = {}) {
  const home = newHome(options).start();
  home.ask("What is in stock today?").answer("Tea");
  return home.wait(MINUTE);
}

/** The diagnosis of evidence that a test has changed. */
export const diagnose = (evidence) => wordDiagnosis(judgeEvidence(evidence), { t, now: evidence.now });
