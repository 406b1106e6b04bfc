import { listEvents, readEvent } from "@/lib/queries/events";
import type { PageLoaders } from "../context";
import { choiceParam, idParam, integerParam, parseAndRecordTimeRange } from "../params";

export const pages = {
  "/events": (context) => {
    const { query } = context;
    return listEvents(context, {
      taskId: idParam(query, "task"),
      type: query.type?.toLowerCase(),
      entityId: idParam(query, "entity"),
      after: integerParam(query, "after"),
      before: integerParam(query, "before"),
      order: choiceParam(query, "order", ["newest", "oldest"]) ?? "newest",
      ...parseAndRecordTimeRange(context),
    });
  },
  "/events/:id": (context) => readEvent(context, context.id),
} satisfies PageLoaders;
