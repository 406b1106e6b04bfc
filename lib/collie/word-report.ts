// Translates the phrases of a Collie report into sentences, in the user's language and time zone.
import type { Quotation } from "@/lib/i18n/phrase";
import type { Translator } from "@/lib/i18n/translator";
import { translatePhrase } from "@/lib/i18n/word";
import type { DoctorRow } from "./doctor";
import type { CollieFinding, UntranslatedFinding, UntranslatedText } from "./findings/finding";
import type { CollieReport, UntranslatedCollieReport } from "./report";

/**
 * Translates the report. In `report`, a doctor row has only a short summary if a finding already explains its fault.
 * `fullRows` has the same rows with their full detail and remedy. `quote` returns the text to show in place of a
 * quotation.
 */
export function translateCollieReport(
  judged: UntranslatedCollieReport,
  t: Translator,
  quote?: (quotation: Quotation) => string,
): { report: CollieReport; fullRows: DoctorRow[] } {
  const inWords = (text: UntranslatedText): string => translatePhrase(text, { t, now: judged.now, quote });
  const wordFinding = (found: UntranslatedFinding): CollieFinding => ({
    ...found,
    text: inWords(found.text),
    evidence: found.evidence.map(({ label, href }) => ({
      label: typeof label === "string" ? label : inWords(label),
      href,
    })),
    steps: found.steps.map((step) => ({ ...step, text: inWords(step.text) })),
  });
  const rows = judged.rows.map(({ check, status, detail, remedy, summary, ...code }) => {
    const steps = remedy.map(({ text, command }) => inWords(text) + (command ? ` \`${command}\`` : ""));
    const full = { check, status, detail: inWords(detail), remedy: t.sentences(...steps) || null, ...code };
    return { full, brief: summary ? { ...full, detail: inWords(summary), remedy: null } : full };
  });
  const [verdict, findings] = [wordFinding(judged.verdict), judged.findings.map(wordFinding)];
  return {
    report: { ...judged, verdict, findings, rows: rows.map(({ brief }) => brief) },
    fullRows: rows.map(({ full }) => full),
  };
}
