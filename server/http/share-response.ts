import type { IncomingMessage } from "node:http";
import { errorMessage } from "@/lib/base/text";
import { createTranslator, toLocale } from "@/lib/i18n/translator";
import { SHARE_TOKEN_PATTERN } from "@/lib/incidents/links";
import { shareLinkPageResponse } from "../incidents/document";

/** Matches a share link's raw, undecoded URL. A query string is allowed, since chat apps may append one. */
const SHARE_PATH_PATTERN = new RegExp(`^/share/(${SHARE_TOKEN_PATTERN})(?:\\?.*)?$`);

export function shareResponse({ url, headers }: IncomingMessage, report: (fault: string) => void): Response {
  try {
    const locale = toLocale(/[?&]lang=(\w+)/.exec(url ?? "")?.[1] ?? headers["accept-language"]);
    return shareLinkPageResponse(SHARE_PATH_PATTERN.exec(url ?? "")?.[1] ?? "", createTranslator(locale, "UTC"));
  } catch (error) {
    // The error may contain a local path, so it is reported in the owner's terminal and not sent to the client.
    report(`/share: ${errorMessage(error)}`);
    return new Response(null, { status: 500 });
  }
}
