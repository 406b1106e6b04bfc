import type { JudgedCollie } from "@/lib/collie/report";
import { wordCollie } from "@/lib/collie/word-report";
import type { Translator } from "@/lib/i18n/translator";
import { inBothLanguages } from "./capture-phrases";
import type { Incident } from "./format/incident";
import { freezeIncident } from "./freeze";

export function captureCollie(judged: JudgedCollie, t: Translator): Promise<Incident> {
  const said = inBothLanguages(t.zone, (inLanguage, quote) => {
    const { verdict, findings, rows } = wordCollie(judged, inLanguage, quote).report;
    return { verdict, findings, rows };
  });
  return freezeIncident("collie", { ...judged, ...said }, t);
}
