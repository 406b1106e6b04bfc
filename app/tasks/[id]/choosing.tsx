"use client";

// Client-side behaviour for a task's page. Its rows and tabs are radio buttons, so selecting one needs no script. This
// file adds arrow-key navigation, keeps the selection in the URL, and loads details that are not yet on the page.

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
import { useNavigation } from "@/components/shell/client-navigation";
import { links } from "@/lib/base/links";

const ROW_OFFSET_BY_KEYBOARD_KEY: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };
const TAB_OFFSET_BY_KEYBOARD_KEY: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1 };
/**
 * Resolves to true if the console's server responds. Call this before navigating: if a navigation fails, Next reloads
 * the page, and the browser's error page would replace the evidence that the user is reading.
 */
const isServerReachable = (): Promise<boolean> =>
  fetch(links.icon, { cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );

/**
 * How long to wait after the user selects a row or tab before fetching its details. The wait is longer than the
 * keyboard's repeat interval, so holding down an arrow key causes only one fetch.
 */
const SELECTION_DEBOUNCE_MS = 50;

const queryVisibleElements = <T extends Element>(box: Element, selector: string): T[] =>
  [...box.querySelectorAll<T>(selector)].filter((element) => element.checkVisibility());

const checkedRadioValue = (box: Element, radios: string): string | undefined =>
  box.querySelector<HTMLInputElement>(`${radios}:checked`)?.value;

function buildUrlForSelectedCallAndTab(box: Element): string {
  const url = new URL(location.href);
  const [section, call] = [checkedRadioValue(box, ".tabs > input"), checkedRadioValue(box, ".trace-span > input")];
  const tab = section === "steps" ? checkedRadioValue(box, ".traced > input") : section;
  if (call) url.searchParams.set("call", call);
  if (tab && tab !== "output") url.searchParams.set("tab", tab);
  else url.searchParams.delete("tab");
  // The `read` query parameter makes the server load every tool call of a long task. Remove it from the URL, or the
  // server would repeat that slow work each time the user selects another row or tab.
  url.searchParams.delete("read");
  return url.pathname + url.search;
}

function moveRowSelection(box: Element, step: number): boolean {
  const rows = queryVisibleElements<HTMLLabelElement>(box, "label.trace-row");
  const from = queryVisibleElements(box, ".inspector")[0]?.parentElement;
  const row = from && rows[rows.findIndex(({ parentElement }) => parentElement === from) + step];
  row?.control?.click();
  row?.control?.focus({ preventScroll: true });
  return !!row;
}

function moveTabSelection(box: Element, step: number): boolean {
  const tabs = queryVisibleElements<HTMLLabelElement>(box, "label[data-tab]");
  const from = tabs.findIndex(({ dataset }) => dataset.tab === checkedRadioValue(box, ".traced > input"));
  tabs[from + step]?.control?.click();
  return tabs.length > 0;
}

function handleTraceKeyDown(box: Element, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const [rowStep, tabStep] = [ROW_OFFSET_BY_KEYBOARD_KEY[event.key], TAB_OFFSET_BY_KEYBOARD_KEY[event.key]];
  const isOurs = target === document.body || (box.contains(target) && !target.closest("pre"));
  // While one of the task's top-level tabs has the focus, the browser handles the Left and Right keys itself.
  if (!isOurs || (tabStep && target.matches(".tabs > input"))) return;
  if (event.metaKey || event.ctrlKey || event.altKey || event.shiftKey || !(rowStep || tabStep)) return;
  const moved = rowStep ? moveRowSelection(box, rowStep) : moveTabSelection(box, tabStep ?? 0);
  // If a radio button has the focus, cancel the key press even when the selection did not move. Otherwise the browser's
  // own arrow-key handling would select a different radio button.
  if (!moved && !target.matches(".traced input")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function TraceSelectionController({ children }: { children: ReactNode }): ReactNode {
  const router = useRouter();
  const { loading } = useNavigation();
  const ref = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const box = ref.current;
    // Do nothing while the user is navigating to another page. Fetching the details of a selected row also goes through
    // Next's router, and would cancel that navigation.
    if (!box || loading) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const follow = (): void => {
      // Reusing `history.state` changes the URL without notifying Next's router, which would load the page again.
      history.replaceState(history.state, "", buildUrlForSelectedCallAndTab(box));
      clearTimeout(timer);
      timer = setTimeout(async () => {
        if ((await isServerReachable()) && !signal.aborted)
          router.replace(buildUrlForSelectedCallAndTab(box), { scroll: false });
      }, SELECTION_DEBOUNCE_MS);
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
    addEventListener("keydown", (event) => handleTraceKeyDown(box, event), { signal, capture: true });
    // The user may have selected a row or tab before this script loaded. If so, update the URL and fetch its details.
    if ([...box.querySelectorAll("input")].some(({ checked, defaultChecked }) => checked !== defaultChecked)) follow();
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [router, loading]);

  return <div ref={ref}>{children}</div>;
}
