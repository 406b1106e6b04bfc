import type { ReactNode } from "react";

interface Props {
  from: "user" | "bot";
  /** The line above the message, which shows who sent it and when. */
  heading: ReactNode;
  /** Draws the bubble as an outline with no fill, for a message that was not delivered or whose text is unknown. */
  hollow?: boolean;
  /** A note shown beneath the message. */
  note?: ReactNode;
  children: ReactNode;
}

export function ChatBubble({ from, heading, hollow, note, children }: Props): ReactNode {
  const fill = hollow
    ? "border-dashed border-edge"
    : from === "user"
      ? "border-transparent bg-accent-tint"
      : "bg-canvas";
  return (
    <div className={`flex flex-col gap-1 ${from === "user" ? "items-end" : "items-start"}`}>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">{heading}</div>
      <div
        className={`max-w-[min(100%,46rem)] rounded-xl border px-3.5 py-2 whitespace-normal wrap-anywhere ${from === "user" ? "rounded-tr-sm" : "rounded-tl-sm"} ${fill}`}
      >
        {children}
      </div>
      {note && <p className="max-w-[46rem] text-xs text-muted wrap-anywhere">{note}</p>}
    </div>
  );
}
