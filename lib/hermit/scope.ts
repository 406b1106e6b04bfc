import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { ADAPTERS, DEFAULT_ADAPTER } from "./adapters";
import { type Home, listAdapters } from "./homes";
import type { OperatorStatedProcessState } from "./processes/evidence";

/**
 * The context passed to every query: the home, the adapter, the current time, and the user's language and time zone.
 */
export interface ServiceScope {
  home: Home;
  adapter: string;
  now: number;
  /** What the operator says of a process that this machine cannot see. */
  stated?: OperatorStatedProcessState;
  t: Translator;
}

export function chooseAdapter(home: Home, asked: string | undefined): string {
  const known = listAdapters(home);
  if (!asked) return known[0] ?? DEFAULT_ADAPTER;
  // An adapter that Hermit ships may be asked about before it has left any file.
  const adapter = [...known, ...ADAPTERS.map(({ name }) => name)].find(
    (name) => name.toLowerCase() === asked.trim().toLowerCase(),
  );
  if (!adapter) throw new Failure("bad-input", "error.adapter", { name: asked, known: known.join(", ") });
  return adapter;
}
