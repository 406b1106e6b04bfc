// Every JSX element is created through this folder (`jsxImportSource` in tsconfig.json), which replaces control
// characters and direction overrides with visible text. No view has to remember to escape them.
import { plain } from "@/lib/base/text";

/** The props that hold text to be read. Others, such as the `value` that a form sends back, stay exact. */
const DISPLAYED_PROPS = ["children", "text", "title", "label", "aria-label", "alt", "placeholder"];

/**
 * Escapes a string, or the strings in an array. An unchanged array is returned as is: React tracks key checks by array.
 */
function escapeControlCharacters(shown: unknown): unknown {
  if (typeof shown === "string") return plain(shown);
  if (!Array.isArray(shown)) return shown;
  const spelled = shown.map(escapeControlCharacters);
  return spelled.some((item, n) => item !== shown[n]) ? spelled : shown;
}

/** Wraps React's `jsx`, `jsxs` or `jsxDEV`, so that control characters in displayed props are made visible. */
export function withEscapedControls<Make extends (type: never, props: never, ...rest: never[]) => unknown>(
  make: Make,
): Make {
  return ((type: never, given: Record<string, unknown>, key: unknown, ...rest: never[]) => {
    let props = given;
    for (const name of DISPLAYED_PROPS) {
      const spelled = escapeControlCharacters(given[name]);
      if (spelled !== given[name]) props = { ...props, [name]: spelled };
    }
    // Escape the key too: it is not displayed, but it appears in the page's source.
    return make(type, props as never, escapeControlCharacters(key) as never, ...rest);
  }) as unknown as Make;
}
