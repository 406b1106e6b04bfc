import type { ReactNode } from "react";
import type { DisplayedEvent } from "@/lib/actions/action";

const isFailureEventType = (type: string): boolean =>
  /\.(?:failed|denied|mismatch|drifted|expired|uncertain|cancelled)$/.test(type);

/**
 * Renders a ledger event as a sentence. `says` is the translated phrase for the event's type, and is followed by the
 * event's `detail` and `quote` if it has them.
 */
export function EventSentence({ says, event }: { says: string; event: DisplayedEvent }): ReactNode {
  const { type, detail, quote } = event;
  return (
    <>
      <span className={isFailureEventType(type) ? "text-bad" : "text-ink"}>
        {detail ? says : says.replace(/[:：]$/, "")}
      </span>
      {detail && <code className="text-ink"> {detail}</code>}
      {quote && <span className="text-muted"> · {quote}</span>}
    </>
  );
}
