import { chatChoices } from "@/lib/queries/chat-names";
import { searchHome, suggest } from "@/lib/queries/search";
import { HIT_KINDS } from "@/lib/search-index/kinds";
import type { Endpoints, Pages } from "../context";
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
} satisfies Pages;

export const endpoints = {
  "GET /api/search/suggestions": (context) => Response.json(suggest(context, context.query.q ?? "", context.view.href)),
} satisfies Endpoints;
