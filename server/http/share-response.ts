import type { IncomingMessage } from "node:http";
import { causeOf } from "@/lib/base/text";
import { createTranslator, localeOf } from "@/lib/i18n/translator";
import { TOKEN } from "@/lib/incidents/links";
import { sharedPage } from "../incidents/document";

/** Matched against the request as it was sent, with nothing decoded. A chat program may add a query. */
const LINK = new RegExp(`^/share/(${TOKEN})(?:\\?.*)?$`);

export function shareResponse({ url, headers }: IncomingMessage, report: (fault: string) => void): Response {
  try {
    const locale = localeOf(/[?&]lang=(\w+)/.exec(url ?? "")?.[1] ?? headers["accept-language"]);
    return sharedPage(LINK.exec(url ?? "")?.[1] ?? "", createTranslator(locale, "UTC"));
  } catch (error) {
    // The cause may name a path on this machine, so only the owner is told it.
    report(`/share: ${causeOf(error)}`);
    return new Response(null, { status: 500 });
  }
}
