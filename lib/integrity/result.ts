// Turns the faults and counts from an integrity check into a report in the user's language.

import { oneLine } from "@/lib/base/text";
import type { MessageParams, Translator } from "@/lib/i18n/translator";
import {
  CHECKED_ITEM_COUNTER_NAMES,
  type IntegrityFault,
  type IntegrityFaultCode,
  type IntegrityTally,
  UNCHECKED_ITEM_COUNTER_NAMES,
} from "./tally";

export interface IntegrityProblem {
  code: IntegrityFaultCode;
  taskId?: string;
  text: string;
  /** A root-relative link to the broken record or, if that was deleted, to the nearest remaining record. */
  href: string;
}

export interface IntegrityReport {
  /** `partial`: nothing is wrong, but events or files could not be checked. `deferred`: nothing was checked. */
  state: "intact" | "partial" | "broken" | "deferred";
  summary: string;
  /** The faults that were found. Within each task, the earliest broken record comes first. */
  problems: IntegrityProblem[];
  /** How many more faults were found but left out of `problems`, because the list was full. */
  omitted: number;
  checked: string[];
  unchecked: string[];
  /** A sentence that warns the user of what the check cannot prove, even when the result is `intact`. */
  caveat: string;
}

export interface TaskIntegrityReport extends IntegrityReport {
  taskId: string;
  /** The hash of the task's last event or, if its hash chain is broken, of the last event before the break. */
  head: string | null;
  /** A link to the full integrity check, if the task was too large to check completely while loading a page. */
  fullCheck: string | null;
}

function describeIntegrityFault({ code, taskId, params, href }: IntegrityFault, t: Translator): IntegrityProblem {
  const short: MessageParams = { ...params, id: oneLine(String(params.id), 80) };
  return { code, ...(taskId === null ? {} : { taskId }), text: t(`integrity.problem.${code}`, short), href };
}

export function buildIntegrityReport({ faults, counts }: IntegrityTally, t: Translator): IntegrityReport {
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
    checked: CHECKED_ITEM_COUNTER_NAMES.flatMap((name) =>
      counts[name] ? [t(`integrity.checked.${name}`, { n: counts[name] })] : [],
    ),
    unchecked: UNCHECKED_ITEM_COUNTER_NAMES.flatMap((name) =>
      counts[name] ? [t(`integrity.unchecked.${name}`, { n: counts[name] })] : [],
    ),
    caveat: t("integrity.caveat"),
  };
}
