import type { UntranslatedCollieReport } from "@/lib/collie/report";
import { translateCollieReport } from "@/lib/collie/word-report";
import type { Translator } from "@/lib/i18n/translator";
import { buildBilingualPhrases } from "./capture-phrases";
import type { Incident } from "./format/incident";
import { freezeIncident } from "./freeze";

export function captureCollieIncident(judged: UntranslatedCollieReport, t: Translator): Promise<Incident> {
  const said = buildBilingualPhrases(t.zone, (inLanguage, quote) => {
    const { verdict, findings, rows } = translateCollieReport(judged, inLanguage, quote).report;
    return { verdict, findings, rows };
  });
  return freezeIncident("collie", { ...judged, ...said }, t);
}
