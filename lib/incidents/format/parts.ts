// Small zod schemas from which the incident format is built.
import * as z from "zod";
import { phrasePieceShape, type StoredPhrase } from "./phrase";

/** The category of a stored text, which decides whether the owner can withhold it when sharing. */
export type TextRole = "text" | "message" | "output" | "note";
export type TextRewriteFn = (text: string, role: TextRole) => string;

/** Epoch milliseconds, limited to a range that `Date` can represent in any time zone. */
export const timestampShape = z.number().min(-8e15).max(8e15);
export const countShape = z.number().int().nonnegative();
export const booleanShape = z.boolean();
export const certaintyShape = z.enum(["recorded", "inferred", "unknown"]);
export const findingSeverityShape = z.enum(["error", "warning", "info"]);
export const problemSubjectKindShape = z.enum(["service", "model", "part", "job", "webhook", "chat"]);
/** A row's index before other rows were removed for sharing. Anchors use it, so that links to the row still work. */
export const originalIndexShape = countShape.optional();
export const htmlAnchorShape = z.string().regex(/^[a-z0-9-]{1,80}$/);

/** Always an empty string. Incidents store no links, but the shared components expect an `href` field. */
export const blankedHrefShape = z
  .string()
  .default("")
  .transform(() => "");

/** Like `z.array`, but stops at the first invalid item, so that a huge invalid file is rejected quickly. */
export function arrayShape<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> {
  return z.array(z.unknown()).transform((given, context) => {
    const items: z.output<T>[] = [];
    for (const value of given) {
      const result = item.safeParse(value);
      if (!result.success) {
        context.issues.push({
          code: "custom",
          input: value,
          path: [items.length, ...(result.error.issues[0]?.path ?? [])],
        });
        return z.NEVER;
      }
      items.push(result.data);
    }
    return items;
  });
}

const phrasePieceListShape = arrayShape(phrasePieceShape).optional();
const storedPhraseShape = z.union([
  z.string(),
  z.object({ words: z.object({ en: phrasePieceListShape, "zh-CN": phrasePieceListShape }) }),
]);

export interface IncidentTextRewriter {
  text: TextRewriteFn;
  phrase(phrase: StoredPhrase): StoredPhrase;
}

/** Schemas for every kind of free text in an incident. Parsing passes each such text through `rewrite`. */
export function createTextShapes(rewrite: IncidentTextRewriter) {
  const as = (role: TextRole) => z.string().transform((value) => rewrite.text(value, role));
  const text = as("text");
  const said = storedPhraseShape.transform((value): StoredPhrase => rewrite.phrase(value));
  return {
    text,
    maybe: text.nullable(),
    /** A sentence written by the console, stored in both languages. */
    phrase: said,
    /** An identifier such as a verdict code. A short kebab-case value skips `rewrite`, so masking cannot corrupt it. */
    code: z.union([z.string().regex(/^[a-z]{1,16}(?:-[a-z]{1,16}){0,4}$/), text]),
    /** Text that the incident's owner wrote, such as a title or a note. */
    note: as("note"),
    message: as("message"),
    output: as("output"),
    excerpt: (role: TextRole) => z.object({ text: as(role), cut: booleanShape }),
    steps: arrayShape(z.object({ text: said, command: text.optional() })),
  };
}

export type TextShapes = ReturnType<typeof createTextShapes>;
