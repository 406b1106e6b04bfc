import { realPath } from "@/lib/base/files";
import { sha256 } from "@/lib/base/hash";
import { type Home, isGone } from "@/lib/hermit/homes";
import { chooseAdapter } from "@/lib/hermit/scope";
import { parseTypedTime } from "@/lib/i18n/typed-time";
import { redacted } from "@/lib/queries/redacted";
import { indexIsBuilding } from "@/lib/queries/report/calls";
import { readReport } from "@/lib/queries/report/report";
import { reportJson, reportLines } from "@/lib/queries/report/wording";
import { enqueue, wasQueued } from "@/lib/store/outbox";
import type { NoticeWriter } from "./item-notice";

/** Queues the report of yesterday, once, when today's clock has passed `time`. A console that starts later catches up. */
export async function queueDailyReport(
  webhook: string,
  home: Home,
  time: string,
  { t, quote }: NoticeWriter,
): Promise<void> {
  const now = Date.now();
  const id = `report-${t.date(now)}-${sha256(realPath(home.path)).slice(0, 8)}`;
  if (t.time(now) < time || wasQueued(webhook, id) || isGone(home) || indexIsBuilding(home)) return;
  const to = parseTypedTime(t.date(now), t.zone, now) - 1;
  const read = readReport({ home, adapter: chooseAdapter(home, undefined), now, t }, { to, quote });
  const notice = {
    home: home.name,
    report: reportJson(read),
    text: `hermit-console: ${reportLines(read, t).join("\n")}`,
  };
  const masked = await redacted(notice, [home]);
  enqueue(webhook, { id, ...{ event: "report", at: new Date(now).toISOString(), ...masked } });
}
