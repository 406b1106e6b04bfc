// Endpoints that create and revoke an incident's share links, and set who can open them.
import { withQuery } from "@/lib/base/links";
import { Failure, FieldFailure } from "@/lib/i18n/failure";
import { DEFAULT_SHARE_PORT, type ShareAudience, saveAudience } from "@/lib/incidents/audience";
import { createShareLink, LINK_LIFETIME_DAYS, revokeShareLink } from "@/lib/incidents/links";
import { getIncident } from "@/lib/incidents/store";
import type { Endpoints, RequestContext, ServerSettings } from "../context";
import { type Endpoint, incidentSharePagePath, oncePerSubmission, seeOther, withHtmlErrors } from "../forms";
import { listAddresses, parsePublicAddress } from "../http/addresses";
import { choiceParam } from "../params";

function parseShareAudienceForm(
  reach: ShareAudience["reach"],
  form: URLSearchParams,
  { origin }: ServerSettings,
): ShareAudience {
  if (reach === "local") return { reach };
  const port = Number(form.get("port")?.trim() || DEFAULT_SHARE_PORT);
  // Refuse the console's own port: visitors who came through a tunnel to it would be taken for the console's owner.
  if (!Number.isInteger(port) || port < 1 || port > 65535 || port === Number(new URL(origin).port)) {
    throw new FieldFailure("port", "audience.error.port", {});
  }
  if (reach === "network") {
    const host = listAddresses().find((address) => address.host === form.get("host"))?.host;
    if (!host) throw new FieldFailure("host", "audience.error.host", {});
    return { reach, host, port };
  }
  const typed = form.get("url")?.trim() ?? "";
  const url = parsePublicAddress(typed.includes("://") ? typed : `https://${typed}`);
  if (!url) throw new FieldFailure("url", "audience.error.url", {});
  return { reach, url, port };
}

function saveAudienceFromForm({ settings }: RequestContext, form: URLSearchParams): void {
  const reach = choiceParam(Object.fromEntries(form), "reach", ["local", "network", "public"]);
  if (!reach) return;
  if (!settings.share.status().audience) throw new Failure("bad-input", "audience.fixed");
  saveAudience(parseShareAudienceForm(reach, form, settings));
}

/**
 * Wraps a form handler for the panel that manages share links. If a field is invalid, a browser is redirected back to
 * the form, with the submitted values filled in.
 */
const shareLinkFormEndpoint = (change: (context: RequestContext, form: URLSearchParams) => void): Endpoint =>
  withHtmlErrors(
    (context, request) =>
      oncePerSubmission(async (_, form) => {
        const back = withQuery(incidentSharePagePath(context.id), { row: form.get("row") });
        try {
          change(context, form);
        } catch (error) {
          if (!(error instanceof FieldFailure) || request.headers.get("sec-fetch-mode") !== "navigate") throw error;
          const typed = ["reach", "host", "port", "url"].map((name) => [name, form.get(name)?.slice(0, 200)]);
          return seeOther(context, withQuery(back, { ...Object.fromEntries(typed), mistake: error.field }));
        }
        await context.settings.share.update();
        return seeOther(context, back);
      })(context, request),
    incidentSharePagePath,
  );

export const endpoints = {
  "POST /api/incidents/:id/audience": shareLinkFormEndpoint(saveAudienceFromForm),
  "POST /api/incidents/:id/links": shareLinkFormEndpoint((context, form) => {
    const { id } = getIncident(context.id);
    saveAudienceFromForm(context, form);
    createShareLink(id, Date.now(), Number(form.get("days") ?? LINK_LIFETIME_DAYS.usual));
  }),
  "POST /api/incidents/:id/revoke": shareLinkFormEndpoint(({ id }, form) =>
    revokeShareLink(id, form.get("token") ?? "", Date.now()),
  ),
} satisfies Endpoints;
