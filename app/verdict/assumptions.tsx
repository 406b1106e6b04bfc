import type { ReactNode } from "react";
import { Link } from "@/components/kit/link";
import type { Query } from "@/lib/console/context";
import { withQuery } from "@/lib/values/links";
import type { View } from "@/lib/values/view";

/** `+08:00` */
function offsetName(minutes: number): string {
  const clock = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return `${minutes < 0 ? "-" : "+"}${clock}`;
}

/** The zone database names whole-hour offsets with the sign reversed. */
const zoneAt = (minutes: number): string =>
  minutes === 0 ? "UTC" : `Etc/GMT${minutes > 0 ? "-" : "+"}${Math.abs(minutes) / 60}`;

/** What the reader should know before trusting the verdict: what was stated rather than seen, and whose clock is shown. */
export function Assumptions({
  view,
  query,
  otherOffset,
}: {
  view: View;
  query: Query;
  otherOffset: number | null;
}): ReactNode {
  const { t, now } = view;
  const stated = query.process || query.now;
  if (!stated && otherOffset === null) return null;
  return (
    <p className="flex flex-wrap gap-x-6 gap-y-1 text-xs text-muted">
      {stated && (
        <span>
          {t.sentences(
            query.process && t("assumed.process", { state: query.process.toLowerCase() }),
            query.now && t("assumed.now", { time: t.dateTime(now) }),
          )}{" "}
          <a href={withQuery("/", { ...query, process: null, now: null })} className="link">
            {t("assumed.undo")}
          </a>
        </span>
      )}
      {otherOffset !== null && (
        <span>
          {t("assumed.zone", { zone: t.zone, offset: offsetName(otherOffset) })}{" "}
          {otherOffset % 60 === 0 && (
            <Link view={view} to={withQuery("/", { tz: zoneAt(otherOffset) })}>
              {t("assumed.useZone")}
            </Link>
          )}
        </span>
      )}
    </p>
  );
}
