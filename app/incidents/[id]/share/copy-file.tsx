"use client";

import { type ReactNode, useState } from "react";

const ICON_BY_COPY_STATE = { copy: "icon-[Copy]", copied: "icon-[Check]", failed: "icon-[X]" };

type CopyState = keyof typeof ICON_BY_COPY_STATE;

async function fetchFileBlob(address: string): Promise<Blob> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return new Blob([await response.text()], { type: "text/plain" });
}

/** A button that fetches a file when clicked and copies it to the clipboard, so the copy has the latest edits. */
export function CopyFileButton({ address, labels }: { address: string; labels: Record<CopyState, string> }): ReactNode {
  const [state, setState] = useState<CopyState>("copy");
  async function copy(): Promise<void> {
    try {
      // Safari allows a clipboard write only during the click, so pass the download's promise instead of awaiting it.
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": fetchFileBlob(address) })]);
      setState("copied");
      setTimeout(() => setState("copy"), 1500);
    } catch {
      setState("failed");
    }
  }
  const icon = ICON_BY_COPY_STATE[state];
  return (
    <button type="button" onClick={copy} className={state === "failed" ? "button text-bad" : "button"}>
      <i aria-hidden className={`${icon} size-3.5`} />
      <span aria-live="polite">{labels[state]}</span>
    </button>
  );
}
