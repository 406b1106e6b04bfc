import type { ReactNode } from "react";
import { Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import { links, withQuery } from "@/lib/base/links";
import type { Overview } from "@/lib/queries/overview";

/** Formats a UTC offset in minutes as, for example, `+08:00`. */
function formatUtcOffset(minutes: number): string {
  const clock = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return `${minutes < 0 ? "-" : "+"}${clock}`;
}

/** Tells the user when the page shows times in a different time zone from that of Hermit's machine. */
export function TimeZoneMismatchHint({ view, hermitZone }: { view: View } & Pick<Overview, "hermitZone">): ReactNode {
  if (!hermitZone) return null;
  const { t } = view;
  return (
    <p className="px-1 text-xs text-muted">
      {t("assumed.zone", { zone: t.zone, offset: formatUtcOffset(hermitZone.offset) })}{" "}
      {hermitZone.example && (
        <Link view={view} to={withQuery(links.verdict, { tz: hermitZone.example })}>
          {t("assumed.useZone", { zone: hermitZone.example })}
        </Link>
      )}
    </p>
  );
}
