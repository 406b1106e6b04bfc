// Only the owner gets in: the user who runs the console, root, and whoever has the token.
import { createHmac, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { DAY, SECOND } from "@/lib/base/durations";
import { sha256 } from "@/lib/base/hash";
import { createTranslator, localeOf } from "@/lib/i18n/translator";
import { refusalPage } from "../incidents/document";
import { findPeerUser } from "./peer-user";
import { currentToken } from "./token";

const COOKIE_LIFETIME = 30 * DAY;

export const isOwner = (uid: number | null): boolean => uid === 0 || uid === process.getuid?.();

/** Hashing gives both sides one length, which a comparison in constant time needs. */
const isSameSecret = (given: string, secret: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(secret)));

/**
 * A browser sends a cookie to every port of a host. So the name holds the port, and consoles do not overwrite each
 * other's. And the value is not the token: it works only for the user who signed in, so it is of no use to another user
 * whose server on this machine is sent it.
 */
function sessionCookie({ headers }: IncomingMessage, uid: number | null): string {
  const port = headers.host?.split(":")[1] ?? "80";
  return `hermit-console-${port}=${createHmac("sha256", currentToken()).update(`session ${uid}`).digest("hex")}`;
}

export async function isAdmitted(incoming: IncomingMessage): Promise<boolean> {
  const { authorization = "", cookie } = incoming.headers;
  const bearer = /^(?:bearer|token) +(\S+)$/i.exec(authorization)?.[1];
  if (bearer && isSameSecret(bearer, currentToken())) return true;
  const uid = await findPeerUser(incoming.socket);
  if (isOwner(uid)) return true;
  if (!cookie) return false;
  const expected = sessionCookie(incoming, uid);
  return cookie.split(";").some((given) => isSameSecret(given.trim(), expected));
}

/**
 * For an address with `?token=`: a redirect to the same address without it, which sets the cookie if the token is
 * right. Null for any other request.
 */
export async function signIn(incoming: IncomingMessage): Promise<Response | null> {
  const url = new URL(`http://${incoming.headers.host}${incoming.url}`);
  const given = url.searchParams.get("token");
  if (given === null || incoming.method === "POST" || url.pathname.startsWith("/share/")) return null;
  url.searchParams.delete("token");
  // A path that begins with two slashes would lead to another host.
  const headers = new Headers({ location: url.pathname.replace(/^\/+/, "/") + url.search });
  if (isSameSecret(given.trim(), currentToken())) {
    const cookie = sessionCookie(incoming, await findPeerUser(incoming.socket));
    headers.set("set-cookie", `${cookie}; Path=/; Max-Age=${COOKIE_LIFETIME / SECOND}; SameSite=Lax; HttpOnly`);
  } else if (!(await isAdmitted(incoming))) return refusal(incoming, "access.wrongToken");
  return new Response(null, { status: 303, headers });
}

/** Says how to get the token, and nothing about this console: on a page to a person, and in JSON to a program. */
export function refusal(
  { headers, url = "" }: IncomingMessage,
  why: "access.needsToken" | "access.wrongToken" = headers.authorization ? "access.wrongToken" : "access.needsToken",
): Response {
  const t = createTranslator(localeOf(/[?&]lang=(\w+)/.exec(url)?.[1] ?? headers["accept-language"]), "UTC");
  const forPerson = headers.accept?.includes("text/html");
  const how = t(forPerson ? "access.inBrowser" : "access.inScript", { origin: `http://${headers.host}` });
  const message = t.sentences(t(why), t("access.getToken"), how);
  const response = forPerson
    ? refusalPage(t, 401, t("access.title"), message)
    : Response.json({ error: { code: why, message } }, { status: 401 });
  response.headers.set("www-authenticate", 'Bearer realm="hermit-console"');
  return response;
}
