// Turns evidence into a redacted incident. Every incident passes through this file before it is stored.

import { excerpt } from "@/lib/base/text";
import type { Home } from "@/lib/hermit/homes";
import type { Translator } from "@/lib/i18n/translator";
import { createRedactor, type TextToScan } from "@/lib/redaction/redact";
import { redactionKey } from "@/lib/store/keys";
import {
  INCIDENT_FORMAT_NAME,
  INCIDENT_FORMAT_VERSION,
  type Incident,
  listTexts,
  mapQuotedValues,
  mapTexts,
  NOTHING_WITHHELD,
} from "./format/incident";
import { withMasksForFoundSecrets } from "./masks";
import { createCitedLineMatcher } from "./quotations";

export const MAX_STORED_TEXT_LENGTH = 24_000;
const TRUNCATION_SUFFIX = " […]";

/**
 * Masks the secrets in every text, including the credentials of `homes`. `context` is extra text that is not stored,
 * but may reveal that a stored string is a secret.
 */
export async function redactIncident(
  incident: Incident,
  context: TextToScan[] = [],
  homes: Home[] = [],
): Promise<Incident> {
  const [ofEvidence, ofNotes] = [createRedactor(redactionKey(), homes), createRedactor(redactionKey(), homes)];
  const texts = listTexts(incident);
  const evidence = [...context, ...texts.flatMap(({ text, role }) => (role === "note" ? [] : text))];
  ofEvidence.learn(evidence);
  // A secret that is found in the notes is masked only there, not in the evidence.
  const notes = [incident.title, incident.notes, incident.fix].filter(Boolean);
  if (notes.length > 0) ofNotes.learn([...evidence, ...notes]);
  const redacted = mapTexts(incident, (text, role) => {
    const masked = (role === "note" ? ofNotes : ofEvidence).mask(text);
    return masked.length > MAX_STORED_TEXT_LENGTH
      ? excerpt(masked, MAX_STORED_TEXT_LENGTH - TRUNCATION_SUFFIX.length).text + TRUNCATION_SUFFIX
      : masked;
  });
  return withMasksForFoundSecrets(withMasksForFoundSecrets(redacted, ofEvidence), ofNotes);
}

/**
 * Changes a quotation's kind from `error` to `line` if it came from an unrecognised log line, so that it is withheld
 * along with such lines. This must run before masking, which could stop the quotation from matching its line.
 */
function markLogLineQuotations(incident: Incident): Incident {
  if (incident.kind !== "hermit") return incident;
  const lines = createCitedLineMatcher(incident.evidence);
  return mapQuotedValues(incident, (value) =>
    value.kind === "error" && lines.find((value.source ?? "").replace(/\s+/g, " ")).length > 0
      ? { ...value, kind: "line" }
      : value,
  );
}

interface FreezeOptions extends Partial<Pick<Incident, "demo" | "fix" | "tracking">> {
  /** Extra text that is not stored in the incident, but is searched for secrets to mask. */
  context?: TextToScan[];
  homes?: Home[];
}

export function freezeIncident<K extends Incident["kind"]>(
  kind: K,
  evidence: Extract<Incident, { kind: K }>["evidence"],
  { zone, locale }: Translator,
  { context, homes, demo = false, fix = "", tracking = null }: FreezeOptions = {},
): Promise<Incident> {
  const heading = {
    format: INCIDENT_FORMAT_NAME,
    version: INCIDENT_FORMAT_VERSION,
    capturedAt: Date.now(),
    zone,
    locale,
    demo,
  };
  const overlay = {
    title: "",
    notes: "",
    fix,
    ending: null,
    tracking,
    imported: null,
    pins: [],
    masked: [],
    withheld: NOTHING_WITHHELD,
  };
  return redactIncident(markLogLineQuotations({ ...heading, ...overlay, kind, evidence } as Incident), context, homes);
}
