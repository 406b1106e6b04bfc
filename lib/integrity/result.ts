// A check's outcome, in words.

import { oneLine } from "@/lib/base/text";
import type { MessageParams, Translator } from "@/lib/i18n/translator";
import { CHECKED_COUNTERS, type Fault, type IntegrityTally, type ProblemCode, UNCHECKED_COUNTERS } from "./tally";

export interface IntegrityProblem {
  code: ProblemCode;
  taskId?: string;
  text: string;
  /** A root-relative link to the broken record or, if that was deleted, to the nearest remaining record. */
  href: string;
}

export interface Integrity {
  /** `partial`: nothing is wrong, but events or files could not be checked. `deferred`: nothing was checked. */
  state: "intact" | "partial" | "broken" | "deferred";
  summary: string;
  /** For each task, the first broken record comes first. */
  problems: IntegrityProblem[];
  /** Problems beyond those listed. */
  omitted: number;
  checked: string[];
  unchecked: string[];
  /** What even an intact result does not prove. */
  caveat: string;
}

export interface TaskIntegrityReport extends Integrity {
  taskId: string;
  /** The hash of the last event before any break. */
  head: string | null;
  /** The link to the full check, if this one was cut short by the page's budget. */
  fullCheck: string | null;
}

function describeIntegrityFault({ code, taskId, params, href }: Fault, t: Translator): IntegrityProblem {
  const short: MessageParams = { ...params, id: oneLine(String(params.id), 80) };
  return { code, ...(taskId === null ? {} : { taskId }), text: t(`integrity.problem.${code}`, short), href };
}

export function inWords({ faults, counts }: IntegrityTally, t: Translator): Integrity {
  const omitted = counts.omitted ?? 0;
  const lacking = counts.unchained || counts.foreignHashes || counts.unreadableFiles || counts.deferredFiles;
  const state = faults.length > 0 ? "broken" : lacking ? "partial" : "intact";
  const empty = !counts.events && !counts.tasks && !counts.artifacts;
  const summaries = {
    broken: t("integrity.broken", { n: faults.length + omitted }),
    partial: t(counts.unchained ? "integrity.unchained" : "integrity.partial"),
    intact: t(empty ? "integrity.empty" : "integrity.intact"),
  };
  return {
    state,
    summary: summaries[state],
    problems: faults.map((fault) => describeIntegrityFault(fault, t)),
    omitted,
    checked: CHECKED_COUNTERS.flatMap((name) =>
      counts[name] ? [t(`integrity.checked.${name}`, { n: counts[name] })] : [],
    ),
    unchecked: UNCHECKED_COUNTERS.flatMap((name) =>
      counts[name] ? [t(`integrity.unchecked.${name}`, { n: counts[name] })] : [],
    ),
    caveat: t("integrity.caveat"),
  };
}
