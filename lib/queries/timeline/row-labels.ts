import { links, type QueryParams, withQuery } from "@/lib/base/links";
import type { Translator } from "@/lib/i18n/translator";
import type { Lane, Range } from "./model";

/** Returns the URL of the timeline page for a time range. */
export const timelineRangeHref = ({ from, to }: Range, query: QueryParams = {}, anchor = ""): string =>
  withQuery(`${links.timeline}${anchor}`, {
    from: new Date(from).toISOString(),
    to: new Date(to).toISOString(),
    ...query,
  });

/**
 * Some timeline lanes label their states with the same messages as other pages. This gives the prefix of those message
 * keys: a task in state `failed` is labelled by `outcome.failed`.
 */
const MESSAGE_KEY_PREFIX_BY_LANE: Partial<Record<Lane, string>> = {
  exit: "run",
  job: "outcome",
  task: "outcome",
  answer: "outcome",
  action: "call",
  approval: "actions.approval",
};

export const laneStateLabel = (t: Translator, lane: Lane, state: string): string =>
  state === "deletes"
    ? t("timeline.action.deletes")
    : t.word(MESSAGE_KEY_PREFIX_BY_LANE[lane] ?? `timeline.${lane}`, state);

/** Formats a label for durations of at least `longer` and less than `shorter` milliseconds. Either may be omitted. */
export function formatDurationBounds(
  t: Translator,
  { longer, shorter }: { longer?: number; shorter?: number },
): string {
  const [from, to] = [longer ?? 0, shorter ?? 0].map(t.duration) as [string, string];
  if (shorter === undefined) return t("timeline.length.over", { from });
  return longer ? t("timeline.length.between", { from, to }) : t("timeline.length.under", { to });
}
