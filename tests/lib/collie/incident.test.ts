import { expect, test } from "vitest";
import { createTranslator } from "@/lib/i18n/translator";
import { captureCollieIncident } from "@/lib/incidents/capture-collie";
import { translateIncident } from "@/lib/incidents/in-language";
import { diagnose } from "./diagnose";
import { answers, bootLines, makeCollie, socketAgent, urlAgent } from "./world";

test.each(["en", "zh-CN"])(
  "redaction takes no agent's name or sentence about a token for a secret: %s",
  async (locale) => {
    const cloud = await urlAgent(answers({}, 401));
    const entries = [
      (await socketAgent()).entry("greenhouse"),
      cloud.entry("cloud-17"),
      { ...cloud.entry("short"), token: "x" },
    ];
    const log = `${bootLines(entries)}[state] poll failed, marking disconnected: token-refused: 401`;
    const report = await diagnose(makeCollie(entries, { config: { "collie.log": log } }), {}, locale);
    const { masked, evidence } = translateIncident(
      await captureCollieIncident(report.judged, createTranslator(locale, "UTC")),
      locale,
    );
    expect(masked).toEqual([]);
    expect(evidence.verdict.text).toBe(report.verdict.text);
    expect(evidence.agents.flatMap(({ checks }) => checks)).toEqual(
      evidence.rows.slice(1, -1).map(({ check }) => check),
    );
  },
);
