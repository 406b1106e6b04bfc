"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { SECOND } from "@/lib/base/durations";

const NOTES_FIELD_NAMES = ["title", "notes"] as const;
const SAVE_TIMEOUT = 15 * SECOND;

type NotesField = (typeof NOTES_FIELD_NAMES)[number];
type NotesValues = Record<NotesField, string>;
type SaveOutcome = "saved" | "failed" | "conflict";

interface Props {
  action: string;
  words: NotesValues;
  limits: Record<NotesField, number>;
  labels: Record<NotesField | SaveOutcome | "hint" | "save" | "empty" | "keepMine" | "keepOther", string> & {
    other: NotesValues;
  };
  /** True if the page was loaded right after a plain form post (JavaScript off) saved the title and notes. */
  wasSaved: boolean;
}

interface EditConflictPromptProps extends Pick<Props, "labels"> {
  field: NotesField;
  /** The text that another browser tab saved in this field. */
  other: string;
  choose(isMine: boolean): void;
}

function EditConflictPrompt({ field, other, labels, choose }: EditConflictPromptProps): ReactNode {
  return (
    <fieldset aria-label={labels.other[field]} className="min-w-0 space-y-2 rounded-md bg-warn-tint p-3 text-sm">
      <p className="font-medium text-warn">{labels.other[field]}</p>
      <p className="max-h-48 overflow-y-auto rounded-md border bg-surface p-2 whitespace-pre-wrap wrap-anywhere">
        {other || labels.empty}
      </p>
      <div className="flex flex-wrap gap-2">
        <button type="button" onClick={() => choose(true)} className="button">
          {labels.keepMine}
        </button>
        <button type="button" onClick={() => choose(false)} className="button">
          {labels.keepOther}
        </button>
      </div>
    </fieldset>
  );
}

/**
 * The form that edits an incident's title and notes. If the user clicks a link or button elsewhere on the page, the
 * form saves its edits before that click takes effect.
 */
export function NotesForm({ action, words, limits, labels, wasSaved }: Props): ReactNode {
  const router = useRouter();
  const form = useRef<HTMLFormElement>(null);
  const saving = useRef<Promise<boolean> | null>(null);
  const [initial] = useState(words);
  const [status, setStatus] = useState<{ outcome?: SaveOutcome; detail?: string }>(
    wasSaved ? { outcome: "saved" } : {},
  );
  const [conflicts, setConflicts] = useState<Partial<NotesValues>>({});
  const input = (name: string) => form.current?.elements.namedItem(name) as HTMLInputElement;
  const isEdited = (): boolean => NOTES_FIELD_NAMES.some((name) => input(name).value !== input(`${name}Was`).value);

  /** Posts the form. Resolves to true if every field was saved, with no error and no conflict with another tab. */
  async function send(): Promise<boolean> {
    const sent = Object.fromEntries(
      NOTES_FIELD_NAMES.flatMap((name) => [name, `${name}Was`]).map((name) => [name, input(name).value]),
    );
    const request = { method: "POST", body: new URLSearchParams(sent), headers: { accept: "application/json" } };
    const answer = await fetch(action, { ...request, signal: AbortSignal.timeout(SAVE_TIMEOUT) })
      .then((response) => response.json())
      .catch(() => ({ error: { message: "" } }));
    if (answer.error) {
      setStatus({ outcome: "failed", detail: answer.error.message });
      return false;
    }
    const saved: NotesValues & { conflicts: NotesField[] } = answer;
    // Update each field with the text that the server saved. Leave a field's text alone if another browser tab saved a
    // conflicting edit, or if the user typed in the field while the request was in flight.
    for (const name of NOTES_FIELD_NAMES.filter((field) => !saved.conflicts.includes(field))) {
      const isUntouched = input(name).value === sent[name];
      if (isUntouched) input(name).value = saved[name];
      if (isUntouched || sent[name] !== sent[`${name}Was`]) input(`${name}Was`).value = saved[name];
    }
    setConflicts(Object.fromEntries(saved.conflicts.map((name) => [name, saved[name]])));
    setStatus({ outcome: saved.conflicts.length > 0 ? "conflict" : "saved" });
    return saved.conflicts.length === 0;
  }

  const save = (): Promise<boolean> => (saving.current ??= send().finally(() => (saving.current = null)));

  /**
   * Saves the form, and refreshes the page only if the save succeeded. Refreshing while the server is down would make
   * Next reload the page, and the browser's error page would then replace the user's unsaved text.
   */
  const saveAndShow = (): Promise<unknown> => save().then((isSaved) => isSaved && router.refresh());

  function resolve(field: NotesField, other: string, isMine: boolean): void {
    input(`${field}Was`).value = other;
    if (!isMine) input(field).value = other;
    saveAndShow();
  }

  const saveFirst = useEffectEvent(async (event: MouseEvent) => {
    const target = (event.target as Element).closest<HTMLElement>("a[href], button[type=submit]");
    if (!target || form.current?.contains(target) || !isEdited()) return;
    event.preventDefault();
    event.stopPropagation();
    if (await save()) target.click();
    else form.current?.scrollIntoView({ block: "center" });
  });
  const warn = useEffectEvent((event: Event) => isEdited() && event.preventDefault());
  useEffect(() => {
    const listening = new AbortController();
    document.addEventListener("click", (event) => saveFirst(event), { capture: true, signal: listening.signal });
    window.addEventListener("beforeunload", (event) => warn(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);

  return (
    <form
      ref={form}
      method="post"
      action={action}
      autoComplete="off"
      className="grid gap-2"
      onInput={() => setStatus({})}
      onSubmit={(event) => {
        event.preventDefault();
        saveAndShow();
      }}
    >
      <input hidden name="titleWas" defaultValue={initial.title} />
      <textarea hidden name="notesWas" defaultValue={initial.notes} />
      <input
        name="title"
        aria-label={labels.title}
        placeholder={labels.title}
        defaultValue={initial.title}
        maxLength={limits.title}
        className="input"
      />
      <textarea
        name="notes"
        aria-label={labels.notes}
        placeholder={labels.hint}
        defaultValue={initial.notes}
        maxLength={limits.notes}
        className="input field-sizing-content max-h-96 min-h-16"
      />
      {NOTES_FIELD_NAMES.map((field) => {
        const other = conflicts[field];
        return (
          other !== undefined && (
            <EditConflictPrompt
              key={field}
              {...{ field, other, labels }}
              choose={(isMine) => resolve(field, other, isMine)}
            />
          )
        );
      })}
      <div className="flex items-center gap-3">
        <button type="submit" className="button shrink-0">
          {labels.save}
        </button>
        <p role="status" className={`text-sm ${status.outcome === "saved" ? "text-good" : "text-warn"}`}>
          {status.outcome && labels[status.outcome]} {status.detail}
        </p>
      </div>
    </form>
  );
}
