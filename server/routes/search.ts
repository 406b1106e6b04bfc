import { chatChoices } from "@/lib/queries/chat-names";
import { searchHome, suggestSearchHits } from "@/lib/queries/search";
import { HIT_KINDS } from "@/lib/search-index/kinds";
import type { Endpoints, PageLoaders } from "../context";
import { choiceParam, idParam, rangeParams } from "../params";

const ROWS_PER_PAGE = 20;
const MATCHES_PER_ROW = 3;

export const pages = {
  "/search": (context) => {
    const { query, settings } = context;
    const [chat, taskId] = [idParam(query, "conversation"), idParam(query, "task")];
    const asked = {
      ...{ text: query.q ?? "", kind: choiceParam(query, "kind", HIT_KINDS), chat, taskId, ...rangeParams(context) },
      ...{ perExchange: taskId ? undefined : MATCHES_PER_ROW, before: query.before, limit: ROWS_PER_PAGE },
    };
    return { ...searchHome(context, asked, settings.homes), chats: chatChoices(context, chat) };
  },
} satisfies PageLoaders;

export const endpoints = {
  "GET /api/search/suggestions": (context) =>
    Response.json(suggestSearchHits(context, context.query.q ?? "", context.view.href)),
} satisfies Endpoints;
