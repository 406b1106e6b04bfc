import { links, withQuery } from "@/lib/base/links";
import { copyFixToIncidents } from "@/lib/incidents/ending";
import { readProblem, saveProblemFixNote } from "@/lib/queries/problems/problem";
import {
  listProblemHistory,
  type PeriodQuery,
  PROBLEM_SORT_ORDERS,
  PROBLEM_STATUSES,
} from "@/lib/queries/problems/problems";
import type { Endpoints, PageLoaders, RequestContext } from "../context";
import { readForm, seeOther, withHtmlErrors } from "../forms";
import { choiceParam, integerParam, parseAndRecordTimeRange } from "../params";

const PROBLEMS_PER_PAGE = 50;

function periodParams(context: RequestContext): PeriodQuery {
  const days = choiceParam(context.query, "days", ["1", "7", "30", "90", "365"]);
  return { ...parseAndRecordTimeRange(context), days: days && Number(days) };
}

export const pages = {
  "/problems": (context) =>
    listProblemHistory(context, {
      ...periodParams(context),
      status: choiceParam(context.query, "status", PROBLEM_STATUSES),
      order: choiceParam(context.query, "order", PROBLEM_SORT_ORDERS),
      skip: integerParam(context.query, "before"),
      limit: PROBLEMS_PER_PAGE,
    }),
  "/problems/:id": (context) =>
    readProblem(context, context.id.toLowerCase(), {
      ...periodParams(context),
      skip: integerParam(context.query, "before"),
    }),
} satisfies PageLoaders;

export const endpoints = {
  "POST /api/problems/:id/note": withHtmlErrors(async (context, request) => {
    const { id, query } = context;
    const text = (await readForm(request)).get("text") ?? "";
    saveProblemFixNote(context, id.toLowerCase(), text, periodParams(context));
    copyFixToIncidents(context, id.toLowerCase(), text);
    return seeOther(context, withQuery(links.problem(id), { days: query.days, from: query.from, to: query.to }));
  }, links.problem),
} satisfies Endpoints;
