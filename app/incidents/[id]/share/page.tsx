import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Once } from "@/components/incidents/once";
import { CopyButton } from "@/components/kit/copy-button";
import { PageHeading, Panel } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { Notice } from "@/components/kit/notice";
import { links } from "@/lib/base/links";
import { definePage, type PageProps } from "../../../define-page";
import { endpoint } from "../endpoint";
import { Chats, Suspects, Withholding } from "./choices";
import { CopyFile } from "./copy-file";
import { FollowChanges } from "./follow-changes";
import { Masks } from "./masks";

type Props = PageProps<"/incidents/:id/share">;

const DAYS = [1, 7, 30, 90];

function Links(props: Props): ReactNode {
  const { t } = props.view;
  const { reach, row, limits } = props.data;
  const sameRow = row && <input type="hidden" name="row" value={row.anchor} />;
  return (
    <Panel title={t("incidents.link")}>
      <Notice tone={reach === "local" ? "warn" : "neutral"}>{t(`incidents.reach.${reach}`)}</Notice>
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
            action={endpoint(props, "revoke")}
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
      <form method="post" action={endpoint(props, "links")} className="flex flex-wrap items-center gap-2">
        {sameRow}
        <Once />
        <button type="submit" className="button">
          {t("incidents.createLink")}
        </button>
        <select name="days" aria-label={t("incidents.lifetime")} defaultValue={limits.days.usual} className="input">
          {DAYS.map((days) => (
            <option key={days} value={days}>
              {t("incidents.days", { days })}
            </option>
          ))}
        </select>
      </form>
    </Panel>
  );
}

function Files(props: Props): ReactNode {
  const { t } = props.view;
  const { reach } = props.data;
  const file = (format: "html" | "md" | "json", className = "button"): ReactNode => (
    <a href={endpoint(props, `export?format=${format}`)} className={className}>
      <Download aria-hidden className="size-3.5" />
      {t(`incidents.file.${format}`)}
    </a>
  );
  return (
    <Panel title={t("incidents.file")}>
      <p className="text-sm text-muted">{t("incidents.file.about")}</p>
      <div className="flex flex-wrap gap-2">
        {file("html", reach === "local" ? "button button-primary" : "button")}
        <CopyFile
          address={endpoint(props, "export?format=md")}
          labels={{
            copy: t("incidents.copyMarkdown"),
            copied: t("kit.copied"),
            failed: t("incidents.copyMarkdown.failed"),
          }}
        />
        {file("md")}
        {file("json")}
      </div>
    </Panel>
  );
}

function Share(props: Props): ReactNode {
  const { view, data } = props;
  const { t } = view;
  const trail = (
    <>
      <Link view={view} to="/incidents">
        {t("nav.incidents")}
      </Link>
      /
      <Link view={view} to={links.incident(data.id)} className="link wrap-anywhere">
        {data.title}
      </Link>
    </>
  );
  return (
    <>
      <FollowChanges address={endpoint(props, "version")} version={data.version} />
      <PageHeading title={t("incidents.share.title")} trail={trail} />
      <div className="grid items-start gap-4 lg:grid-cols-[23rem_minmax(0,1fr)]">
        <div className="min-w-0 space-y-4">
          <Chats {...props} />
          <Links {...props} />
          <Files {...props} />
          <Withholding {...props} />
          <Suspects {...props} />
          <Masks {...props} />
        </div>
        <div className="min-w-0 lg:sticky lg:top-24">
          <Panel title={t("incidents.preview")} aside={t("incidents.preview.about")} flush>
            <iframe
              key={data.copyVersion}
              title={t("incidents.preview")}
              src={endpoint(props, data.row ? `preview#${data.row.anchor}` : "preview")}
              className="block h-[calc(100vh-10rem)] min-h-96 w-full"
            />
          </Panel>
        </div>
      </div>
    </>
  );
}

export default definePage("/incidents/:id/share", Share);
