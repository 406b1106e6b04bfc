// Renders an incident as self-contained HTML, with inline styles and no scripts, for share links, previews and files.
import fs from "node:fs";
import path from "node:path";
import { LRUCache } from "lru-cache";
import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { SharedIncident } from "@/components/incidents/shared";
import { ErrorCard } from "@/components/shell/error-page";
import { packageRoot } from "@/lib/base/package-root";
import type { Locale, Translator } from "@/lib/i18n/translator";
import type { Incident } from "@/lib/incidents/format/incident";
import { translateIncident } from "@/lib/incidents/in-language";
import { getActiveShareLink } from "@/lib/incidents/links";
import { readIncidentVersion } from "@/lib/incidents/store";
import { getTeammateCopy } from "@/lib/incidents/teammate-copy";

const CONTENT_SECURITY_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

function renderHtmlDocument(locale: Locale, body: ReactNode): string {
  const styles = fs.readFileSync(path.join(packageRoot, "dist", "styles.css"), "utf8");
  return `<!doctype html>${renderToStaticMarkup(
    <html lang={locale}>
      {/* biome-ignore lint/style/noHeadElement: Next does not render this document */}
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="content-security-policy" content={CONTENT_SECURITY_POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        {/* Without an icon of its own, a page makes the browser ask for one. */}
        <link rel="icon" href="data:," />
        <style>{styles}</style>
      </head>
      <body>{body}</body>
    </html>,
  )}`;
}

/**
 * Renders an incident as HTML. Pass `served` if the console will serve the page over HTTP. That adds a link to the
 * other language, which would not work in a saved file.
 */
export const toHtml = (incident: Incident, locale: Locale = incident.locale, served = false): string =>
  renderHtmlDocument(locale, <SharedIncident incident={translateIncident(incident, locale)} served={served} />);

const MAX_CACHED_CHARACTERS = 10_000_000;
const renderedHtmlCache = new LRUCache<string, { version: string; html: string }>({
  maxSize: MAX_CACHED_CHARACTERS,
  sizeCalculation: ({ html }) => html.length,
});

/** The HTML of a stored incident as it is shared with teammates. It is cached until the incident changes. */
export function sharedIncidentHtml(id: string, locale: Locale): string {
  const version = readIncidentVersion(id);
  const kept = renderedHtmlCache.get(`${id} ${locale}`);
  if (kept?.version === version) return kept.html;
  const html = toHtml(getTeammateCopy(id), locale, true);
  renderedHtmlCache.set(`${id} ${locale}`, { version, html });
  return html;
}

export function documentResponse(html: string, status = 200, framedBy = "'none'"): Response {
  const headers = {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": `${CONTENT_SECURITY_POLICY}; frame-ancestors ${framedBy}`,
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex, nofollow",
  };
  return new Response(html, { status, headers });
}

export function errorPageResponse(
  t: Translator,
  status: number,
  title: string,
  message: string,
  back?: string,
): Response {
  const body = (
    <main className="px-4">
      <ErrorCard title={title} message={message}>
        {back && (
          <a className="button button-primary" href={back}>
            {t("incidents.back")}
          </a>
        )}
      </ErrorCard>
    </main>
  );
  return documentResponse(renderHtmlDocument(t.locale, body), status);
}

/** Builds the response for `/share/TOKEN`. Unknown, expired and revoked links all get the same 404 page. */
export function shareLinkPageResponse(token: string, t: Translator): Response {
  const link = getActiveShareLink(token, Date.now());
  if (link) return documentResponse(sharedIncidentHtml(link.incidentId, t.locale));
  return errorPageResponse(t, 404, t("incidents.closed"), t("incidents.closed.why"));
}
