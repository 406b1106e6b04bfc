import type { ReactNode } from "react";
import { DoubleSubmitGuard } from "@/components/incidents/once";
import { CopyButton } from "@/components/kit/copy-button";
import { Panel } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { links } from "@/lib/base/links";
import type { PageProps } from "../../../define-page";
import { incidentEndpointUrl } from "../endpoint";
import { ShareLinkAudienceFields, ShareReachabilityNotice } from "./audience";

const LINK_EXPIRY_DAY_CHOICES = [1, 7, 30, 90];

export function ShareLinksPanel(props: PageProps<"/incidents/:id/share">): ReactNode {
  const { t } = props.view;
  const { listener, row, limits } = props.data;
  const hasOpenLink = props.data.links.some(({ state }) => state === "open");
  const sameRow = row && <input type="hidden" name="row" value={row.anchor} />;
  return (
    <Panel title={t("incidents.link")}>
      <form method="post" action={incidentEndpointUrl(props, "links")} className="space-y-3">
        {sameRow}
        <DoubleSubmitGuard />
        {listener.audience && <ShareLinkAudienceFields {...props} />}
        <div className="flex flex-wrap items-center gap-2">
          {listener.audience && hasOpenLink && (
            <button type="submit" formAction={incidentEndpointUrl(props, "audience")} className="button basis-full">
              {t("audience.apply")}
            </button>
          )}
          <button type="submit" className={hasOpenLink ? "button" : "button button-primary"}>
            {t("incidents.createLink")}
          </button>
          <select name="days" aria-label={t("incidents.lifetime")} defaultValue={limits.days.usual} className="input">
            {LINK_EXPIRY_DAY_CHOICES.map((days) => (
              <option key={days} value={days}>
                {t("incidents.days", { days })}
              </option>
            ))}
          </select>
        </div>
      </form>
      <ShareReachabilityNotice {...props} />
      {row && (
        <p className="text-sm text-muted wrap-anywhere">
          {t("incidents.pointsAt", { row: row.text })}{" "}
          <Link view={props.view} to={`${links.incident(props.data.id)}/share`}>
            {t("incidents.pointsAt.clear")}
          </Link>
        </p>
      )}
      {props.data.links.map(({ token, url, state, expiresAt, revokedAt }) =>
        state === "open" ? (
          <form
            key={token}
            method="post"
            action={incidentEndpointUrl(props, "revoke")}
            className="space-y-2 rounded-md border p-2.5"
          >
            {sameRow}
            <a href={url} target="_blank" rel="noreferrer" className="link block font-mono text-xs break-all">
              {url}
            </a>
            <div className="flex flex-wrap items-center gap-2">
              <CopyButton
                text={url}
                label={t("incidents.copyLink")}
                doneLabel={t("kit.copied")}
                className="button button-primary"
              />
              <button type="submit" name="token" value={token} className="button">
                {t("incidents.revoke")}
              </button>
              <span className="text-xs text-muted">{t("incidents.state.open", { time: t.dateTime(expiresAt) })}</span>
            </div>
          </form>
        ) : (
          <p key={token} className="text-xs text-muted">
            <code className="line-through">{links.share(token.slice(0, 8))}…</code>{" "}
            {t(`incidents.state.${state}`, { time: t.dateTime(revokedAt ?? expiresAt) })}
          </p>
        ),
      )}
    </Panel>
  );
}
