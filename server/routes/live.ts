import { buildBrowserPollResponse } from "@/lib/monitor/live";
import { muteOrUnmuteNotices } from "@/lib/queries/mute";
import type { Endpoints } from "../context";
import { readForm, seeOther } from "../forms";

export const endpoints = {
  "GET /api/live": (context) => Response.json(buildBrowserPollResponse(context.settings.monitor, context)),
  "POST /api/mute": async (context, request) => {
    const form = await readForm(request);
    muteOrUnmuteNotices([context.home], form.get("length") ?? "", Date.now());
    const back = new URL(form.get("back") ?? "/", context.settings.origin);
    return seeOther(context, back.pathname.replace(/^\/+/, "/") + back.search);
  },
} satisfies Endpoints;
