import { links } from "@/lib/base/links";
import { listConversations, readConversation } from "@/lib/queries/conversations";
import { setChatName } from "@/lib/store/chat-names";
import type { Endpoints, PageLoaders } from "../context";
import { readForm, seeOther, withHtmlErrors } from "../forms";
import { integerParam } from "../params";

export const pages = {
  "/conversations": (context) => listConversations(context, integerParam(context.query, "before")),
  "/conversations/:id": (context) => readConversation(context, context.id, integerParam(context.query, "before")),
} satisfies PageLoaders;

export const endpoints = {
  "POST /api/conversations/:id/name": withHtmlErrors(async (context, request) => {
    const form = await readForm(request);
    const { id } = readConversation(context, context.id);
    setChatName(id, form.get("name") ?? "");
    return seeOther(context, links.conversation(id));
  }, links.conversation),
} satisfies Endpoints;
