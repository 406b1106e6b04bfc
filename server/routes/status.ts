import { dismissAttentionItem, readStatus } from "@/lib/queries/status";
import type { Endpoints } from "../context";
import { readForm, seeOther } from "../forms";

export const endpoints = {
  "GET /api/status": (context) => {
    const { settings, home, query, stated } = context;
    // `process` and `now` apply to one home, so if either is given (or `home` is), report only that home.
    const narrowed = query.home !== undefined || stated !== undefined || query.now !== undefined;
    return Response.json(readStatus(narrowed ? [home] : settings.homes, context));
  },
  "POST /api/status/dismissals": async (context, request) => {
    const form = await readForm(request);
    dismissAttentionItem(context, form.get("id") ?? "", form.get("revision"));
    return seeOther(context, "/");
  },
} satisfies Endpoints;
