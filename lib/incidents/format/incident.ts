// The schema of incident format 2. Every later release must open any incident that this schema accepts, so the schema
// defines its own types and enums, and imports none from the code that reads Hermit and Collie. A new field needs a
// default. Unknown fields are dropped. The fields that format 1 lacks are filled in by `migrate.ts`.
import * as z from "zod";
import { parseZoneName } from "@/lib/i18n/zones";
import { createCollieEvidenceShape } from "./collie";
import { createHermitEvidenceShape } from "./hermit";
import {
  arrayShape,
  booleanShape,
  countShape,
  createTextShapes,
  type IncidentTextRewriter,
  problemSubjectKindShape,
  type TextRewriteFn,
  type TextRole,
  timestampShape,
} from "./parts";
import { mapPhraseTextAndQuotations, type QuotedValue, type StoredPhrase, type WithTranslatedPhrases } from "./phrase";

export const INCIDENT_FORMAT_NAME = "hermit-console-incident";
export const INCIDENT_FORMAT_VERSION = 2;

const withheldContentFlagsShape = z.object({
  withoutMessages: booleanShape,
  withoutOutput: booleanShape,
  aliases: booleanShape,
  withoutPersonal: booleanShape,
  /** True if the owner left out some chats, jobs or tasks. */
  leftOut: booleanShape,
});
export const NOTHING_WITHHELD = {
  withoutMessages: false,
  withoutOutput: false,
  aliases: false,
  withoutPersonal: false,
  leftOut: false,
};

const INDEX_BASED_ANCHOR_PATTERN = /^(?:verdict|status|(?:finding|task|job|exit|log|line)-\d+(?:-(?:call|at)-\d+)?)$/;

const problemEndingShape = z.object({
  at: timestampShape,
  /** When the problem began, as the problem history reported it once the problem was over. */
  since: timestampShape.nullable(),
  mayBeShorter: booleanShape,
  /** How many requests the problem had affected when it ended. */
  requests: countShape,
  /** The kind of evidence that showed the problem to be over. */
  sign: z.enum(["started", "connected", "worked", "gone", "owner"]),
});

const hexDigestShape = z.string().regex(/^[0-9a-f]{0,64}$/);

/** Identifies the incident's problem in its home's history. See `tracking.ts`. */
const problemTrackingShape = z.object({
  problemId: hexDigestShape.nullable(),
  key: hexDigestShape,
  adapter: hexDigestShape.nullable(),
  kind: z.string().max(100),
  subject: problemSubjectKindShape,
  closes: z.enum(["unseen", "answered", "resumed", "never", "connected", "restarted"]),
  lastAt: timestampShape,
  seenAt: timestampShape,
});

export function createIncidentShape(rewrite: IncidentTextRewriter) {
  const parts = createTextShapes(rewrite);
  const { text, note } = parts;
  const common = z.object({
    format: z.literal(INCIDENT_FORMAT_NAME),
    version: z.literal(INCIDENT_FORMAT_VERSION),
    capturedAt: timestampShape,
    /** The time zone for the incident's times. `locale`, below, is the default language of an export. */
    zone: z
      .string()
      .refine((name) => parseZoneName(name) !== null)
      .transform((name) => parseZoneName(name) ?? name),
    locale: z.enum(["en", "zh-CN"]),
    /** True if the incident was captured from a demo home. */
    demo: booleanShape,
    /** The incident's title. Empty until the owner types one. */
    title: note,
    notes: note,
    /** The owner's note on what fixed the problem. */
    fix: note,
    ending: problemEndingShape.nullable(),
    /**
     * `tracking` links the incident to its problem in the home's history. `imported` is the hash of the file that the
     * incident was imported from, if known. Neither field is exported.
     */
    tracking: problemTrackingShape.nullable(),
    imported: hexDigestShape.nullable(),
    /** The anchors of the pinned rows. An anchor that contains a name is masked like any other text. */
    pins: arrayShape(z.union([z.string().regex(INDEX_BASED_ANCHOR_PATTERN), text])),
    masked: arrayShape(
      z.object({
        placeholder: z.string().regex(/^\[masked-[0-9a-f]{8}\]$/),
        kind: z.enum(["key", "token", "password", "secret", "private-key", "url", "ticket", "custom"]),
        /**
         * Keyed hashes of the secret, used to mask it again in text that is added later. Exports omit them. The
         * earliest stored incidents lack them too, and no migration can add them, because the secret itself was never
         * stored.
         */
        fingerprints: arrayShape(
          z.object({ length: countShape, quick: countShape, strong: z.string().max(64) }),
        ).optional(),
      }),
    ),
    /** Records which kinds of content were removed from this copy of the incident for sharing. */
    withheld: withheldContentFlagsShape,
  });
  return z.discriminatedUnion("kind", [
    common.extend({ kind: z.literal("hermit"), evidence: createHermitEvidenceShape(parts) }),
    common.extend({ kind: z.literal("collie"), evidence: createCollieEvidenceShape(parts) }),
  ]);
}

export type Incident = z.output<ReturnType<typeof createIncidentShape>>;
export type HermitIncident = Extract<Incident, { kind: "hermit" }>;
export type HermitEvidence = HermitIncident["evidence"];
export type CollieEvidence = Extract<Incident, { kind: "collie" }>["evidence"];
export type TranslatedIncident = WithTranslatedPhrases<Incident>;
export type TranslatedHermitEvidence = WithTranslatedPhrases<HermitEvidence>;
export type StoredTask = HermitEvidence["tasks"][number];
export type TranslatedStoredTask = WithTranslatedPhrases<StoredTask>;
export type FrozenLog = HermitEvidence["logs"][number];
export type FrozenExitRecord = HermitEvidence["exits"]["records"][number];

export const IDENTITY_REWRITER: IncidentTextRewriter = { text: (text) => text, phrase: (phrase) => phrase };

/**
 * The zod schema that walks an incident and passes each text to the rewriter in `current`. It is built once and reused,
 * because building the schema costs more than parsing a small incident.
 */
let rewritingShape: ReturnType<typeof createIncidentShape> | undefined;
let current = IDENTITY_REWRITER;

function rewriteIncident<T extends Incident>(incident: T, rewriter: IncidentTextRewriter): T {
  rewritingShape ??= createIncidentShape({
    text: (text, role) => current.text(text, role),
    phrase: (phrase) => current.phrase(phrase),
  });
  const outer = current;
  current = rewriter;
  try {
    return rewritingShape.parse(incident) as T;
  } finally {
    current = outer;
  }
}

export const mapPhrases = <T extends Incident>(incident: T, phrase: IncidentTextRewriter["phrase"]): T =>
  rewriteIncident(incident, { ...IDENTITY_REWRITER, phrase });

export const mapQuotedValues = <T extends Incident>(incident: T, change: (value: QuotedValue) => QuotedValue): T =>
  mapPhrases(incident, (phrase) => mapPhraseTextAndQuotations(phrase, String, change));

/** Rewrites every text of the incident, in every language. `finish` can adjust each quoted value afterwards. */
export function mapTexts<T extends Incident>(
  incident: T,
  rewrite: TextRewriteFn,
  finish = (_before: QuotedValue, after: QuotedValue): QuotedValue => after,
): T {
  const rewriteValue = (value: QuotedValue): QuotedValue =>
    finish(value, {
      kind: value.kind,
      text: rewrite(value.text, value.kind === "message" ? "message" : "text"),
      ...(value.source !== undefined && { source: rewrite(value.source, "text") }),
    });
  const phrase = (one: StoredPhrase): StoredPhrase =>
    mapPhraseTextAndQuotations(one, (text) => rewrite(text, "text"), rewriteValue);
  return rewriteIncident(incident, { text: rewrite, phrase });
}

export function listTexts(incident: Incident): { text: string; role: TextRole }[] {
  const texts: ReturnType<typeof listTexts> = [];
  mapTexts(incident, (text, role) => {
    texts.push({ text, role });
    return text;
  });
  return texts;
}
