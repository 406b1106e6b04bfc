// The ledger's side of the timeline, from the index.
import type { Evidence } from "@/lib/evidence/evidence";
import type { Home } from "@/lib/hermit/homes";
import { getTopTokenUse, type TokenUse } from "@/lib/hermit/ledger/conversations";
import { requireLedger } from "@/lib/hermit/ledger/open";
import type { Keyed } from "@/lib/index/cursor";
import { withIndex } from "@/lib/index/file";
import { getAnswers, getMoments, getSeries, type Moment, type MomentFilter } from "@/lib/index/moments";
import { CONVERSATIONS_SHOWN } from "./charts";
import { readDeliveries } from "./deliveries";
import type { Row, Series } from "./model";
import { withUndelivered } from "./series";

export interface WorkHistory {
  series: Series[];
  /** When the adapter's tasks began. */
  activity: number[];
  tokens: TokenUse[];
  /** Newest first. */
  rows: (filter: MomentFilter, cursor: Keyed | undefined, limit: number) => Row[];
}

export const NO_WORK: WorkHistory = { series: [], activity: [], tokens: [], rows: () => [] };

export function readWorkHistory(home: Home, evidence: Evidence): WorkHistory {
  const current = requireLedger(
    home,
    (ledger) => ({ ...readDeliveries(ledger, evidence), tokens: getTopTokenUse(ledger, CONVERSATIONS_SHOWN) }),
    null,
  );
  if (!current) return NO_WORK;
  const { suspects, stateOf, tokens } = current;
  const { series, undelivered } = withIndex(home, (index) => ({
    series: getSeries(index),
    undelivered: getAnswers(index, suspects.taskIds, suspects.messageIds).filter(
      (answer) => stateOf(answer) === "undelivered",
    ),
  }));
  const rowOf = (moment: Moment): Row => {
    const { key, at, lane, state, length, text, href, taskId } = moment;
    return { key, at, lane, state: lane === "answer" ? stateOf(moment) : state, length, text, href, taskId };
  };
  const lost = { lane: "answer", state: undefined, taskIds: undelivered.map(({ owner }) => owner) };
  return {
    series: withUndelivered(
      series,
      undelivered.map(({ at }) => at),
    ),
    activity: series.filter(({ channel }) => channel === evidence.adapter).flatMap(({ times }) => times),
    tokens,
    rows: (filter, cursor, limit) => {
      const asked = filter.lane === "answer" && filter.state === "undelivered" ? { ...filter, ...lost } : filter;
      return withIndex(home, (index) => getMoments(index, asked, cursor, limit)).map(rowOf);
    },
  };
}
