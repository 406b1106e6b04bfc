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
  /** The operator's own statement that Hermit is alive or dead, for when this machine cannot see the process. */
  stated?: OperatorStatedProcessState;
  t: Translator;
}

export function chooseAdapter(home: Home, asked: string | undefined): string {
  const known = listAdapters(home);
  if (!asked) return known[0] ?? DEFAULT_ADAPTER;
  // Also accept any of Hermit's built-in adapters, even one that has not yet written a file in this home.
  const adapter = [...known, ...ADAPTERS.map(({ name }) => name)].find(
    (name) => name.toLowerCase() === asked.trim().toLowerCase(),
  );
  if (!adapter) throw new Failure("bad-input", "error.adapter", { name: asked, known: known.join(", ") });
  return adapter;
}
