import type { ReactNode } from "react";
import { Badge } from "@/components/kit/badge";
import { LabelValueList, Panel } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import { EmptyState } from "@/components/kit/notice";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { ServiceSettings } from "@/lib/queries/service-settings";

interface Props {
  view: View;
  settings: ServiceSettings;
}

function SettingChanges({ view, settings: { changes, hasMoreChanges } }: Props): ReactNode {
  const { t } = view;
  const more = hasMoreChanges && (
    <Link view={view} to={links.changes}>
      {t("changes.more")}
    </Link>
  );
  return (
    <Panel id="changes" title={t("changes.list")} aside={more} flush>
      {changes.length === 0 && <EmptyState>{t("changes.none")}</EmptyState>}
      <ol className="divide-y text-sm">
        {changes.map(({ at, text, isUnread }) => (
          <li key={`${at} ${text}`} data-row className="flex flex-wrap items-baseline gap-x-3 gap-y-1 px-4 py-2">
            <TimeLink view={view} at={at} />
            <span className="min-w-0 grow basis-48 wrap-anywhere">{text}</span>
            {isUnread && <Badge tone="warn">{t("changes.unread")}</Badge>}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

export function ServiceSettingsPanel({ view, settings }: Props): ReactNode {
  const { t, now } = view;
  const { values, lists, files } = settings;
  const rows: [string, string | null][] = [
    ...(["model", "provider", "profile", "credentials"] as const).map((name): [string, string | null] => [
      t(`changes.label.${name}`),
      values[name] || null,
    ]),
    ...(["plugins", "mcp"] as const).map((name): [string, string | null] => [
      t(`changes.label.${name}`),
      lists[name]?.join(", ") || null,
    ]),
  ];
  const edits = files.map(({ file, editedAt }): [string, string] => [
    file,
    t("changes.edited", { time: t.moment(editedAt, now) }),
  ]);
  return (
    <div className="grid gap-4 md:grid-cols-2">
      <Panel id="settings" title={t("changes.title")}>
        {rows.every(([, value]) => value === null) && <p className="text-sm text-muted">{t("changes.unknown")}</p>}
        <LabelValueList rows={[...rows, ...edits]} />
      </Panel>
      <SettingChanges view={view} settings={settings} />
    </div>
  );
}
