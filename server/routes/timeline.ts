import { LANES, type Timeline } from "@/lib/queries/timeline/model";
import { type RowFilter, readTimeline } from "@/lib/queries/timeline/timeline";
import type { Context, Pages } from "../context";
import { choiceParam, integerParam, rangeParams, timeParam } from "../params";

function loadTimeline(context: Context): Timeline & { filter: RowFilter } {
  const { query } = context;
  // Links from release 0.1.0 call the lane of observations `witness`.
  const lane = query.lane === "witness" ? "observed" : choiceParam(query, "lane", LANES);
  const filter = {
    lane,
    state: lane && query.state,
    longer: integerParam(query, "longer"),
    shorter: integerParam(query, "shorter"),
  };
  const timeline = readTimeline(context, {
    ...rangeParams(context),
    around: timeParam(context, "around"),
    unfolded: choiceParam(query, "gaps", ["folded", "shown"]) === "shown",
    filter,
    before: query.before,
  });
  return { ...timeline, filter };
}

export const pages = { "/timeline": loadTimeline } satisfies Pages;
