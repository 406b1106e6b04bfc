import { MINUTE } from "@/lib/base/durations";
import type { Translator } from "@/lib/i18n/translator";
import { parseErrorFromBody } from "./notices/answer";
import { describeRequestError, sendHttpRequest } from "./notices/request";

async function ping(url: URL, t: Translator): Promise<string | null> {
  try {
    const { ok, status, body } = await sendHttpRequest(url);
    if (!ok) return t("watch.refused", { status });
    // The Healthchecks service responds to an unknown check URL with HTTP 200 and this body.
    return body === "OK (not found)" ? t("watch.noSuchCheck") : (parseErrorFromBody(body, url)?.reason ?? null);
  } catch (error) {
    return describeRequestError(error, t);
  }
}

/**
 * Returns a function to call after each successful tick of the monitor. That function pings `url` at most once a
 * minute, and never rejects.
 */
export function createHeartbeat(url: URL, t: Translator, report: (trouble: string) => void): () => Promise<void> {
  let last = -Infinity;
  let failing = false;
  return async () => {
    if (performance.now() - last < MINUTE) return;
    last = performance.now();
    const cause = await ping(url, t);
    if (cause !== null && !failing) report(t("watch.heartbeatFailed", { host: url.host, cause }));
    failing = cause !== null;
  };
}
