"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { links, withQuery } from "@/lib/base/links";
import type { BrowserNotice, BrowserPollResponse } from "@/lib/monitor/live";
import { ToneDot } from "../kit/badge";
import { useStoredFlag } from "./use-flag";
import { useAutoRefresh } from "./use-following";
import { usePolling } from "./use-polling";

type ConnectionState = "live" | "paused" | "offline";
type LiveUpdateControlLabels = Record<
  ConnectionState | "pause" | "resume" | "unreachable" | "reachable" | "notify" | "blocked",
  string
>;

function showNotification(change: BrowserNotice): void {
  // Every open tab sees the same change. The shared `tag` makes the browser show only one notification.
  new Notification(change.title, { body: change.body, tag: change.id }).onclick = () => {
    focus();
    location.assign(withQuery(links.verdict, { home: change.home, adapter: change.adapter }));
  };
}

function NotificationToggle({
  on,
  turn,
  text,
}: {
  on: boolean;
  turn(on: boolean): void;
  text: LiveUpdateControlLabels;
}): ReactNode {
  const [permission, setPermission] = useState<NotificationPermission | null>(null);
  useEffect(() => setPermission("Notification" in window ? Notification.permission : "denied"), []);
  const [active, blocked] = [on && permission !== "denied" && permission !== "default", permission === "denied"];
  async function toggle(): Promise<void> {
    if (blocked) return;
    const answer = await Notification.requestPermission();
    setPermission(answer);
    turn(!active && answer === "granted");
  }
  const icon = blocked ? "icon-[BellOff]" : active ? "icon-[BellRing]" : "icon-[Bell]";
  const label = blocked ? text.blocked : text.notify;
  return (
    <button
      type="button"
      onClick={toggle}
      title={label}
      aria-pressed={active}
      aria-disabled={blocked}
      className="button button-quiet aria-disabled:cursor-default aria-pressed:text-accent max-sm:hidden"
    >
      <i aria-hidden className={`${icon} size-4`} />
      <span className="sr-only">{label}</span>
    </button>
  );
}

export function LiveUpdateControls({
  address,
  loadedAt,
  text,
}: {
  address: string;
  loadedAt: number;
  text: LiveUpdateControlLabels;
}): ReactNode {
  const [paused, setPaused] = useStoredFlag("sessionStorage", "paused");
  const [notifying, setNotifying] = useStoredFlag("localStorage", "notify");
  const [announcement, announce] = useState("");
  const known = useRef<string[]>(null);
  const follow = useAutoRefresh(loadedAt);

  const reachable = usePolling(address, notifying, (state: BrowserPollResponse) => {
    follow(state, !paused && !document.hidden);
    const changes = state.changes.filter(({ id }) => known.current && !known.current.includes(id));
    known.current = state.changes.map(({ id }) => id);
    const said = changes.map(({ title, body }) => `${title}: ${body}`).join("; ");
    if (said || !reachable) announce(said || text.reachable);
    if (notifying) for (const change of changes) showNotification(change);
  });

  const icon = paused ? "icon-[Play]" : "icon-[Pause]";
  return (
    <div className="flex items-center">
      <span role="status" className="sr-only">
        {reachable ? announcement : text.unreachable}
      </span>
      {reachable ? (
        <button
          type="button"
          onClick={() => setPaused(!paused)}
          title={paused ? text.resume : text.pause}
          className={`button button-quiet ${paused ? "bg-warn-tint text-warn" : ""}`}
        >
          {!paused && <ToneDot tone="accent" />}
          <span className={paused ? "" : "max-sm:sr-only"}>{paused ? text.paused : text.live}</span>
          <i aria-hidden className={`${icon} size-3.5`} />
          <span className="sr-only">{paused ? text.resume : text.pause}</span>
        </button>
      ) : (
        <span title={text.unreachable} className="button button-quiet bg-bad-tint text-bad hover:text-bad">
          <i aria-hidden className="icon-[Unplug] size-3.5" />
          {text.offline}
        </span>
      )}
      <NotificationToggle on={notifying} turn={setNotifying} text={text} />
    </div>
  );
}
