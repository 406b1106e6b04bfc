"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, startTransition, useEffect, useOptimistic, useState } from "react";

interface Props {
  action: string;
  /** The form fields to post when the box is ticked, and those to post when it is cleared. */
  forms: Record<"tick" | "clear", Record<string, string>>;
  checked: boolean;
  disabled?: boolean;
  notSaved: string;
  children: ReactNode;
}

/** A checkbox that saves each change at once. It is disabled until hydrated, and reverts if the save fails. */
export function AutoSaveCheckbox({ action, forms, checked, disabled, notSaved, children }: Props): ReactNode {
  const router = useRouter();
  const [ready, setReady] = useState(false);
  const [failed, setFailed] = useState(false);
  const [shown, show] = useOptimistic(checked);
  useEffect(() => setReady(true), []);
  async function save(isTicked: boolean): Promise<void> {
    show(isTicked);
    const body = new URLSearchParams(isTicked ? forms.tick : forms.clear);
    const response = await fetch(action, { method: "POST", body, redirect: "manual" }).catch(() => null);
    const isSaved = response?.type === "opaqueredirect";
    setFailed(!isSaved);
    if (isSaved) startTransition(() => router.refresh());
  }
  return (
    <label className="flex items-start gap-2">
      <input
        type="checkbox"
        autoComplete="off"
        checked={shown}
        disabled={disabled || !ready}
        onChange={({ target }) => startTransition(() => save(target.checked))}
        className="mt-0.5 size-4 shrink-0 accent-accent"
      />
      <span className="min-w-0 grow wrap-anywhere">
        {children}
        {failed && (
          <strong role="alert" className="block font-medium text-bad">
            {notSaved}
          </strong>
        )}
      </span>
    </label>
  );
}
