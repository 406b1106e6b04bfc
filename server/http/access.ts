// Authenticates requests. It admits the OS user who runs the console, root, and any client with the access token.
import { createHmac, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { DAY, SECOND } from "@/lib/base/durations";
import { sha256 } from "@/lib/base/hash";
import { createTranslator, toLocale } from "@/lib/i18n/translator";
import { errorPageResponse } from "../incidents/document";
import { findPeerUser } from "./peer-user";
import { currentToken } from "./token";

const COOKIE_LIFETIME = 30 * DAY;

export const isRootOrProcessUser = (uid: number | null): boolean => uid === 0 || uid === process.getuid?.();

/** Compares secrets in constant time. Both are hashed first, because `timingSafeEqual` needs equal lengths. */
const isSameSecret = (given: string, secret: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(secret)));

/**
 * Builds the session cookie. Browsers send a cookie to every port of a host, which has two consequences. The cookie's
 * name includes the port, so that two consoles do not overwrite each other's cookie. Its value is an HMAC of the
 * client's uid, not the access token, so it is useless to another local user whose server receives it.
 */
function sessionCookie({ headers }: IncomingMessage, uid: number | null): string {
  const port = headers.host?.split(":")[1] ?? "80";
  return `hermit-console-${port}=${createHmac("sha256", currentToken()).update(`session ${uid}`).digest("hex")}`;
}

export async function isAuthorizedRequest(incoming: IncomingMessage): Promise<boolean> {
  const { authorization = "", cookie } = incoming.headers;
  const bearer = /^(?:bearer|token) +(\S+)$/i.exec(authorization)?.[1];
  if (bearer && isSameSecret(bearer, currentToken())) return true;
  const uid = await findPeerUser(incoming.socket);
  if (isRootOrProcessUser(uid)) return true;
  if (!cookie) return false;
  const expected = sessionCookie(incoming, uid);
  return cookie.split(";").some((given) => isSameSecret(given.trim(), expected));
}

/**
 * Handles a sign-in URL, which has `?token=`. Redirects to the same URL without the token, and sets the session cookie
 * if the token is correct. Returns null for any other request.
 */
export async function signIn(incoming: IncomingMessage): Promise<Response | null> {
  const url = new URL(`http://${incoming.headers.host}${incoming.url}`);
  const given = url.searchParams.get("token");
  if (given === null || incoming.method === "POST" || url.pathname.startsWith("/share/")) return null;
  url.searchParams.delete("token");
  // Collapse leading slashes, because a browser would read a redirect to `//name` as a redirect to another host.
  const headers = new Headers({ location: url.pathname.replace(/^\/+/, "/") + url.search });
  if (isSameSecret(given.trim(), currentToken())) {
    const cookie = sessionCookie(incoming, await findPeerUser(incoming.socket));
    headers.set("set-cookie", `${cookie}; Path=/; Max-Age=${COOKIE_LIFETIME / SECOND}; SameSite=Lax; HttpOnly`);
  } else if (!(await isAuthorizedRequest(incoming))) return accessDeniedResponse(incoming, "access.wrongToken");
  return new Response(null, { status: 303, headers });
}

/** The 401 response, as HTML for a browser or else as JSON. It says how to get the token, and reveals nothing else. */
export function accessDeniedResponse(
  { headers, url = "" }: IncomingMessage,
  why: "access.needsToken" | "access.wrongToken" = headers.authorization ? "access.wrongToken" : "access.needsToken",
): Response {
  const t = createTranslator(toLocale(/[?&]lang=(\w+)/.exec(url)?.[1] ?? headers["accept-language"]), "UTC");
  const forPerson = headers.accept?.includes("text/html");
  const how = t(forPerson ? "access.inBrowser" : "access.inScript", { origin: `http://${headers.host}` });
  const message = t.sentences(t(why), t("access.getToken"), how);
  const response = forPerson
    ? errorPageResponse(t, 401, t("access.title"), message)
    : Response.json({ error: { code: why, message } }, { status: 401 });
  response.headers.set("www-authenticate", 'Bearer realm="hermit-console"');
  return response;
}
