// The pieces that the format is built from.
import { z } from "zod";

/** What a text is, which decides whether the owner can leave it out. */
export type Role = "text" | "label" | "message" | "output" | "note";
export type Rewrite = (text: string, role: Role) => string;

/** Within what `Date` can hold, whatever the zone. */
export const time = z.number().min(-8e15).max(8e15);
export const count = z.number().int().nonnegative();
export const flag = z.boolean();
export const certainty = z.enum(["recorded", "inferred", "unknown"]);
export const severity = z.enum(["error", "warning", "info"]);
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

/** Every free text in the format is one of these, so parsing an incident passes each through `rewrite`. */
export function textParts(rewrite: Rewrite) {
  const as = (role: Role) => z.string().transform((value) => rewrite(value, role));
  const text = as("text");
  return {
    text,
    maybe: text.nullable(),
    /** Names what is cited, and may be a message's own words. */
    label: as("label"),
    /** One of the console's own codes, which no mask may break. */
    code: z.union([z.string().regex(/^[a-z]{1,16}(?:-[a-z]{1,16}){0,4}$/), text]),
    /** What the owner wrote. */
    note: as("note"),
    message: as("message"),
    output: as("output"),
    excerpt: (role: Role) => z.object({ text: as(role), cut: flag }),
    steps: list(z.object({ text, command: text.optional() })),
  };
}

export type TextParts = ReturnType<typeof textParts>;
