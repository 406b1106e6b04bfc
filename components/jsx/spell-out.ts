// Every element of every view is made through this folder (`jsxImportSource` in tsconfig.json). So no view can show a
// control character or a direction override raw, and none has to remember to spell them out.
import { plain } from "@/lib/base/text";

/** The props that hold text to be read. Others, such as the `value` that a form sends back, stay exact. */
const SHOWN = ["children", "text", "title", "label", "aria-label", "alt", "placeholder"];

/** Gives the same array if nothing in it changes: React keeps its checks of keys by the array. */
function spellOut(shown: unknown): unknown {
  if (typeof shown === "string") return plain(shown);
  if (!Array.isArray(shown)) return shown;
  const spelled = shown.map(spellOut);
  return spelled.some((item, n) => item !== shown[n]) ? spelled : shown;
}

/** Wraps one of React's functions that make an element. */
export function spellingOut<Make extends (type: never, props: never, ...rest: never[]) => unknown>(make: Make): Make {
  return ((type: never, given: Record<string, unknown>, key: unknown, ...rest: never[]) => {
    let props = given;
    for (const name of SHOWN) {
      const spelled = spellOut(given[name]);
      if (spelled !== given[name]) props = { ...props, [name]: spelled };
    }
    // A key is not shown, but it is in the page's source.
    return make(type, props as never, spellOut(key) as never, ...rest);
  }) as unknown as Make;
}
