"use client";
// Rows and tabs are radio buttons, so the browser shows a choice at once, and each detail stays tied to its own row.
// This adds the arrow keys, keeps the choice in the address, and loads what the page came without.

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
import { useNavigation } from "@/components/shell/client-navigation";

const ROW_STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };
const TAB_STEPS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1 };
/** If Next fails to load a page, it reloads, and the browser's error would replace the evidence on the screen. */
const isAnswering = (): Promise<boolean> =>
  fetch("/icon.svg", { cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );

/** Longer than the pause between the repeats of a held key. */
const LOAD_DELAY = 50;

const visible = <T extends Element>(box: Element, selector: string): T[] =>
  [...box.querySelectorAll<T>(selector)].filter((element) => element.checkVisibility());

const chosen = (box: Element, radios: string): string | undefined =>
  box.querySelector<HTMLInputElement>(`${radios}:checked`)?.value;

function addressOfChoices(box: Element): string {
  const url = new URL(location.href);
  const [section, call] = [chosen(box, ".tabs > input"), chosen(box, ".trace-span > input")];
  const tab = section === "steps" ? chosen(box, ".traced > input") : section;
  if (call) url.searchParams.set("call", call);
  if (tab && tab !== "output") url.searchParams.set("tab", tab);
  else url.searchParams.delete("tab");
  // Reading all of a long task again would make each choice slow.
  url.searchParams.delete("read");
  return url.pathname + url.search;
}

function moveRow(box: Element, step: number): boolean {
  const rows = visible<HTMLLabelElement>(box, "label.trace-row");
  const from = visible(box, ".inspector")[0]?.parentElement;
  const row = from && rows[rows.findIndex(({ parentElement }) => parentElement === from) + step];
  row?.control?.click();
  row?.control?.focus({ preventScroll: true });
  return !!row;
}

function moveTab(box: Element, step: number): boolean {
  const tabs = visible<HTMLLabelElement>(box, "label[data-tab]");
  const from = tabs.findIndex(({ dataset }) => dataset.tab === chosen(box, ".traced > input"));
  tabs[from + step]?.control?.click();
  return tabs.length > 0;
}

function onKey(box: Element, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const [rowStep, tabStep] = [ROW_STEPS[event.key], TAB_STEPS[event.key]];
  const isOurs = target === document.body || (box.contains(target) && !target.closest("pre"));
  // Left and Right stay with the task's own tabs while one of those has the focus.
  if (!isOurs || (tabStep && target.matches(".tabs > input"))) return;
  if (event.metaKey || event.ctrlKey || event.altKey || event.shiftKey || !(rowStep || tabStep)) return;
  const moved = rowStep ? moveRow(box, rowStep) : moveTab(box, tabStep ?? 0);
  // A radio button that has the focus would move the choice by itself.
  if (!moved && !target.matches(".traced input")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function Choosing({ children }: { children: ReactNode }): ReactNode {
  const router = useRouter();
  const { loading } = useNavigation();
  const ref = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const box = ref.current;
    // Loading a choice would cancel the move to another page.
    if (!box || loading) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const follow = (): void => {
      // Passing the router's own state changes the address without telling it. Told so, it would reload the page.
      history.replaceState(history.state, "", addressOfChoices(box));
      clearTimeout(timer);
      timer = setTimeout(async () => {
        if ((await isAnswering()) && !signal.aborted) router.replace(addressOfChoices(box), { scroll: false });
      }, LOAD_DELAY);
    };
    const onChange = ({ target }: Event): void => {
      follow();
      const radio = target as Element;
      if (radio.matches(".trace-span > input"))
        radio.parentElement?.firstElementChild?.scrollIntoView({ block: "nearest" });
    };
    const listening = new AbortController();
    const { signal } = listening;
    box.addEventListener("change", onChange, { signal });
    addEventListener("keydown", (event) => onKey(box, event), { signal, capture: true });
    // The reader may have chosen before this script ran.
    if ([...box.querySelectorAll("input")].some(({ checked, defaultChecked }) => checked !== defaultChecked)) follow();
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [router, loading]);

  return <div ref={ref}>{children}</div>;
}
