import { headers } from "next/headers";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { ErrorPage } from "@/components/shell/error-page";
import { NotFound } from "@/components/shell/not-found";
import { ConsolePageLayout } from "@/components/shell/shell";
import type { Query, View } from "@/components/view";
import type { Backend } from "@/server/backend";
import { BACKEND_GLOBAL_KEY, REQUEST_URL_HEADER } from "@/server/bridge";
import type { ParsedRequest } from "@/server/request";
import type { PageData, Route } from "@/server/routes";

export const getBackend = (): Backend => Reflect.get(globalThis, BACKEND_GLOBAL_KEY);

export const currentRequest = cache(async (): Promise<ParsedRequest> => {
  const sent = await headers();
  return getBackend().parse(new URL(`http://console${sent.get(REQUEST_URL_HEADER)}`), sent);
});

export interface PageProps<R extends Route> {
  data: PageData<R>;
  view: View;
  query: Query;
}

/**
 * Creates a Next page that runs the route's loader and renders `Content`, or the load error, inside the console's
 * layout.
 */
export function definePage<R extends Route>(
  route: R,
  Content: (props: PageProps<R>) => ReactNode,
): () => Promise<ReactNode> {
  return async function Page() {
    const request = await currentRequest();
    const outcome = await getBackend().load(route, request);
    const { view, query } = outcome.context;
    if ("failure" in outcome && outcome.failure.status === 404) {
      // When Next's router fetches the page (a client-side navigation), render `NotFound` instead of calling
      // `notFound()`. That call would make the router show the 404 page that it cached during the initial page load,
      // whose text is about a different URL.
      const isForRouter = (await headers()).get("sec-fetch-dest") === "empty";
      return isForRouter ? <NotFound request={request} homeNames={getBackend().homeNames} /> : notFound();
    }
    return (
      <ConsolePageLayout view={view} header={getBackend().header(outcome.context, request)}>
        {"failure" in outcome ? (
          <ErrorPage view={view} failure={outcome.failure} path={request.path} />
        ) : (
          <Content data={outcome.data} view={view} query={query} />
        )}
      </ConsolePageLayout>
    );
  };
}
