import type { ReactNode } from "react";
import type { EventLine } from "@/lib/actions/action";
import { namesNobody } from "@/lib/hermit/event-gist";

const isTrouble = (type: string): boolean =>
  /\.(?:failed|denied|mismatch|drifted|expired|uncertain|cancelled)$/.test(type);

/** What an event says: the words for its type, and then the values that it names. */
export function EventSentence({ says, event }: { says: string; event: EventLine }): ReactNode {
  const { type, quote } = event;
  // An incident from an earlier release has kept the word.
  const detail = namesNobody(type, event.detail ?? "") ? null : event.detail;
  return (
    <>
      <span className={isTrouble(type) ? "text-bad" : "text-ink"}>{detail ? says : says.replace(/[:：]$/, "")}</span>
      {detail && <code className="text-ink"> {detail}</code>}
      {quote && <span className="text-muted"> · {quote}</span>}
    </>
  );
}
