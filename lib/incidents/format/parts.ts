// The pieces that the format is built from.
import { z } from "zod";
import { pieceShape, type StoredPhrase } from "./phrase";

/** What a text is, which decides whether the owner can leave it out. */
export type Role = "text" | "message" | "output" | "note";
export type Rewrite = (text: string, role: Role) => string;

/** Within what `Date` can hold, whatever the zone. */
export const time = z.number().min(-8e15).max(8e15);
export const count = z.number().int().nonnegative();
export const flag = z.boolean();
export const certainty = z.enum(["recorded", "inferred", "unknown"]);
export const severity = z.enum(["error", "warning", "info"]);
export const subjectKind = z.enum(["service", "model", "part", "job", "webhook", "chat"]);
/** Where a row stood before others were left out. Its anchor is made from that, so links to it stay right. */
export const place = count.optional();
export const anchor = z.string().regex(/^[a-z0-9-]{1,80}$/);

/** An incident holds no address. The console's components expect one, and show none in a frozen view. */
export const noHref = z
  .string()
  .default("")
  .transform(() => "");

/** Stops at the first bad item, where `z.array` would describe each of a million. */
export function list<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> {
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

const template = list(pieceShape).optional();
const phrase = z.union([z.string(), z.object({ words: z.object({ en: template, "zh-CN": template }) })]);

export interface Rewriter {
  text: Rewrite;
  phrase(phrase: StoredPhrase): StoredPhrase;
}

/** Every free text in the format is one of these, so parsing an incident passes each through `rewrite`. */
export function textParts(rewrite: Rewriter) {
  const as = (role: Role) => z.string().transform((value) => rewrite.text(value, role));
  const text = as("text");
  const said = phrase.transform((value): StoredPhrase => rewrite.phrase(value));
  return {
    text,
    maybe: text.nullable(),
    /** What the console says. */
    phrase: said,
    /** One of the console's own codes, which no mask may break. */
    code: z.union([z.string().regex(/^[a-z]{1,16}(?:-[a-z]{1,16}){0,4}$/), text]),
    /** What the owner wrote. */
    note: as("note"),
    message: as("message"),
    output: as("output"),
    excerpt: (role: Role) => z.object({ text: as(role), cut: flag }),
    steps: list(z.object({ text: said, command: text.optional() })),
  };
}

export type TextParts = ReturnType<typeof textParts>;
