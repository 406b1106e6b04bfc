import type { ReactNode } from "react";
import { Badge } from "@/components/kit/badge";
import { Collapsible } from "@/components/kit/fold";
import { Link, TimeLink } from "@/components/kit/link";
import { Notice } from "@/components/kit/notice";
import type { Query, View } from "@/components/view";
import type { SecretExposure } from "@/lib/base/exposures";
import { api, links, withQuery } from "@/lib/base/links";
import { describeExposureAudience, linkToExposure, maySecretShowOnProgressCard } from "@/lib/queries/audit/describe";
import type { ListedSecret } from "@/lib/queries/audit/secrets";

function SecretExposureLine({
  view,
  exposure,
  quiet,
}: {
  view: View;
  exposure: SecretExposure;
  quiet: boolean;
}): ReactNode {
  const { t } = view;
  const { text, tone } = describeExposureAudience(exposure, t);
  return (
    <p className="flex flex-wrap items-center gap-x-2.5 gap-y-0.5 text-sm">
      <Badge tone={quiet ? "neutral" : tone}>{text}</Badge>
      <Link view={view} to={linkToExposure(exposure)} primary>
        {view.chatName?.(exposure.chat) ?? t("exchange.task")}
      </Link>
      <TimeLink view={view} at={exposure.at} />
      {maySecretShowOnProgressCard(exposure) && <span className="text-xs text-muted">{t("audit.onCard")}</span>}
    </p>
  );
}

export function SecretRow({ view, secret, query }: { view: View; secret: ListedSecret; query: Query }): ReactNode {
  const { t, now } = view;
  const { id, name, source, state, rotatedAt, count, exposures } = secret;
  const [gravest, ...others] = exposures;
  const isRotated = state === "rotated";
  const action = withQuery(api.rotations, { show: query.show, from: query.from, to: query.to });
  return (
    <li
      data-row
      data-secret={state}
      className="grid items-start gap-x-6 gap-y-1 px-4 py-2 md:grid-cols-[minmax(0,2fr)_minmax(0,4fr)_9rem]"
    >
      <div className="min-w-0">
        <h3 className={`text-sm font-medium wrap-anywhere ${name ? "font-mono" : ""} ${isRotated ? "text-muted" : ""}`}>
          {name ?? t("audit.unnamed")}
        </h3>
        {source && (
          <p title={source} className="truncate text-xs text-muted">
            {t("audit.source")} <code>{source}</code>
          </p>
        )}
      </div>
      <div className="min-w-0 space-y-0.5">
        <SecretExposureLine view={view} exposure={gravest} quiet={isRotated} />
        {rotatedAt !== null && (
          <p className={`text-xs ${isRotated ? "text-good" : "text-warn"}`}>
            {t(isRotated ? "audit.rotatedAt" : "audit.seenAgain", { time: t.moment(rotatedAt, now) })}
          </p>
        )}
        {others.length > 0 && (
          <Collapsible
            title={t("audit.otherTimes", { count: count - 1, shown: count > exposures.length ? others.length : 0 })}
          >
            <div className="space-y-1">
              {others.map((exposure, n) => (
                <SecretExposureLine key={n} view={view} exposure={exposure} quiet={isRotated} />
              ))}
            </div>
          </Collapsible>
        )}
      </div>
      <form method="post" action={view.href(action)} className="md:justify-self-end">
        <input type="hidden" name="id" value={id} />
        {isRotated && <input type="hidden" name="undo" value="1" />}
        <button type="submit" className="button h-7 px-2 text-xs">
          {t(isRotated ? "audit.unmark" : "audit.mark")}
        </button>
      </form>
    </li>
  );
}

/** Warns on a task's page that the task exposed secrets. `exposures` must be sorted with the most serious first. */
export function TaskSecretExposures({ view, exposures }: { view: View; exposures: SecretExposure[] }): ReactNode {
  const { t } = view;
  const [gravest] = exposures;
  if (!gravest) return null;
  const { text, tone } = describeExposureAudience(gravest, t);
  return (
    <Notice tone={tone}>
      {t("audit.inTask", { count: exposures.length, name: gravest.name ?? t("audit.unnamed"), reach: text })}{" "}
      <Link view={view} to={links.secrets}>
        {t("audit.inTask.link")}
      </Link>
    </Notice>
  );
}
