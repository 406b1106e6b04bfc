// Lists the secrets that were masked in an incident, for the owner to review before sharing.
import { MASK_PLACEHOLDER_PATTERN } from "@/lib/redaction/spans";
import { type Incident, listTexts } from "./format/incident";

const MAX_CHARS_SHOWN_BEFORE_SECRET = 36;

/** Returns up to `MAX_CHARS_SHOWN_BEFORE_SECRET` characters that precede the offset `at` on the same line. */
export const textBeforeOffsetOnLine = (text: string, at: number): string =>
  text
    .slice(Math.max(0, at - MAX_CHARS_SHOWN_BEFORE_SECRET), at)
    .replace(/.*\n/s, "")
    .toWellFormed();

export interface MaskedSecret {
  placeholder: string;
  /** The kind of secret. `host` means that the log reader had already masked it before the incident was captured. */
  kind: Incident["masked"][number]["kind"] | "host";
  /** How many different texts contain the placeholder. */
  texts: number;
  /** The words just before the placeholder, in the first text that contains it. */
  lead: string;
}

/** Lists the secrets that are masked in an incident. Those that the owner masked by hand come first. */
export function listMaskedSecrets(incident: Incident): MaskedSecret[] {
  const kinds = new Map(incident.masked.map(({ placeholder, kind }) => [placeholder, kind]));
  const found = new Map<string, MaskedSecret>();
  const pattern = new RegExp(MASK_PLACEHOLDER_PATTERN, "g");
  for (const text of new Set(listTexts(incident).map(({ text }) => text))) {
    const first = new Map(Array.from(text.matchAll(pattern), (match) => [match[0], match.index] as const).reverse());
    for (const [placeholder, at] of first) {
      const lead = textBeforeOffsetOnLine(text, at);
      const masked = found.get(placeholder) ?? { placeholder, kind: kinds.get(placeholder) ?? "host", texts: 0, lead };
      found.set(placeholder, { ...masked, texts: masked.texts + 1 });
    }
  }
  return [...found.values()].sort((a, b) => Number(b.kind === "custom") - Number(a.kind === "custom"));
}
