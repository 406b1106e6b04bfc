import type { ReactNode } from "react";
import type { Tone } from "@/lib/base/findings";

export type { Tone };

export const TONE_TEXT_CLASSES: Record<Tone, string> = {
  bad: "text-bad",
  warn: "text-warn",
  good: "text-good",
  accent: "text-accent",
  neutral: "text-muted",
};

export const TONE_BACKGROUND_CLASSES: Record<Tone, string> = {
  bad: "bg-bad-tint",
  warn: "bg-warn-tint",
  good: "bg-good-tint",
  accent: "bg-accent-tint",
  neutral: "bg-sunken",
};

export function Badge({
  tone = "neutral",
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      title={title}
      className={`inline-flex h-5 shrink-0 items-center gap-1 rounded px-1.5 align-middle font-sans text-xs font-medium whitespace-nowrap ${TONE_TEXT_CLASSES[tone]} ${TONE_BACKGROUND_CLASSES[tone]}`}
    >
      {children}
    </span>
  );
}

/** A coloured status dot. Always put it beside a text label, since some users cannot tell colours apart. */
export function ToneDot({ tone }: { tone: Tone }): ReactNode {
  return (
    <span aria-hidden className={`inline-block size-2 shrink-0 rounded-full bg-current ${TONE_TEXT_CLASSES[tone]}`} />
  );
}
