import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { links, withQuery } from "@/lib/base/links";
import { Failure } from "@/lib/i18n/failure";
import { addTask } from "@/lib/incidents/add-task";
import { DEFAULT_SHARE_PORT } from "@/lib/incidents/audience";
import { captureIncidentInChildProcess, redactIncidentInChildProcess } from "@/lib/incidents/child-process";
import { applySharingForm } from "@/lib/incidents/choices";
import { prepareTextEdit, withRowPinned } from "@/lib/incidents/edits";
import { markResolved, saveFixNote } from "@/lib/incidents/ending";
import { parseImportedIncident } from "@/lib/incidents/import";
import { JSON_LIMITS, tooLargeFailure } from "@/lib/incidents/json";
import { maskText, previewMask } from "@/lib/incidents/masks";
import { getIncidentPage, getSharePage, readSharePageHash } from "@/lib/incidents/queries";
import { anchors } from "@/lib/incidents/rows";
import {
  changeIncident,
  deleteIncident,
  exemptFromPruning,
  findImportedIncidentId,
  findIncidentHome,
  getIncident,
  listIncidents,
  saveIncident,
} from "@/lib/incidents/store";
import { getTeammateCopy } from "@/lib/incidents/teammate-copy";
import type { Endpoints, PageLoaders, RequestContext } from "../context";
import {
  type Endpoint,
  incidentSharePagePath,
  oncePerSubmission,
  readBody,
  readForm,
  redirectToIncident,
  respondOncePerKey,
  seeOther,
  withHtmlErrors,
} from "../forms";
import { listAddresses } from "../http/addresses";
import { documentResponse, errorPageResponse, sharedIncidentHtml } from "../incidents/document";
import { EXPORT_EXTENSIONS, EXPORT_FORMATS } from "../incidents/files";
import { choiceParam, integerParam } from "../params";

/** Bytes allowed beyond the file size limit, for the headers of a multipart form upload. */
const FORM_OVERHEAD_BYTES = 10_000;

/** A hash that changes when the sharing page needs a refresh, including when the share listener opens or closes. */
const sharePageStateHash = ({ id, settings }: RequestContext): string =>
  sha256(readSharePageHash(id) + JSON.stringify(settings.share.status()));

function loadSharePage(context: RequestContext) {
  const { id, settings, t, query } = context;
  const listener = settings.share.status();
  const version = sharePageStateHash(context);
  const page = getSharePage(id, listener.base, t, query.row);
  return { ...page, version, listener, addresses: listAddresses(), defaultPort: DEFAULT_SHARE_PORT };
}

export const pages = {
  "/incidents": ({ query, t }) => listIncidents(Date.now(), integerParam(query, "before"), t),
  "/incidents/:id": ({ id, settings, t }) => getIncidentPage(id, settings.homes, t),
  "/incidents/:id/share": loadSharePage,
} satisfies PageLoaders;

async function captureAndSaveIncident(context: RequestContext, form: URLSearchParams): Promise<Response> {
  const id = saveIncident(
    await captureIncidentInChildProcess(context, form.getAll("task")),
    resolveSymlinksIfPossible(context.home.path),
  );
  return redirectToIncident(context, id, form.get("next"));
}

/** Imports an incident file, sent either as a multipart form upload or as a raw JSON body. */
async function importIncidentFile(context: RequestContext, request: Request): Promise<Response> {
  const body = await readBody(request, JSON_LIMITS.bytes + FORM_OVERHEAD_BYTES, tooLargeFailure());
  const isForm = request.headers.get("content-type")?.startsWith("multipart/");
  const form = isForm ? await new Response(body, { headers: request.headers }).formData().catch(() => null) : null;
  const file = isForm ? form?.get("file") : new File([body], "");
  if (!(file instanceof File)) throw new Failure("bad-input", "incidents.error.notIncident");
  return respondOncePerKey(form?.has("once") ? `${form.get("once")} ${file.name} ${file.size}` : null, async () => {
    const incident = parseImportedIncident(new Uint8Array(await file.arrayBuffer()));
    const redacted = findImportedIncidentId(incident)
      ? incident
      : await redactIncidentInChildProcess(incident, context.settings.homes);
    // Check again for a duplicate: another request may have imported the same file while this one was redacting it.
    return seeOther(context, links.incident(findImportedIncidentId(incident) ?? saveIncident(redacted)));
  });
}

/** Exports an incident as a file. This also exempts an automatically captured incident from pruning. */
function downloadIncident({ id, query, t }: RequestContext): Response {
  const extension = choiceParam(query, "format", EXPORT_EXTENSIONS) ?? "html";
  const { type, write } = EXPORT_FORMATS[extension];
  const body = write(getTeammateCopy(id), t.locale);
  exemptFromPruning(id);
  const headers = {
    "content-type": `${type}; charset=utf-8`,
    "cache-control": "no-store",
    "content-disposition": `attachment; filename="${id}.${extension}"`,
  };
  return new Response(body, { headers });
}

/**
 * Pins or unpins a row of evidence in an incident. The form's `pin` or `unpin` field holds the row's HTML anchor. If
 * `pin` is present but empty, the anchor is taken from the `row` field.
 */
function pinOrUnpinRow(context: RequestContext, form: URLSearchParams): Response {
  const { id, t } = context;
  const pinned = form.has("pin");
  const anchor = (pinned ? form.get("pin") || form.get("row") : form.get("unpin")) ?? "";
  changeIncident(id, ({ incident }) => ({ incident: withRowPinned(incident, anchor, pinned, t) }));
  return seeOther(context, links.incident(id) + (pinned ? `#${anchor}` : ""));
}

/**
 * Pins or unpins a row, or saves the incident's title and notes. The fields `titleWas` and `notesWas` hold the text
 * from before the edit, and are used to detect a conflicting edit.
 */
async function annotateIncident(context: RequestContext, request: Request): Promise<Response> {
  const form = await readForm(request);
  if (form.has("pin") || form.has("unpin")) return pinOrUnpinRow(context, form);
  const { title, notes, titleWas, notesWas } = Object.fromEntries(form);
  const { homes } = context.settings;
  const home = findIncidentHome(getIncident(context.id), homes);
  const write = await prepareTextEdit({ title, notes }, { title: titleWas, notes: notesWas }, home ? [home] : homes);
  const { incident, conflicts } = changeIncident(context.id, (kept) => write(kept.incident));
  if (request.headers.get("accept") === "application/json") {
    return Response.json({ title: incident.title, notes: incident.notes, conflicts });
  }
  const { t, view, id } = context;
  if (conflicts.length === 0) return seeOther(context, withQuery(links.incident(id), { outcome: "saved" }));
  // Repeat the typed text on the conflict page: with JavaScript off, the user would otherwise lose it.
  const typed = conflicts.map((field) => form.get(field)).join("\n");
  const message = t("incidents.conflict.typed", { typed });
  return errorPageResponse(t, 409, t("incidents.conflict.notSaved"), message, view.href(links.incident(id)));
}

/** Saves the note on what fixed an incident, or marks the incident as resolved or unresolved. */
async function saveIncidentResolution(context: RequestContext, request: Request): Promise<Response> {
  const { id, settings } = context;
  const { fix, resolved } = Object.fromEntries(await readForm(request));
  if (fix !== undefined) saveFixNote(context, id, fix, settings.homes);
  if (resolved !== undefined) markResolved(id, resolved !== "off", settings.homes, Date.now());
  return seeOther(context, links.incident(id));
}

/**
 * Adds a task to an incident. If the task is not found, a browser is redirected back to the form field in which it was
 * typed, and any other client gets a 404.
 */
const addTaskEndpoint: Endpoint = (context, request) =>
  oncePerSubmission(async ({ id, settings }, form) => {
    const typed = form.get("task") ?? "";
    try {
      return seeOther(context, `${links.incident(id)}#${anchors.task(await addTask(id, typed, settings.homes))}`);
    } catch (error) {
      const isUnknown = error instanceof Failure && error.kind === "not-found";
      if (!isUnknown || request.headers.get("sec-fetch-mode") !== "navigate") throw error;
      return seeOther(context, withQuery(`${links.incident(id)}#add-task`, { noTask: typed.slice(0, 200) }));
    }
  })(context, request);

/** Wraps a form handler of the sharing page. It redirects back to that page, keeping the form's `row` parameter. */
const sharingFormEndpoint = (change: (context: RequestContext, form: URLSearchParams) => void): Endpoint =>
  withHtmlErrors(
    oncePerSubmission((context, form) => {
      change(context, form);
      return seeOther(context, withQuery(incidentSharePagePath(context.id), { row: form.get("row") }));
    }),
    incidentSharePagePath,
  );

export const endpoints = {
  "POST /api/incidents": withHtmlErrors(oncePerSubmission(captureAndSaveIncident), () => "/"),
  "POST /api/incidents/import": withHtmlErrors(importIncidentFile, () => "/incidents"),
  "POST /api/incidents/:id/notes": withHtmlErrors(annotateIncident, links.incident),
  "POST /api/incidents/:id/ending": withHtmlErrors(saveIncidentResolution, links.incident),
  "POST /api/incidents/:id/tasks": withHtmlErrors(addTaskEndpoint, links.incident),
  "POST /api/incidents/:id/delete": withHtmlErrors(
    oncePerSubmission((context) => {
      deleteIncident(context.id);
      return seeOther(context, links.incidents);
    }),
    links.incident,
  ),
  // This is a POST so that the text to mask, which may be a secret, never appears in a URL.
  "POST /api/incidents/:id/mask-count": async ({ id, t }, request) => {
    const { places } = previewMask(getIncident(id).incident, (await readForm(request)).get("text") ?? "");
    return Response.json({ places, text: t("incidents.mask.places", { count: places }) });
  },
  "POST /api/incidents/:id/masks": sharingFormEndpoint(({ id }, form) =>
    changeIncident(id, ({ incident }) => ({ incident: maskText(incident, form.get("text") ?? "") })),
  ),
  "POST /api/incidents/:id/sharing": sharingFormEndpoint(({ id }, form) =>
    changeIncident(id, (kept) => ({ sharing: applySharingForm(kept, form) })),
  ),
  "GET /api/incidents/:id/version": (context) => Response.json({ version: sharePageStateHash(context) }),
  "GET /api/incidents/:id/preview": ({ id, t }) => documentResponse(sharedIncidentHtml(id, t.locale), 200, "'self'"),
  "GET /api/incidents/:id/export": downloadIncident,
} satisfies Endpoints;
