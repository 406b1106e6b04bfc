import { FIGURE_NAMES, type Report, type ReportQuery } from "@/lib/queries/report/model";
import { readReport } from "@/lib/queries/report/report";
import type { PageLoaders, RequestContext } from "../context";
import { choiceParam, integerParam, parseAndRecordTimeRange } from "../params";

function loadReport(context: RequestContext): Report & { asked: ReportQuery } {
  const { query } = context;
  const figure = choiceParam(query, "rows", FIGURE_NAMES);
  const asked = {
    period: choiceParam(query, "period", ["day", "week"]),
    ...parseAndRecordTimeRange(context),
    rows: figure && { figure, adapter: query.service, skip: integerParam(query, "before") },
  };
  return { ...readReport(context, asked), asked };
}

export const pages = { "/report": loadReport } satisfies PageLoaders;
