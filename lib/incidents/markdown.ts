// Writes an incident as a Markdown post-mortem report, to paste into a bug report or a wiki.
import { createTranslator, type Locale } from "@/lib/i18n/translator";
import { listEnvironmentFacts } from "./environment";
import type { Incident } from "./format/incident";
import { getProblemStatus, incidentTitle } from "./heading";
import { translateIncident } from "./in-language";
import { describeCertaintyAndSources, incidentEvidenceToMarkdown } from "./markdown-evidence";
import { boldParagraph, bulletList, heading, paragraph, section, serialiseMarkdown } from "./markdown-nodes";
import { listPinnedRows } from "./rows";
import { describeWithheldContent } from "./shared-sentences";
import { describeDuration, formatTimeZoneName, summariseIncident } from "./summary";

export function toMarkdown(stored: Incident, locale: Locale = stored.locale): string {
  const incident = translateIncident(stored, locale);
  const t = createTranslator(locale, incident.zone);
  const { kind, demo, notes, fix } = incident;
  const { happened, impact, chronology } = summariseIncident(incident, t);
  const { state } = getProblemStatus(incident);
  const pinned = listPinnedRows(incident, t).map(
    ({ kind, at, text }) => `${t(`incidents.row.${kind}`)}${at ? ` ${t.dateTime(at)}` : ""}: ${text}`,
  );
  const events = chronology.map(({ at, text, outcome }) =>
    [t.dateTime(at), text, outcome && t(`outcome.${outcome}`)].filter(Boolean).join(" · "),
  );
  // Notes are written as plain text, never as Markdown, since an imported incident's notes are untrusted.
  const paragraphs = (text: string) => text.split(/\n+/).map((line) => paragraph(line.trim()));
  return serialiseMarkdown([
    heading(1, incidentTitle(incident, t)),
    demo && boldParagraph(t("incidents.demo")),
    ...section(2, t("incidents.summary"), [
      paragraph(happened?.headline),
      state &&
        boldParagraph(t("problem.sentence", { title: t(`incidents.status.${state}`) }), describeDuration(incident, t)),
      paragraph(
        t.sentences(t(`incidents.intro.${kind}`), t("incidents.timesIn", { zone: formatTimeZoneName(incident, t) })),
      ),
    ]),
    ...section(2, t("incidents.impact"), [paragraph(impact)]),
    ...section(2, t("incidents.chronology"), [bulletList(events)]),
    ...section(2, t("incidents.causeAndFix"), [
      !!happened?.detail &&
        boldParagraph(t("incidents.asOf", { time: t.dateTime(incident.evidence.now) }), happened.detail),
      happened && paragraph(describeCertaintyAndSources(happened, t)),
      (!!fix || !!state) && boldParagraph(t("incidents.fix"), fix ? "" : t("incidents.fix.none")),
      ...paragraphs(fix),
    ]),
    ...section(2, t("incidents.notes"), paragraphs(notes)),
    ...section(2, t("incidents.env"), [
      bulletList(listEnvironmentFacts(incident, t).map(([label, value]) => t("incidents.fact", { label, value }))),
    ]),
    ...section(2, t("incidents.evidence"), [
      paragraph(t.sentences(describeWithheldContent(incident, t), t("incidents.markdown.rest"))),
      ...section(3, t("incidents.keyEvidence"), [bulletList(pinned)]),
      ...incidentEvidenceToMarkdown(incident, happened?.evidence ?? [], t),
    ]),
  ]);
}
