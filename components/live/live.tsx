import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { SECOND } from "@/lib/base/durations";
import { links } from "@/lib/base/links";
import { LiveControl } from "./live-control";

/** The page's values were read a moment before its header is drawn. */
const LOADING = 2 * SECOND;

export function Live({ view: { t, href, frozen } }: { view: View }): ReactNode {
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
  return <LiveControl address={href(links.live)} loadedAt={Date.now() - LOADING} text={text} />;
}
