// The backend runs page loaders and endpoints. Next's pages reach it through `globalThis`, so that Next never bundles
// SQLite.

import type { HttpError } from "@/components/shell/error-page";
import type { HeaderData } from "@/components/shell/header";
import { api, links, withQuery } from "@/lib/base/links";
import { errorMessage, plain } from "@/lib/base/text";
import { explainError, Failure, FieldFailure, HTTP_STATUS_BY_FAILURE_KIND } from "@/lib/i18n/failure";
import type { RequestContext, ServerSettings } from "./context";
import { buildHeader } from "./header";
import {
  candidateHomes,
  createContext,
  errorPageContext,
  matchRouteId,
  type ParsedRequest,
  parsePageRequest,
  parseRequest,
  tryDecodeUriComponent,
} from "./request";
import { endpoints, type PageData, pages, type Route } from "./routes";

export type PageLoadResult<T> = { context: RequestContext } & ({ data: T } | { failure: HttpError });

export interface Backend {
  homeNames: string[];
  parse(url: URL, headers: Headers): ParsedRequest;
  load<R extends Route>(route: R, request: ParsedRequest): Promise<PageLoadResult<PageData<R>>>;
  header(context: RequestContext, request: ParsedRequest): HeaderData;
  /** Answers a request for an endpoint or for a page's JSON. Returns null for an HTML page, which Next must render. */
  respond(sent: Request): Promise<Response> | null;
}

const NOT_FOUND_STATUS = HTTP_STATUS_BY_FAILURE_KIND["not-found"];

function throwPageNotFound(): never {
  throw new Failure("not-found", "error.noPage");
}

/**
 * Returns the path of a page's JSON, which is normally the page's path under `/api`. The JSON for `/` is at
 * `/api/overview`, not at `/api/diagnosis`, which holds only the verdict.
 */
export const jsonPathForPage = (path: string): string => (path === "/" ? "/api/overview" : api.under(path));

export function createBackend(settings: ServerSettings, report: (fault: string) => void): Backend {
  function toHttpError(error: unknown, { t, path }: ParsedRequest): HttpError {
    const message = explainError(error, t);
    if (error instanceof Failure)
      return {
        status: HTTP_STATUS_BY_FAILURE_KIND[error.kind],
        code: error.key,
        message,
        field: error instanceof FieldFailure ? error.field : undefined,
      };
    report(`${path}: ${errorMessage(error)}`);
    return { status: 500, code: "error.fault", message };
  }

  async function run<T>(
    request: ParsedRequest,
    id: string,
    job: (context: RequestContext) => T,
    homes?: 1,
  ): Promise<PageLoadResult<Awaited<T>>> {
    const own = { ...settings, ...settings.demoFor?.(request.t.locale) };
    let outcome: { context: RequestContext; failure: HttpError } | undefined;
    try {
      for (const home of candidateHomes(own, request, id).slice(0, homes)) {
        const context = createContext(own, request, home, id);
        try {
          return { context, data: await job(context) };
        } catch (error) {
          const failure = toHttpError(error, request);
          // Prefer an error such as "ledger unreadable" to another home's "not found", since the id may be in that
          // ledger.
          const saysMore = outcome?.failure.status === NOT_FOUND_STATUS && failure.status !== NOT_FOUND_STATUS;
          if (!outcome || saysMore) outcome = { context, failure };
        }
      }
      return outcome ?? throwPageNotFound();
    } catch (error) {
      return { context: errorPageContext(own, request), failure: toHttpError(error, request) };
    }
  }

  /** Runs a page's loader. If a time or zone in the URL is invalid, loads the page without it and records the error. */
  async function load<R extends Route>(route: R, request: ParsedRequest): Promise<PageLoadResult<PageData<R>>> {
    const id = matchRouteId(route, request.path);
    const loader = id === null ? throwPageNotFound : pages[route];
    const outcome = (await run(
      request,
      id ?? "",
      loader as (context: RequestContext) => PageData<R>,
    )) as PageLoadResult<PageData<R>>;
    const { field, message } = "failure" in outcome ? outcome.failure : { field: undefined, message: "" };
    if (!field) return outcome;
    const { [field]: _mistyped, ...query } = request.query;
    const again = await load(route, { ...request, query });
    const view = {
      ...again.context.view,
      mistakes: { ...again.context.view.mistakes, [field]: { typed: request.query[field] ?? "", message } },
    };
    return { ...again, context: { ...again.context, view } };
  }

  /** The response for an error: plain text for a browser's form submission, and JSON for any other client. */
  function refuse({ status, code, message }: HttpError, sent: Request): Response {
    const forPerson = sent.headers.get("sec-fetch-mode") === "navigate";
    return forPerson ? new Response(message, { status }) : Response.json({ error: { code, message } }, { status });
  }

  async function answer(sent: Request, outcome: Promise<PageLoadResult<Response>>): Promise<Response> {
    const settled = await outcome;
    const response = "data" in settled ? settled.data : refuse(settled.failure, sent);
    // Escape any remaining control characters in JSON. `JSON.stringify` escapes ESC, but not Unicode's text-direction
    // overrides, which `curl` would pass on to a terminal.
    const isJson =
      response.headers.get("content-type") === "application/json" && !response.headers.has("content-disposition");
    return isJson ? new Response(plain(await response.text()), response) : response;
  }

  function respond(sent: Request): Promise<Response> | null {
    const request = parseRequest(settings, new URL(sent.url), sent.headers);
    const method = sent.method === "HEAD" ? "GET" : sent.method;
    for (const [name, endpoint] of Object.entries(endpoints)) {
      const id = matchRouteId(name, `${method} ${request.path}`);
      // A request body can be read only once, so a POST is tried on one home only, not retried on the others.
      const homes = method === "GET" ? undefined : 1;
      if (id !== null)
        return answer(
          sent,
          run(request, id, (context) => endpoint(context, sent), homes),
        );
    }
    // Redirect `/` to `/collie` for a user who has Collie but no Hermit. A URL with a `home` parameter is a link into
    // the demo, so it is not redirected.
    if (settings.onlyCollie && request.path === "/" && !request.query.home)
      return Promise.resolve(
        new Response(null, { status: 307, headers: { location: withQuery(links.collie, request.query) } }),
      );
    // Leave pages to Next, except for a path that cannot be URL-decoded, on which Next would fail.
    if (method === "GET" && !request.path.startsWith("/api/") && tryDecodeUriComponent(request.path) !== null)
      return null;
    for (const [route, loader] of method === "GET" ? Object.entries(pages) : []) {
      const id = matchRouteId(jsonPathForPage(route), request.path);
      if (id !== null)
        return answer(
          sent,
          run(request, id, async (context) => Response.json(await loader(context))),
        );
    }
    return answer(sent, run(request, "", throwPageNotFound));
  }

  return {
    homeNames: settings.homes.map(({ name }) => name),
    parse: (url, headers) => parsePageRequest(settings, url, headers),
    load,
    respond,
    header: (context, request) => buildHeader(context, request, jsonPathForPage(request.path)),
  };
}
