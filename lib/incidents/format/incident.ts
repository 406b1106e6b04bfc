// Format 1. Every later release has to open what this accepts, so it spells out its own shapes and words, and takes
// none from the readers. A field may be added only with a default. Whatever it does not name is dropped.
import { z } from "zod";
import { zoneNamed } from "@/lib/i18n/zones";
import { collieShape } from "./collie";
import { hermitShape } from "./hermit";
import { count, flag, list, type Rewrite, type Role, textParts, time } from "./parts";

export const FORMAT = "hermit-console-incident";
export const VERSION = 1;

const withheldShape = z.object({
  withoutMessages: flag,
  withoutOutput: flag,
  aliases: flag,
  withoutPersonal: flag.default(false),
  /** Some chats, jobs or tasks. */
  leftOut: flag.default(false),
});
export const NOTHING_WITHHELD = withheldShape.parse({ withoutMessages: false, withoutOutput: false, aliases: false });

const BY_PLACE = /^(?:verdict|status|(?:finding|task|job|exit|log|line)-\d+(?:-(?:call|at)-\d+)?)$/;

export function incidentShape(rewrite: Rewrite) {
  const parts = textParts(rewrite);
  const { text, note } = parts;
  const common = z.object({
    format: z.literal(FORMAT),
    version: z.literal(VERSION),
    capturedAt: time,
    /** The zone and the language in which its sentences were worded. */
    zone: z
      .string()
      .refine((name) => zoneNamed(name) !== null)
      .transform((name) => zoneNamed(name) ?? name),
    locale: z.enum(["en", "zh-CN"]),
    /** It was captured from a home of the demo. */
    demo: flag.default(false),
    /** Empty until the owner gives one. */
    title: note,
    notes: note,
    /** The anchors of the rows that are key evidence. One that holds a name is masked along with its row. */
    pins: list(z.union([z.string().regex(BY_PLACE), text])),
    masked: list(
      z.object({
        placeholder: z.string().regex(/^\[masked-[0-9a-f]{8}\]$/),
        kind: z.enum(["key", "token", "password", "secret", "private-key", "url", "ticket", "custom"]),
        /** Keyed hashes that recognise the masked text later. Only the console that masked it stores them. */
        fingerprints: list(z.object({ length: count, quick: count, strong: z.string().max(64) })).optional(),
      }),
    ),
    /** What has been taken out of this copy. */
    withheld: withheldShape,
  });
  return z.discriminatedUnion("kind", [
    common.extend({ kind: z.literal("hermit"), evidence: hermitShape(parts) }),
    common.extend({ kind: z.literal("collie"), evidence: collieShape(parts) }),
  ]);
}

export type Incident = z.output<ReturnType<typeof incidentShape>>;
export type HermitIncident = Extract<Incident, { kind: "hermit" }>;
export type HermitEvidence = HermitIncident["evidence"];
export type CollieEvidence = Extract<Incident, { kind: "collie" }>["evidence"];
export type FrozenTask = HermitEvidence["tasks"][number];
export type FrozenLog = HermitEvidence["logs"][number];
export type FrozenRecord = HermitEvidence["exits"]["records"][number];

/** Building a shape costs more than parsing a small incident, so every call of `mapTexts` shares one. */
let rewritingShape: ReturnType<typeof incidentShape> | undefined;
let currentRewrite: Rewrite = (text) => text;

/** The incident, with each of its texts rewritten. */
export function mapTexts<T extends Incident>(incident: T, rewrite: Rewrite): T {
  rewritingShape ??= incidentShape((text, role) => currentRewrite(text, role));
  const outerRewrite = currentRewrite;
  currentRewrite = rewrite;
  try {
    return rewritingShape.parse(incident) as T;
  } finally {
    currentRewrite = outerRewrite;
  }
}

export function textsOf(incident: Incident): { text: string; role: Role }[] {
  const texts: ReturnType<typeof textsOf> = [];
  mapTexts(incident, (text, role) => {
    texts.push({ text, role });
    return text;
  });
  return texts;
}
