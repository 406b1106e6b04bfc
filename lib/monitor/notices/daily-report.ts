import { groupBy } from "@/lib/base/collections";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { isHomeGone } from "@/lib/hermit/homes";
import { chooseAdapter } from "@/lib/hermit/scope";
import { parseTypedTime } from "@/lib/i18n/typed-time";
import { redactOutgoingValue } from "@/lib/queries/redacted";
import { isIndexBuilding } from "@/lib/queries/report/calls";
import { formatReportAsLines, reportToJson } from "@/lib/queries/report/format-report";
import { readReport } from "@/lib/queries/report/report";
import { enqueueNotice, wasNoticeQueued } from "@/lib/store/outbox";
import type { HomeState } from "../home";
import type { NoticePolicyInput } from "../policy/state";
import { createNoticeContext, formatOpenProblemLines } from "./announcement-text";
import type { NoticeWordingOptions } from "./notice";

/**
 * Queues the daily report about yesterday, once the local time has passed `time`, such as "09:00". It is queued only
 * once a day. If the console starts later than `time`, the report is queued at startup.
 */
export async function queueDailyReport(
  webhook: string,
  state: HomeState,
  { now, problems }: NoticePolicyInput,
  time: string,
  { t, quote }: NoticeWordingOptions,
): Promise<void> {
  const { home } = state;
  const id = `report-${t.date(now)}-${sha256(resolveSymlinksIfPossible(home.path)).slice(0, 8)}`;
  if (t.time(now) < time || wasNoticeQueued(webhook, id) || isHomeGone(home) || isIndexBuilding(home)) return;
  const to = parseTypedTime(t.date(now), t.zone, now) - 1;
  const read = readReport({ home, adapter: chooseAdapter(home, undefined), now, t }, { to, quote });
  // List the unresolved problems in the report. When there is a daily report, problems of severity `risk` get no notice
  // of their own, so this is where the user learns of them.
  const { items } = createNoticeContext(state, { t, now, quote });
  const open = problems
    .filter(({ dismissed }) => !dismissed)
    .flatMap(({ id, topic }) => {
      const item = items.find((one) => one.id === id);
      return item && !item.under ? { ...item, topic } : [];
    });
  const listed = formatOpenProblemLines([...groupBy(open, ({ topic }) => topic).values()], t);
  // Put the problems before the statistics, since a phone previews only the first lines and chats truncate long texts.
  const [title, ...figures] = formatReportAsLines(read, t);
  const lines = [title, t("notice.stillOpen", { count: listed.length }), ...listed, "", ...figures];
  const notice = {
    home: home.name,
    report: reportToJson(read),
    text: `hermit-console: ${lines.join("\n")}`,
  };
  const masked = await redactOutgoingValue(
    notice,
    [home],
    open.flatMap(({ evidence }) => evidence.map(({ href }) => href)),
  );
  enqueueNotice(webhook, { id, ...{ event: "report", at: new Date(now).toISOString(), ...masked } });
}
