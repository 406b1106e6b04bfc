// The owner's edits to an incident: title, notes, what fixed it, and pinned rows. None changes the evidence.

import type { Home } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { createRedactor } from "@/lib/redaction/redact";
import { redactionKey } from "@/lib/store/keys";
import { MAX_PROBLEM_NOTE_LENGTH } from "@/lib/store/problem-notes";
import type { Incident } from "./format/incident";
import { translateIncident } from "./in-language";
import { createMaskApplier, withMasksForFoundSecrets } from "./masks";
import { listIncidentRows } from "./rows";

export const TITLE_AND_NOTES_LIMITS = { title: 200, notes: 20_000 };

export type TitleAndNotes = Partial<Pick<Incident, "title" | "notes">>;

export type EditableField = keyof TitleAndNotes;

const tidyTitleAndNotes = ({ title, notes }: TitleAndNotes): TitleAndNotes => ({
  title: title?.replace(/\s+/g, " ").trim(),
  notes: notes?.replace(/\r\n?/g, "\n").trim(),
});

/**
 * Prepares an edit of an incident's title or notes, and returns a function that applies the edit with secrets masked.
 * `before` holds the values that the form showed. A field that the user did not edit is not written. A field that was
 * changed elsewhere in the meantime is listed in `conflicts` instead. Without `before`, fields are overwritten.
 */
export async function prepareTextEdit(
  given: TitleAndNotes,
  before: TitleAndNotes = {},
  homes: Home[] = [],
): Promise<(incident: Incident) => { incident: Incident; conflicts: EditableField[] }> {
  const [typed, shown] = [tidyTitleAndNotes(given), tidyTitleAndNotes(before)];
  const fields = (["title", "notes"] as const).filter(
    (field) => typed[field] !== undefined && typed[field] !== shown[field],
  );
  if (fields.some((field) => (typed[field]?.length ?? 0) > TITLE_AND_NOTES_LIMITS[field])) {
    throw new Failure("too-large", "incidents.error.words", TITLE_AND_NOTES_LIMITS);
  }
  const redactor = createRedactor(redactionKey(), homes);
  redactor.learn(fields.map((field) => typed[field] ?? ""));
  return (incident) => {
    const withMasks = createMaskApplier(incident.masked);
    const words = { title: incident.title, notes: incident.notes };
    const conflicts: EditableField[] = [];
    for (const field of fields) {
      const [text, current] = [withMasks(redactor.mask(typed[field] ?? "")), incident[field]];
      // Mask the form's original value before comparing, so that a mask added meanwhile does not count as a conflict.
      const base = shown[field] === undefined || shown[field] === current ? current : withMasks(shown[field]);
      if (base === current || text === current) words[field] = text;
      else conflicts.push(field);
    }
    return { incident: withMasksForFoundSecrets({ ...incident, ...words }, redactor), conflicts };
  };
}

/** Returns the incident with its "what fixed it" text set, after redaction. */
export function withFixNote(incident: Incident, typed: string, homes: Home[]): Incident {
  const { notes: text = "" } = tidyTitleAndNotes({ notes: typed });
  if ([...text].length > MAX_PROBLEM_NOTE_LENGTH)
    throw new Failure("bad-input", "history.note.tooLong", { limit: MAX_PROBLEM_NOTE_LENGTH });
  const redactor = createRedactor(redactionKey(), homes);
  redactor.learn([text]);
  return withMasksForFoundSecrets(
    { ...incident, fix: createMaskApplier(incident.masked)(redactor.mask(text)) },
    redactor,
  );
}

export function withRowPinned(incident: Incident, anchor: string, pinned: boolean, t: Translator): Incident {
  if (!listIncidentRows(translateIncident(incident, t.locale), t).some((row) => row.anchor === anchor))
    throw new Failure("bad-input", "error.notFound", { id: anchor });
  const others = incident.pins.filter((pin) => pin !== anchor);
  return { ...incident, pins: pinned ? [...others, anchor] : others };
}
