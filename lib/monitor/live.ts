// Builds the response that each open browser tab requests once a second, to learn whether it should refresh.
import { createHash } from "node:crypto";
import { valueOr } from "@/lib/base/source";
import { homeFilesChangeStamp, lastWriteTime } from "@/lib/hermit/homes";
import type { ServiceScope } from "@/lib/hermit/scope";
import { readIncidentsByFault } from "@/lib/store/kept-incidents";
import { readMutes } from "@/lib/store/mutes";
import { readNewestObservationId } from "@/lib/store/observations";
import type { Monitor } from "./monitor";
import { getLeadingAnnouncement, noticeLabelWithoutEvidence } from "./notices/announcement-text";

interface ServiceVerdictSummary {
  home: string;
  adapter: string;
  verdict: string;
  /** The verdict's name in the user's language. */
  label: string;
}

/** A notice to show as a browser notification. It quotes nothing from the evidence. */
export interface BrowserNotice {
  /** An id that is the same in every tab, so that the browser shows the notice only once. */
  id: string;
  home: string;
  adapter: string | undefined;
  title: string;
  body: string;
}

export interface BrowserPollResponse {
  /** A hash that changes whenever this home's pages may need a refresh. */
  version: string;
  /** When one of the home's files was last written. */
  writtenAt: number;
  services: ServiceVerdictSummary[];
  changes: BrowserNotice[];
}

/**
 * Builds the response to a browser tab's poll. Its `version` also changes when another home's verdicts or attention
 * items do, because the header of every page shows counts of those.
 */
export function buildBrowserPollResponse(monitor: Monitor, shown: Omit<ServiceScope, "now">): BrowserPollResponse {
  const own = homeFilesChangeStamp(shown.home);
  const homes = monitor.refresh();
  const services = homes
    .flatMap((state) => state.services)
    .map(({ home, adapter, label }) => ({
      home: home.name,
      adapter,
      verdict: label,
      label: shown.t.word("verdict", label),
    }));
  const changes = monitor.announcements().map(({ home, news }): BrowserNotice => {
    const { t } = shown;
    const { id, adapter } = getLeadingAnnouncement(news)?.topic.told.item ?? {};
    const [title, body] =
      news.kind === "unmuted"
        ? [home.name, t("notice.unmuted", { count: news.open.length })]
        : [`${home.name}/${adapter} · ${noticeLabelWithoutEvidence(news, t)}`, t(`notice.state.${news.kind}`)];
    return { id: `${home.name} ${id} ${news.kind} ${news.at}`, home: home.name, adapter, title, body };
  });
  const items = homes.flatMap((state) => state.items).map(({ id, revision, dismissed }) => [id, revision, dismissed]);
  const observed = valueOr(readNewestObservationId(shown.home, shown.adapter), 0);
  const kept = [...readIncidentsByFault(shown.home).values()].map(({ incidentId }) => incidentId);
  const [mute] = readMutes([shown.home], Date.now());
  const parts = [own, observed, items, kept, mute?.until, ...services.map(({ verdict }) => verdict)];
  const version = createHash("sha256").update(parts.join(" ")).digest("base64url");
  return { version, writtenAt: lastWriteTime(own), services, changes };
}
