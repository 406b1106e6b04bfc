// Keeps other web sites from reaching the console through the owner's browser.
import type { IncomingMessage } from "node:http";

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d{1,5})?$/i;

/**
 * Why a request is turned away, or null. Any port is allowed in Host, since an SSH tunnel may change it.
 * Only a loopback name is allowed, since an attacker's DNS can point any other at 127.0.0.1.
 */
export function reasonToRefuse({ method, headers, url }: IncomingMessage): string | null {
  if (!LOOPBACK_HOST.test(headers.host ?? "") || !url?.startsWith("/")) {
    return "This console answers only at 127.0.0.1 and localhost.";
  }
  const foreignSite = !["same-origin", "none", undefined].includes(headers["sec-fetch-site"]);
  const foreignOrigin = headers.origin !== undefined && headers.origin !== `http://${headers.host}`;
  // Another site may link to a page. It may not load one, or send a form.
  const followsLink = (method === "GET" || method === "HEAD") && headers["sec-fetch-dest"] === "document";
  return (foreignSite || foreignOrigin) && !followsLink ? "This console refuses requests from other sites." : null;
}

/** Styles are inline because charts and timelines are placed by `style` attributes. Hot reload needs `eval`. */
export const pageContentSecurityPolicy = (nonce: string, dev = false): string =>
  [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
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
