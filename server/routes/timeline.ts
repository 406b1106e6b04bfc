import type { QueryParams } from "@/lib/base/links";
import { LANES, type Timeline } from "@/lib/queries/timeline/model";
import { type RowFilter, readTimeline } from "@/lib/queries/timeline/timeline";
import type { PageLoaders, RequestContext } from "../context";
import { choiceParam, integerParam, parseAndRecordTimeRange, timeParam } from "../params";

function loadTimeline(context: RequestContext): Timeline & { filter: RowFilter; kept: QueryParams } {
  const { query } = context;
  const lane = choiceParam(query, "lane", LANES);
  const filter = {
    lane,
    state: lane && query.state,
    longer: integerParam(query, "longer"),
    shorter: integerParam(query, "shorter"),
  };
  const around = timeParam(context, "around");
  const timeline = readTimeline(context, {
    ...parseAndRecordTimeRange(context),
    around,
    unfolded: choiceParam(query, "gaps", ["folded", "shown"]) === "shown",
    filter,
    before: query.before,
  });
  // The query parameters to keep in the URL when the time range changes.
  const kept = { ...filter, gaps: query.gaps, around: around === undefined ? null : new Date(around).toISOString() };
  return { ...timeline, filter, kept };
}

export const pages = { "/timeline": loadTimeline } satisfies PageLoaders;
