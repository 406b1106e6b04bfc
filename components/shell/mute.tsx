import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { api } from "@/lib/base/links";
import { Menu } from "../kit/menu";
import type { HeaderData } from "./header";

const MUTE_DURATIONS = ["30m", "2h", "8h"] as const;

interface Props {
  view: View;
  header: HeaderData;
}

const currentHomeName = ({ services }: HeaderData): string => services.find(({ current }) => current)?.home ?? "";

function MuteForm({
  view,
  header,
  className,
  children,
}: Props & { className: string; children: ReactNode }): ReactNode {
  return (
    <form method="post" action={view.href(api.mute)} className={className}>
      <input type="hidden" name="back" value={header.here} />
      {children}
    </form>
  );
}

export function MuteMenu(props: Props): ReactNode {
  const { t } = props.view;
  const icon = props.header.mute ? "icon-[VolumeX]" : "icon-[Volume2]";
  const label = (
    <span title={t("mute.button")}>
      <i aria-hidden className={`${icon} size-4 text-muted`} />
      <span className="sr-only">{t("mute.button")}</span>
    </span>
  );
  return (
    <Menu side="right" label={label}>
      <MuteForm {...props} className="space-y-2 p-1.5 sm:max-w-72">
        <p className="text-sm font-medium">{t("mute.ask", { home: currentHomeName(props.header) })}</p>
        <div className="flex flex-wrap gap-2">
          {MUTE_DURATIONS.map((length) => (
            <button key={length} type="submit" name="length" value={length} className="button">
              {t(`mute.for.${length}`)}
            </button>
          ))}
        </div>
        <p className="text-xs text-muted">{t("mute.about")}</p>
      </MuteForm>
    </Menu>
  );
}

export function MuteBanner(props: Props): ReactNode {
  const [{ t, now }, { mute }] = [props.view, props.header];
  if (!mute) return null;
  const values = { home: currentHomeName(props.header), isAll: mute.home === null, time: t.moment(mute.until, now) };
  return (
    <MuteForm {...props} className="rounded-lg bg-warn-tint px-4 py-2 text-sm text-warn">
      {t("mute.until", values)}{" "}
      <button type="submit" name="length" value="off" className="cursor-pointer font-semibold underline">
        {t("mute.end")}
      </button>
    </MuteForm>
  );
}
