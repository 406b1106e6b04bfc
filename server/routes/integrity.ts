import { links, withQuery } from "@/lib/base/links";
import { readIntegrityPage, readLastHashPerTask, startIntegrityCheck } from "@/lib/queries/integrity";
import type { Endpoints, PageLoaders } from "../context";
import { idParam } from "../params";

export const pages = {
  "/integrity": ({ home, query, t }) => readIntegrityPage({ home, taskId: idParam(query, "task") }, t),
} satisfies PageLoaders;

export const endpoints = {
  "POST /integrity": ({ home, query, view }) => {
    const taskId = idParam(query, "task");
    startIntegrityCheck({ home, taskId });
    const location = view.href(withQuery(links.integrity, { task: taskId }));
    return new Response(null, { status: 303, headers: { location } });
  },
  "GET /api/integrity/heads": ({ home }) => {
    const headers = { "content-disposition": 'attachment; filename="chain-heads.json"' };
    return Response.json(readLastHashPerTask(home), { headers });
  },
} satisfies Endpoints;
