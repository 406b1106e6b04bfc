import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { SECOND } from "@/lib/base/durations";
import { api } from "@/lib/base/links";
import { LiveUpdateControls } from "./live-control";

/**
 * An estimate of how many milliseconds pass between reading a page's data and rendering its header. Subtracting it from
 * the current time gives the time of the data. If Hermit's files have changed since then, the page is refreshed.
 */
const ESTIMATED_PAGE_RENDER_MS = 2 * SECOND;

export function LiveUpdateStatus({ view: { t, href, frozen } }: { view: View }): ReactNode {
  if (frozen) return null;
  const text = {
    live: t("live.live"),
    paused: t("live.paused"),
    offline: t("live.offline"),
    pause: t("live.pause"),
    resume: t("live.resume"),
    unreachable: t("live.unreachable"),
    reachable: t("live.reachable"),
    notify: t("live.notify"),
    blocked: t("live.blocked"),
  };
  return <LiveUpdateControls address={href(api.live)} loadedAt={Date.now() - ESTIMATED_PAGE_RENDER_MS} text={text} />;
}
