import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_BACKGROUND_CLASSES, TONE_TEXT_CLASSES, type Tone } from "./badge";

const TONE_ICONS = { bad: CircleAlert, warn: TriangleAlert, good: CircleCheck, accent: Info, neutral: Info };

export function ToneIcon({ tone, label }: { tone: Tone; label?: string }): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <Icon
      role={label && "img"}
      aria-label={label}
      aria-hidden={!label}
      className={`mt-0.5 size-4 shrink-0 ${TONE_TEXT_CLASSES[tone]}`}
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

/** The message for a source that was read and has nothing to show. For an unreadable source, use `Notice` instead. */
export function EmptyState({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-4 py-8 text-center text-sm text-muted">{children}</p>;
}
