// Visits the console as a thorough user would. A page that is added later is visited with no change here.

import { withQuery } from "@/lib/base/links";
import { jsonPathForPage } from "@/server/backend";
import { matchRouteId } from "@/server/request";
import { endpoints, pages } from "@/server/routes";

/** Collie's folders and the console's own incidents are not in a home. */
const OF_A_HOME = (route) => !/^\/(collie|share)/.test(route);
export const PAGES = Object.keys(pages).filter(OF_A_HOME);
export const ENDPOINTS = Object.keys(endpoints);

export async function get(origin, address) {
  const response = await fetch(origin + address);
  return { address, status: response.status, body: await response.text() };
}

/** Addresses of one shape show the same kind of thing. */
const shapeOf = ({ pathname, searchParams }) =>
  `${pathname.replace(/[a-z]+_[\w:%]+/, ":id")} ${searchParams.has("log")}`;

/** Every page of one home, the first `each` addresses that they link to for each route, and all their JSON endpoints. */
export async function crawl(origin, query = {}, each = 2, more = []) {
  const waiting = [...PAGES.filter((route) => !route.includes(":id")), ...more];
  const seen = new Set(waiting);
  const followed = new Map(waiting.map((address) => [shapeOf(new URL(address, origin)), 1]));
  const answers = [];
  for (const address of waiting) {
    const [path, search = ""] = withQuery(address, query).split("?");
    const answer = await get(origin, `${path}?${search}`);
    answers.push(answer);
    if (PAGES.some((route) => matchRouteId(route, path) !== null))
      answers.push(await get(origin, `${jsonPathForPage(path)}?${search}`));
    for (const [, escaped] of answer.body.matchAll(/<a [^>]*href="(\/[^"#]*)/g)) {
      const link = new URL(escaped.replaceAll("&amp;", "&"), origin);
      const shape = shapeOf(link);
      const otherHome = query.home && link.searchParams.get("home") !== query.home;
      if (otherHome || seen.has(link.pathname + link.search) || (followed.get(shape) ?? 0) >= each) continue;
      followed.set(shape, (followed.get(shape) ?? 0) + 1);
      seen.add(link.pathname + link.search);
      waiting.push(link.pathname + link.search);
    }
  }
  return answers;
}

/** The addresses that answered with a fault of the console's own, or with a stack trace. */
export const faultsIn = (answers) =>
  answers
    .filter(({ status, body }) => status >= 500 || /\.[jt]sx?:\d+:\d+|"code":"error\.fault"/.test(body))
    .map(({ address, status, body }) => `${status} ${address} ${body.slice(0, 200)}`);
