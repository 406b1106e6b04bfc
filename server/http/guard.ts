// Keeps other web sites from reaching the console through the owner's browser.
import type { IncomingMessage } from "node:http";

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d{1,5})?$/i;

/**
 * Returns the reason to refuse a request, or null to allow it. The Host header must be a loopback name, since an
 * attacker's DNS can point any other name at 127.0.0.1. Any port is allowed, since an SSH tunnel may change it.
 */
export function reasonToRefuse({ method, headers, url }: IncomingMessage): string | null {
  if (!LOOPBACK_HOST.test(headers.host ?? "") || !url?.startsWith("/")) {
    return "This console answers only at 127.0.0.1 and localhost.";
  }
  const foreignSite = !["same-origin", "none", undefined].includes(headers["sec-fetch-site"]);
  const foreignOrigin = headers.origin !== undefined && headers.origin !== `http://${headers.host}`;
  // Allow a cross-site request only if it is the user following a link. Refuse fetches, embeds and form posts.
  const followsLink = (method === "GET" || method === "HEAD") && headers["sec-fetch-dest"] === "document";
  return (foreignSite || foreignOrigin) && !followsLink ? "This console refuses requests from other sites." : null;
}

/**
 * Builds the Content-Security-Policy for pages. It allows inline styles, which position the charts and timelines, and
 * `data:` images, which are the icons. In development it also allows `eval`, which hot reload needs.
 */
export const pageContentSecurityPolicy = (nonce: string, dev = false): string =>
  [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "base-uri 'none'",
  ].join("; ");

/** Security headers that are set on every response by default. An endpoint may override any of them. */
export const DEFAULT_SECURITY_HEADERS = {
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
};
