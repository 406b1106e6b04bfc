import { buildChatFilterChoices } from "@/lib/queries/chat-names";
import { searchHome, suggestSearchHits } from "@/lib/queries/search";
import { HIT_KINDS } from "@/lib/search-index/kinds";
import type { Endpoints, PageLoaders } from "../context";
import { choiceParam, idParam, parseAndRecordTimeRange } from "../params";

const ROWS_PER_PAGE = 20;
const MAX_MATCHES_SHOWN_PER_TASK = 3;

export const pages = {
  "/search": (context) => {
    const { query, settings } = context;
    const [chat, taskId] = [idParam(query, "conversation"), idParam(query, "task")];
    const asked = {
      ...{
        text: query.q ?? "",
        kind: choiceParam(query, "kind", HIT_KINDS),
        chat,
        taskId,
        ...parseAndRecordTimeRange(context),
      },
      ...{ perExchange: taskId ? undefined : MAX_MATCHES_SHOWN_PER_TASK, before: query.before, limit: ROWS_PER_PAGE },
    };
    return { ...searchHome(context, asked, settings.homes), chats: buildChatFilterChoices(context, chat) };
  },
} satisfies PageLoaders;

export const endpoints = {
  "GET /api/search/suggestions": (context) =>
    Response.json(suggestSearchHits(context, context.query.q ?? "", context.view.href)),
} satisfies Endpoints;
