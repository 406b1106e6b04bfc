import { LRUCache } from "lru-cache";
import { SECOND } from "@/lib/base/durations";
import { links } from "@/lib/base/links";
import { Failure, HTTP_STATUS_BY_FAILURE_KIND } from "@/lib/i18n/failure";
import type { RequestContext } from "./context";
import { errorPageResponse } from "./incidents/document";

const MAX_FORM_BYTES = 1_000_000;

export type Endpoint = (context: RequestContext, request: Request) => Response | Promise<Response>;

/**
 * Reads a request's body, and throws `tooLarge` if it exceeds `limit`. The excess is still read and discarded, because
 * a browser shows no response until it has finished sending.
 */
export async function readBody(request: Request, limit: number, tooLarge: Failure): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size <= limit) chunks.push(chunk);
  }
  if (size > limit) throw tooLarge;
  return Buffer.concat(chunks);
}

export async function readForm(request: Request): Promise<URLSearchParams> {
  const body = await readBody(request, MAX_FORM_BYTES, new Failure("too-large", "incidents.error.form"));
  return new URLSearchParams(Buffer.from(body).toString());
}

export const seeOther = ({ view }: RequestContext, path: string): Response =>
  new Response(null, { status: 303, headers: { location: view.href(path) } });

export const incidentSharePagePath = (id: string): string => `${links.incident(id)}/share`;

/** Redirects to a newly saved incident, or to its sharing page if `next` is "share". */
export const redirectToIncident = (context: RequestContext, id: string, next: string | null | undefined): Response =>
  seeOther(context, next === "share" ? incidentSharePagePath(id) : links.incident(id));

const recentFormResponses = new LRUCache<string, Promise<Response>>({ max: 100, ttl: 10 * SECOND });

/** Runs `act` once per `key`. A request that repeats the key within 10 seconds gets the first request's response. */
export async function respondOncePerKey(key: string | null, act: () => Promise<Response>): Promise<Response> {
  if (key === null) return act();
  const answer = recentFormResponses.get(key) ?? act();
  recentFormResponses.set(key, answer);
  answer.catch(() => recentFormResponses.delete(key));
  return (await answer).clone();
}

/**
 * Wraps a form's handler so that a double click runs it only once. The form must hold the hidden `once` field, whose
 * value is new each time the page is rendered.
 */
export const oncePerSubmission =
  (act: (context: RequestContext, form: URLSearchParams) => Response | Promise<Response>): Endpoint =>
  async (context, request) => {
    const form = await readForm(request);
    return respondOncePerKey(form.has("once") ? `${request.url} ${form}` : null, async () => act(context, form));
  };

/**
 * Wraps an endpoint so that a browser gets a `Failure` as an HTML page with a link back. Other clients still get JSON.
 */
export const withHtmlErrors =
  (endpoint: Endpoint, back: (id: string) => string): Endpoint =>
  async (context, request) => {
    try {
      return await endpoint(context, request);
    } catch (error) {
      if (!(error instanceof Failure) || request.headers.get("sec-fetch-mode") !== "navigate") throw error;
      const { t, view, id } = context;
      const status = HTTP_STATUS_BY_FAILURE_KIND[error.kind];
      const path = error.kind === "not-found" ? links.incidents : back(id);
      return errorPageResponse(
        t,
        status,
        t.word("refused", String(status)),
        t(error.key, error.params),
        view.href(path),
      );
    }
  };
