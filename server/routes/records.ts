import { readLedgerRowPage } from "@/lib/queries/record";
import type { PageLoaders } from "../context";
import { idParam } from "../params";

export const pages = {
  "/records/:id": (context) =>
    readLedgerRowPage(context, context.id, { table: context.query.table, taskId: idParam(context.query, "task") }),
} satisfies PageLoaders;
