import type { ReactNode } from "react";
import { TONE_BACKGROUND_CLASSES, TONE_TEXT_CLASSES, type Tone } from "./badge";

const TONE_ICONS = {
  bad: "icon-[CircleAlert]",
  warn: "icon-[TriangleAlert]",
  good: "icon-[CircleCheck]",
  accent: "icon-[Info]",
  neutral: "icon-[Info]",
};

export function ToneIcon({ tone, label }: { tone: Tone; label?: string }): ReactNode {
  const icon = TONE_ICONS[tone];
  return (
    <i
      {...(label ? { role: "img", "aria-label": label } : { "aria-hidden": true })}
      className={`${icon} mt-0.5 size-4 shrink-0 ${TONE_TEXT_CLASSES[tone]}`}
    />
  );
}

export function Notice({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <div className={`flex gap-2 rounded-md px-3 py-2 text-sm ${TONE_BACKGROUND_CLASSES[tone]}`}>
      <ToneIcon tone={tone} />
      <div className="min-w-0 grow wrap-anywhere">{children}</div>
    </div>
  );
}

/**
 * Shows a message such as "No events" in place of an empty list. Use it only if the data was read successfully; if
 * reading failed, show a `Notice` instead.
 */
export function EmptyState({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-4 py-8 text-center text-sm text-muted">{children}</p>;
}
