import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { api } from "@/lib/base/links";
import { Menu } from "../kit/menu";
import { FieldError, invalidFieldProps } from "../kit/mistake";
import type { HeaderData } from "./header";
import { TimeZoneField } from "./zone-field";

const THEMES = {
  system: { icon: "icon-[Monitor]", next: "dark" },
  dark: { icon: "icon-[Moon]", next: "light" },
  light: { icon: "icon-[Sun]", next: "system" },
} as const;

function PreferenceForm({
  header,
  className,
  children,
}: {
  header: HeaderData;
  className: string;
  children: ReactNode;
}): ReactNode {
  return (
    <form method="post" action={api.preferences} className={className}>
      <input type="hidden" name="back" value={header.here} />
      {children}
    </form>
  );
}

export function PreferenceControls({ view, header }: { view: View; header: HeaderData }): ReactNode {
  const { t } = view;
  const { icon, next } = THEMES[header.theme];
  const other =
    t.locale === "en" ? { locale: "zh-CN", name: "中文", short: "中" } : { locale: "en", name: "English", short: "EN" };
  const zone = (
    <>
      <i aria-hidden className="icon-[Globe] size-3.5 text-muted" />
      <span className="sr-only">{t("shell.zone")}</span>
      <span className="max-md:sr-only">{t.zone}</span>
    </>
  );
  return (
    <div className="flex shrink-0 items-center max-sm:-mr-2">
      <Menu side="right" label={zone} open={view.mistakes?.tz && true}>
        <PreferenceForm header={header} className="flex flex-wrap gap-2 p-1.5">
          <TimeZoneField zone={t.zone} label={t("shell.zone")} {...invalidFieldProps(view, "tz")} />
          <button type="submit" className="button">
            {t("kit.apply")}
          </button>
          <FieldError view={view} name="tz" />
        </PreferenceForm>
      </Menu>
      <PreferenceForm header={header} className="flex">
        <button type="submit" name="lang" value={other.locale} lang={other.locale} className="button button-quiet">
          <span className="max-sm:sr-only">{other.name}</span>
          <span aria-hidden className="sm:hidden">
            {other.short}
          </span>
        </button>
        <button
          type="submit"
          name="theme"
          value={next}
          title={t(`shell.theme.${next}`)}
          className="button button-quiet"
        >
          <i aria-hidden className={`${icon} size-4`} />
          <span className="sr-only">{t(`shell.theme.${next}`)}</span>
        </button>
      </PreferenceForm>
    </div>
  );
}
