import type { Query } from "@/components/view";
import { withQuery } from "@/lib/base/links";
import { collieLinks, colliePageAnchors } from "@/lib/collie/links";
import { REQUEST_KINDS } from "@/lib/collie/request";
import { Failure } from "@/lib/i18n/failure";
import { captureCollieIncident } from "@/lib/incidents/capture-collie";
import { saveIncident } from "@/lib/incidents/store";
import { type CollieQuery, getCollieReport } from "@/lib/queries/collie";
import type { Endpoints, PageLoaders, RequestContext } from "../context";
import { oncePerSubmission, readForm, redirectToIncident, seeOther, withHtmlErrors } from "../forms";
import { choiceParam } from "../params";

function loadCollie({ settings, t }: RequestContext, { agent, conversation }: Query, send?: CollieQuery["send"]) {
  if (!settings.collie) throw new Failure("not-found", "error.noPage");
  return getCollieReport(settings.collie, { agent, conversation, send }, t);
}

export const pages = {
  "/collie": async (context) => (await loadCollie(context, context.query)).report,
} satisfies PageLoaders;

async function sendAgentRequest(context: RequestContext, request: Request): Promise<Response> {
  const form: Query = Object.fromEntries(await readForm(request));
  const { agent = "", conversation } = form;
  const subject = choiceParam(form, "subject", REQUEST_KINDS) ?? "hello";
  const refused = (await loadCollie(context, { agent, conversation }, { subject, agent })).sent ? undefined : agent;
  return seeOther(context, withQuery(collieLinks.at(colliePageAnchors.agent(agent)), { agent, conversation, refused }));
}

/**
 * Saves the Collie report as an incident. Collie agents that are reached by URL are not contacted, just as they are not
 * when the Collie page loads.
 */
async function saveCollieIncident(context: RequestContext, form: URLSearchParams): Promise<Response> {
  const { judged } = await loadCollie(context, context.query);
  return redirectToIncident(context, saveIncident(await captureCollieIncident(judged, context.t)), form.get("next"));
}

export const endpoints = {
  "POST /api/collie/ask": withHtmlErrors(sendAgentRequest, () => "/collie"),
  "POST /api/collie/incidents": withHtmlErrors(oncePerSubmission(saveCollieIncident), () => "/collie"),
} satisfies Endpoints;
