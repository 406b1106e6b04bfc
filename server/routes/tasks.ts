import { chatChoices } from "@/lib/queries/chat-names";
import { readTask } from "@/lib/queries/task/task";
import { listTasks } from "@/lib/queries/tasks";
import type { Pages } from "../context";
import { choiceParam, idParam, integerParam, rangeParams } from "../params";

export const pages = {
  "/tasks": (context) => ({
    ...listTasks(context, {
      status: context.query.status?.toLowerCase(),
      channel: context.query.channel?.toLowerCase(),
      chat: idParam(context.query, "conversation"),
      before: integerParam(context.query, "before"),
      ...rangeParams(context),
    }),
    chats: chatChoices(context, idParam(context.query, "conversation")),
  }),
  "/tasks/:id": (context) =>
    readTask(context, context.id, {
      call: idParam(context.query, "call"),
      near: idParam(context.query, "near"),
      everyCall: choiceParam(context.query, "read", ["all"]) === "all",
    }),
} satisfies Pages;
