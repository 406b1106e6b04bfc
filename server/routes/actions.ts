import { APPROVAL_STATES } from "@/lib/actions/action";
import { EFFECTS } from "@/lib/actions/effects";
import { OUTCOME_FILTERS } from "@/lib/actions/outcome";
import { readAction } from "@/lib/queries/action";
import { type CallFilter, exportActions, listActions } from "@/lib/queries/actions";
import { buildChatFilterChoices } from "@/lib/queries/chat-names";
import { listPersonFilterChoices } from "@/lib/queries/people";
import type { Endpoints, PageLoaders, RequestContext } from "../context";
import { downloadResponse } from "../download";
import { choiceParam, idParam, parseAndRecordTimeRange } from "../params";

const actionFilter = (context: RequestContext): CallFilter => ({
  effect: choiceParam(context.query, "effect", EFFECTS),
  outcome: choiceParam(context.query, "outcome", OUTCOME_FILTERS),
  approval: choiceParam(context.query, "approval", APPROVAL_STATES),
  tool: context.query.tool,
  chat: idParam(context.query, "conversation"),
  person: context.query.person,
  ...parseAndRecordTimeRange(context),
});

function loadActions(context: RequestContext) {
  const filter = actionFilter(context);
  return {
    ...listActions(context, filter, context.query.before),
    chats: buildChatFilterChoices(context, filter.chat),
    people: listPersonFilterChoices(context, filter.person),
  };
}

export const pages = {
  "/actions": loadActions,
  "/receipts": loadActions,
  "/actions/:id": (context) => readAction(context, context.id, context.query.q !== undefined),
} satisfies PageLoaders;

export const endpoints = {
  "GET /api/actions.csv": (context) => {
    const name = `hermit-actions-${context.t.date(context.now)}.csv`;
    return downloadResponse(exportActions(context, actionFilter(context)), name, "text/csv; charset=utf-8");
  },
} satisfies Endpoints;
