import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { TextWithNoWrapPhrases } from "../diagnosis/prose";
import { Badge } from "../kit/badge";
import { LiveUpdateStatus } from "../live/live";
import { SearchPalette } from "../search/palette";
import { ProcessAndTimeOverrideBanner } from "./assumptions";
import type { HeaderData } from "./header";
import { GlobalEventListeners } from "./interactions";
import { MuteBanner, MuteMenu } from "./mute";
import { Navigation, NavigationButton } from "./navigation";
import { PreferenceControls } from "./preferences";
import { listNavigationSections } from "./sections";
import { ServiceSwitcher } from "./switcher";

export function ConsolePageLayout({
  view,
  header,
  children,
}: {
  view: View;
  header: HeaderData;
  children: ReactNode;
}): ReactNode {
  const { t } = view;
  return (
    <>
      <a href="#content" className="button absolute -top-10 left-2 z-50 focus:top-2">
        {t("shell.skip")}
      </a>
      <Navigation view={view} header={header} />
      <div className="lg:pl-50">
        <header className="relative top-0 z-30 flex h-12 items-center border-b bg-surface px-4 sm:gap-x-2 sm:px-6 md:sticky">
          <NavigationButton view={view} />
          <ServiceSwitcher view={view} header={header} />
          <div className="grow" />
          <SearchPalette view={view} pages={listNavigationSections(view, header)} />
          <LiveUpdateStatus view={view} />
          {header.services.length > 0 && <MuteMenu view={view} header={header} />}
          <PreferenceControls view={view} header={header} />
        </header>
        <ProcessAndTimeOverrideBanner view={view} header={header} />
        <main id="content" className="mx-auto max-w-7xl space-y-4 px-4 py-4 sm:px-6">
          <MuteBanner view={view} header={header} />
          {header.demo && (
            <p className="text-xs text-muted">
              <Badge tone="accent">{t("shell.demo")}</Badge> <TextWithNoWrapPhrases text={t("shell.demoHint")} />
            </p>
          )}
          {children}
        </main>
        <footer className="mx-auto flex max-w-7xl flex-wrap justify-between gap-x-6 gap-y-1 px-4 pb-6 text-xs text-muted sm:px-6">
          <p>
            {t("shell.footer", { zone: t.zone })} <span className="max-sm:hidden">{t("shell.keys")}</span>
          </p>
          <a href={header.jsonHref} className="link">
            {t("shell.json")}
          </a>
        </footer>
      </div>
      <GlobalEventListeners />
    </>
  );
}
