import { links } from "@/lib/base/links";
import { Failure } from "@/lib/i18n/failure";
import { buildChatFilterChoices } from "@/lib/queries/chat-names";
import { listPersonFilterChoices } from "@/lib/queries/people";
import { readTask } from "@/lib/queries/task/task";
import { listTasks } from "@/lib/queries/tasks";
import { readChatNames, setChatName } from "@/lib/store/chat-names";
import type { Endpoints, PageLoaders } from "../context";
import { readForm, seeOther, withHtmlErrors } from "../forms";
import { choiceParam, idParam, integerParam, parseAndRecordTimeRange } from "../params";

const TASK_PAGE_PANES = ["context", "compare"] as const;

export const pages = {
  "/tasks": (context) => ({
    ...listTasks(context, {
      status: context.query.status?.toLowerCase(),
      channel: context.query.channel?.toLowerCase(),
      chat: idParam(context.query, "conversation"),
      person: context.query.person,
      before: integerParam(context.query, "before"),
      ...parseAndRecordTimeRange(context),
    }),
    chats: buildChatFilterChoices(context, idParam(context.query, "conversation")),
    people: listPersonFilterChoices(context, context.query.person),
    personName: readChatNames().get(context.query.person ?? "") ?? null,
  }),
  "/tasks/:id": (context) =>
    readTask(context, context.id, {
      call: idParam(context.query, "call"),
      near: idParam(context.query, "near"),
      everyCall: choiceParam(context.query, "read", ["all"]) === "all",
      pane: TASK_PAGE_PANES.find((pane) => pane === context.query.tab),
      compareWith: idParam(context.query, "with"),
    }),
} satisfies PageLoaders;

export const endpoints = {
  "POST /api/people/:id/name": withHtmlErrors(async (context, request) => {
    const { id } = context;
    if (!/^\w{1,80}$/.test(id)) throw new Failure("bad-input", "who.notAPerson", { id });
    setChatName(id, (await readForm(request)).get("name") ?? "");
    return seeOther(context, links.person(id));
  }, links.person),
} satisfies Endpoints;
