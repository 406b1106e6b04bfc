"use client";

import { type ReactNode, useState } from "react";

interface Props {
  text: string;
  label: string;
  doneLabel: string;
  className?: string;
}

export function CopyButton({ text, label, doneLabel, className = "button button-quiet h-7" }: Props): ReactNode {
  const [done, setDone] = useState(false);
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setDone(true);
    setTimeout(() => setDone(false), 1500);
  }
  const icon = done ? "icon-[Check]" : "icon-[Copy]";
  return (
    <button type="button" onClick={copy} className={className}>
      <i aria-hidden className={`${icon} size-3.5`} />
      <span aria-live="polite">{done ? doneLabel : label}</span>
    </button>
  );
}
