"use client";
// Views use plain links and GET forms, which work without JavaScript. This module routes them through Next's router to
// avoid full page loads, then does what a page load would: resets the page's state, scrolls, and jumps to the hash.

import { usePathname, useRouter, useSearchParams } from "next/navigation";
import {
  createContext,
  Fragment,
  type ReactNode,
  use,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useState,
  useTransition,
} from "react";

/** Paths that the custom server answers without Next, so they must not go through Next's router. */
const NON_PAGE_PATH_PATTERN = /^\/(?:api|share|metrics)(?:\/|$)/;

function shouldRouteOnClient(url: URL): boolean {
  const here = new URL(location.href);
  if (url.origin !== here.origin || NON_PAGE_PATH_PATTERN.test(url.pathname)) return false;
  // A change of language needs a full page load, because the router does not update `<html lang>`.
  if (url.searchParams.get("lang") !== here.searchParams.get("lang")) return false;
  return !(url.hash && url.pathname === here.pathname && url.search === here.search);
}

function getClickedLinkUrl(event: MouseEvent): URL | null {
  const link = (event.target as Element).closest("a[href]:not([target], [download])");
  const isPlain = event.button === 0 && !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  return link && isPlain ? new URL(link.getAttribute("href") ?? "", location.href) : null;
}

function getSubmittedFormUrl({ target, submitter }: SubmitEvent): URL | null {
  const form = target as HTMLFormElement;
  if (form.hasAttribute("method")) return null;
  const url = new URL(form.getAttribute("action") ?? "", location.href);
  url.search = new URLSearchParams([...new FormData(form, submitter)] as string[][]).toString();
  return url;
}

/**
 * Makes the browser itself jump to the element that the URL's `#fragment` names, because only a native jump applies
 * `:target` styles and expands a `<details>`. The jump clears `history.state`, which Next's router needs, so this
 * function puts the state back.
 */
function jumpToHash(): void {
  const { state } = history;
  location.replace(location.hash);
  history.replaceState(state, "");
}

interface NavigationState {
  /** Navigates to a URL, as if the user had clicked a link to it. */
  navigate(href: string): void;
  /** True while the next page is loading. */
  loading: boolean;
}

const NavigationContext = createContext<NavigationState>({ navigate: (href) => location.assign(href), loading: false });

export const useNavigation = (): NavigationState => use(NavigationContext);

export function ClientNavigation({ children }: { children: ReactNode }): ReactNode {
  const router = useRouter();
  const shown = `${usePathname()}?${useSearchParams()}`;
  const [loading, startLoading] = useTransition();
  // Each navigation remounts the page, so that open menus, typed text and loaded rows do not carry over to the next.
  const [visit, setVisit] = useState({ number: 0, fromHistory: false });
  const countVisit = (fromHistory: boolean): void => setVisit(({ number }) => ({ number: number + 1, fromHistory }));
  const [returningTo, setReturningTo] = useState<string | null>(null);
  if (returningTo === shown) {
    setReturningTo(null);
    countVisit(true);
  }

  function navigate(href: string): void {
    if (shouldRouteOnClient(new URL(href, location.href))) {
      startLoading(() => {
        router.push(href, { scroll: false });
        countVisit(false);
      });
    } else location.assign(href);
  }

  const follow = useEffectEvent((event: Event, url: URL | null): void => {
    if (event.defaultPrevented || !url || !shouldRouteOnClient(url)) return;
    event.preventDefault();
    navigate(url.href);
  });

  const onBackOrForward = useEffectEvent(({ state }: PopStateEvent): void => {
    const address = `${location.pathname}?${new URLSearchParams(location.search)}`;
    if (address === shown) return;
    // Next's router ignores a history entry that has no state, which is what a jump to a `#fragment` creates. When Back
    // or Forward lands on such an entry, reload the page, or the previous page would stay on screen.
    if (state) setReturningTo(address);
    else location.reload();
  });

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("click", (event) => follow(event, getClickedLinkUrl(event)), { signal });
    addEventListener("submit", (event) => follow(event, getSubmittedFormUrl(event)), { signal });
    addEventListener("popstate", (event) => onBackOrForward(event), { signal, capture: true });
    return () => listening.abort();
  }, []);

  useLayoutEffect(() => {
    if (visit.number === 0) return;
    // On Back or Forward the router shows a cached page, so refresh it: the evidence may have changed since.
    if (visit.fromHistory) router.refresh();
    else scrollTo(0, 0);
    if (location.hash) jumpToHash();
  }, [visit, router]);

  useEffect(() => void document.documentElement.toggleAttribute("data-loading", loading), [loading]);

  return (
    <NavigationContext value={{ navigate, loading }}>
      <Fragment key={visit.number}>{children}</Fragment>
    </NavigationContext>
  );
}
