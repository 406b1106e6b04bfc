import { APPROVAL_STATES, OUTCOMES } from "@/lib/actions/action";
import { EFFECTS } from "@/lib/actions/effects";
import { readAction } from "@/lib/queries/action";
import { exportActions, listActions } from "@/lib/queries/actions";
import type { ActionFilter } from "@/lib/search-index/actions";
import type { Context, Endpoints, Pages } from "../context";
import { download } from "../download";
import { choiceParam, rangeParams } from "../params";

const actionFilter = (context: Context): ActionFilter => ({
  effect: choiceParam(context.query, "effect", EFFECTS),
  outcome: choiceParam(context.query, "outcome", OUTCOMES),
  approval: choiceParam(context.query, "approval", APPROVAL_STATES),
  tool: context.query.tool,
  ...rangeParams(context),
});

export const pages = {
  "/actions": (context) => listActions(context, actionFilter(context), context.query.before),
  "/actions/:id": (context) => readAction(context, context.id, context.query.q !== undefined),
} satisfies Pages;

export const endpoints = {
  "GET /api/actions.csv": (context) => {
    const name = `hermit-actions-${context.t.date(context.now)}.csv`;
    return download(exportActions(context, actionFilter(context)), name, "text/csv; charset=utf-8");
  },
} satisfies Endpoints;
