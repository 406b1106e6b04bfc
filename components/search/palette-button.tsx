"use client";

import { lazy, type MouseEvent, type ReactNode, Suspense, useEffect, useRef, useState } from "react";
import type { PaletteProps } from "./palette-list";

const PaletteList = lazy(() => import("./palette-list"));

export function SearchPaletteButton(props: PaletteProps): ReactNode {
  const { text, searchPage, limit } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const [query, setQuery] = useState("");
  const [shortcut, setShortcut] = useState("");

  useEffect(() => {
    setShortcut(/Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘K" : "Ctrl K");
    function onKey(event: KeyboardEvent): void {
      if (event.key?.toLowerCase() !== "k" || !(event.metaKey || event.ctrlKey) || event.shiftKey) return;
      event.preventDefault();
      setOpen((was) => !was);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  useEffect(() => {
    if (!open) return dialog.current?.close();
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.select();
  }, [open]);

  function onClick(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    setOpen(true);
  }

  // This stand-in search field is shown while the code for the search dialog is still downloading, so that nothing the
  // user types in that time is lost.
  const waiting = (
    <input
      className="h-12 w-full px-11 outline-none"
      aria-label={text.title}
      maxLength={limit}
      value={query}
      onChange={(event) => setQuery(event.target.value)}
    />
  );
  return (
    <>
      <a
        href={searchPage}
        onClick={onClick}
        aria-keyshortcuts="Meta+K Control+K"
        className="button justify-start bg-canvas px-2 font-normal text-muted max-sm:border-transparent max-sm:bg-transparent md:w-52"
      >
        <i aria-hidden className="icon-[Search] size-3.5" />
        <span className="grow max-sm:sr-only">{text.title}</span>
        <kbd aria-hidden className="font-sans text-xs max-md:hidden">
          {shortcut}
        </kbd>
      </a>
      <dialog
        ref={dialog}
        aria-label={text.title}
        onClose={() => setOpen(false)}
        onPointerDown={(event) => event.target === dialog.current && setOpen(false)}
        className="mx-auto mt-[10vh] w-2xl max-w-[calc(100vw-1rem)] rounded-xl border border-edge bg-surface text-ink shadow-2xl backdrop:bg-[#0008]"
      >
        {open && (
          <Suspense fallback={waiting}>
            <PaletteList {...props} query={query} setQuery={setQuery} close={() => setOpen(false)} />
          </Suspense>
        )}
      </dialog>
    </>
  );
}
