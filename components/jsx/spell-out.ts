// Every JSX element is created through this folder (`jsxImportSource` in tsconfig.json), which replaces control
// characters and direction overrides with visible text. No view has to remember to escape them.
import { plain } from "@/lib/base/text";

/** The props whose text is displayed, and so is escaped. Other props, such as a form field's `value`, are unchanged. */
const DISPLAYED_PROPS = new Set(["children", "text", "title", "label", "aria-label", "alt", "placeholder"]);

/**
 * Escapes control characters in a string, or in an array's strings. An array that needs no change is returned as is,
 * not copied: React notes on the array object that it has checked the children's keys, and a copy would lose that note.
 */
function escapeControlCharacters(shown: unknown): unknown {
  if (typeof shown === "string") return plain(shown);
  if (!Array.isArray(shown)) return shown;
  const spelled = shown.map(escapeControlCharacters);
  return spelled.some((item, n) => item !== shown[n]) ? spelled : shown;
}

/** Wraps React's `jsx`, `jsxs` or `jsxDEV`, so that control characters in displayed props are made visible. */
export function withControlCharactersEscaped<Make extends (type: never, props: never, ...rest: never[]) => unknown>(
  make: Make,
): Make {
  return ((type: never, given: Record<string, unknown>, key: unknown, ...rest: never[]) => {
    let props = given;
    for (const name in given) {
      if (!DISPLAYED_PROPS.has(name)) continue;
      const spelled = escapeControlCharacters(given[name]);
      if (spelled !== given[name]) props = { ...props, [name]: spelled };
    }
    // Escape the key too: it is not displayed, but it appears in the page's source.
    return make(type, props as never, escapeControlCharacters(key) as never, ...rest);
  }) as unknown as Make;
}
