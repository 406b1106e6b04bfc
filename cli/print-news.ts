import type { Observation } from "@/lib/base/observations";
import { isFault } from "@/lib/diagnosis/verdict";
import type { Home } from "@/lib/hermit/homes";
import type { Translator } from "@/lib/i18n/translator";
import { getLeadingAnnouncement, isFaultAnnouncement, type NoticeText } from "@/lib/monitor/notices/announcement-text";
import type { Announcement } from "@/lib/monitor/policy/state";
import type { RecordedObservations } from "@/lib/monitor/recorder";
import { print, type StyledText } from "./terminal";

function formatVerdictLine(t: Translator, code: string, { reading }: RecordedObservations): StyledText[] {
  const name: StyledText = [isFault(code) ? "red" : "green", t.word("verdict", code)];
  return code === reading.label ? [name, `  ${reading.summary}`] : [name];
}

function describeObservation(t: Translator, { subject, value, pid, since, at }: Observation): string {
  const named = { pid: pid === null ? "none" : String(pid), value };
  if (subject !== "process") return t(subject === "status" ? "watch.seen.status" : "watch.seen.socket", named);
  if (value !== "dead" || pid === null) return t("watch.seen.process", named);
  return since === null
    ? t("watch.seen.endedUnwatched", named)
    : t("watch.seen.ended", { ...named, from: t.moment(since, at), to: t.time(at) });
}

/**
 * Prints a line for each change that the monitor observed in a service. After the monitor's first check, it also prints
 * the service's verdict, even if the verdict has not changed.
 */
export function printObservedChanges(
  t: Translator,
  service: { home: Home; adapter: string },
  news: RecordedObservations,
): void {
  const line = (at: number, ...pieces: StyledText[]): void =>
    print(["dim", t.dateTime(at)], `  ${service.home.name}/${service.adapter}  `, ...pieces);
  for (const observation of news.fresh) {
    const { subject, value, at } = observation;
    line(at, ...(subject === "verdict" ? formatVerdictLine(t, value, news) : [describeObservation(t, observation)]));
  }
  if (news.first && !news.fresh.some(({ subject }) => subject === "verdict")) {
    line(Date.now(), ...formatVerdictLine(t, news.reading.label, news));
  }
}

/** Prints one of the monitor's notifications. The text is the same as a webhook receives, but is not redacted. */
export function printMonitorNotification(t: Translator, news: Announcement, { headline, lines }: NoticeText): void {
  const lead = getLeadingAnnouncement(news);
  print(["dim", t.dateTime(news.at)], "  ", [
    lead && isFaultAnnouncement(lead) ? "red" : "green",
    t("watch.notice", { headline }),
  ]);
  for (const line of lines) print(`    ${line}`);
}
