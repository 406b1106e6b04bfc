// A suspect is a string that looks like a credential but may be harmless. Suspects stay in the stored incident and are
// hidden only in the shared copy, so the owner can choose to reveal each one.

import { uniq } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { isPresent } from "@/lib/base/collections";
import { createFingerprintFinder } from "@/lib/redaction/fingerprints";
import { KnownStringMatcher, listEscapedForms } from "@/lib/redaction/known";
import { createPlaceholder } from "@/lib/redaction/redact";
import { type Range, replaceRanges } from "@/lib/redaction/spans";
import { findSuspectedSecretRanges } from "@/lib/redaction/suspects";
import { isSafeToMaskEverywhere } from "@/lib/redaction/values";
import { redactionKey } from "@/lib/store/keys";
import { type Incident, listTexts, mapTexts } from "./format/incident";
import { textBeforeOffsetOnLine } from "./review";
import type { SharingSettings } from "./sharing";

export interface SuspectedSecret {
  placeholder: string;
  text: string;
  /** The text just before the suspected secret's first appearance. */
  lead: string;
  isHidden: boolean;
}

/**
 * Caches where each text contains suspected secrets. Without it, the same texts would be searched again whenever the
 * owner changes a sharing setting.
 */
const suspectedSecretRangeCache = new LRUCache<string, Range[]>({
  maxSize: 2_000_000,
  sizeCalculation: (_, text) => text.length + 50,
  memoMethod: (text) => findSuspectedSecretRanges(text),
});

/**
 * Returns each log and diff as one text, although they are stored line by line. Some secrets can be recognised only
 * from the line above them, so the lines must be searched together.
 */
function joinLogAndDiffLines({ kind, evidence }: Incident): string[] {
  if (kind !== "hermit") return [];
  const diffs = evidence.tasks.flatMap(({ calls }) => calls.map(({ change }) => change?.diff)).filter(isPresent);
  return [...evidence.logs, ...diffs].map(({ lines }) => lines.map(({ text }) => text).join("\n"));
}

/**
 * Returns the placeholder of a suspected secret. `typed` is the secret itself, or its placeholder as copied from an
 * exported file, with or without the brackets.
 */
export function toSuspectedSecretPlaceholder(typed: string): string {
  const [, digits] = /^\[?masked-([0-9a-f]{8})\]?$/.exec(typed.trim().replaceAll("\\", "")) ?? [];
  return digits ? `[masked-${digits}]` : createPlaceholder(redactionKey(), typed.trim());
}

/**
 * Returns a function that finds, in any text, the secrets that were masked automatically in the incident's title, notes
 * or fix. The caller treats each match in the evidence as a suspected secret.
 */
function createNoteSecretFinder({ masked, title, notes, fix }: Incident, key: Buffer): (text: string) => Range[] {
  const noted = masked.filter(
    ({ placeholder, kind }) => kind !== "custom" && `${title}${notes}${fix}`.includes(placeholder),
  );
  return createFingerprintFinder(
    key,
    noted.flatMap(({ placeholder, fingerprints = [] }) => fingerprints.map((print) => ({ ...print, placeholder }))),
  );
}

/**
 * Hides and lists the suspected secrets in `copy`, the version of the incident that teammates see. The search covers
 * the original incident, `whole`, because the context that identifies a secret may have been removed from the copy.
 */
export function hideSuspectedSecrets(
  copy: Incident,
  whole: Incident,
  { withoutSuspects, shownSuspects }: SharingSettings,
): { copy: Incident; suspects: SuspectedSecret[] } {
  const key = redactionKey();
  const findNoted = createNoteSecretFinder(whole, key);
  const known = new KnownStringMatcher();
  const found = new Map<string, Range[]>();
  const find = (text: string): Range[] =>
    found.get(text) ?? [...suspectedSecretRangeCache.memo(text), ...findNoted(text)];
  for (const text of uniq([...listTexts(whole).map((one) => one.text), ...joinLogAndDiffLines(whole)])) {
    found.set(text, find(text));
    for (const suspect of find(text).map(({ start, end }) => text.slice(start, end))) {
      if (isSafeToMaskEverywhere(suspect, "password"))
        for (const spelling of listEscapedForms(suspect)) known.add(spelling);
    }
  }
  if ([...found.values()].every((ranges) => ranges.length === 0)) return { copy, suspects: [] };

  const shown = new Set(shownSuspects);
  const suspects = new Map<string, SuspectedSecret>();
  const hidden = mapTexts(copy, (text) =>
    replaceRanges(text, [...find(text), ...known.find(text)], ({ start, end }) => {
      const suspect = known.complete(text.slice(start, end));
      const placeholder = suspects.get(suspect)?.placeholder ?? createPlaceholder(key, suspect);
      const isHidden = withoutSuspects && !shown.has(placeholder);
      if (!suspects.has(suspect)) {
        suspects.set(suspect, { placeholder, text: suspect, lead: textBeforeOffsetOnLine(text, start), isHidden });
      }
      return isHidden ? placeholder : text.slice(start, end);
    }),
  );
  const listed = new Set(copy.masked.map(({ placeholder }) => placeholder));
  const added = [...suspects.values()].flatMap(({ placeholder, isHidden }) =>
    isHidden && !listed.has(placeholder) ? { placeholder, kind: "secret" as const } : [],
  );
  return { copy: { ...hidden, masked: [...hidden.masked, ...added] }, suspects: [...suspects.values()] };
}
