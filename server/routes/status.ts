import { dismissAttentionItem, readStatus } from "@/lib/queries/status";
import type { Endpoints } from "../context";
import { readForm, seeOther } from "../forms";

export const endpoints = {
  "GET /api/status": (context) => {
    const { settings, home, query, stated } = context;
    // Report on all homes, unless the URL has `home`, `process` or `now`. Each of those parameters refers to a single
    // home, so only that home is reported.
    const narrowed = query.home !== undefined || stated !== undefined || query.now !== undefined;
    return Response.json(readStatus(narrowed ? [home] : settings.homes, context));
  },
  "POST /api/status/dismissals": async (context, request) => {
    const form = await readForm(request);
    dismissAttentionItem(context, form.get("id") ?? "", form.get("revision"));
    return seeOther(context, "/");
  },
} satisfies Endpoints;
