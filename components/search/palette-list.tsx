import { Command } from "cmdk";
import { type ReactNode, useEffect, useState } from "react";
import { useNavigation } from "@/components/shell/client-navigation";
import { withQuery } from "@/lib/base/links";
import type { SearchSuggestions } from "@/lib/queries/search";
import type { NavigationSection } from "../shell/sections";
import { HighlightedExcerpt } from "./marked";

export interface PaletteProps {
  searchPage: string;
  suggestions: string;
  pages: NavigationSection[];
  limit: number;
  text: Record<"title" | "placeholder" | "pages" | "all" | "keys" | "searching" | "failed", string>;
}

interface Props extends PaletteProps {
  query: string;
  setQuery: (query: string) => void;
  close: () => void;
}

const TYPING_DEBOUNCE_MS = 80;
const PALETTE_ITEM_CLASSES =
  "flex h-9 cursor-pointer items-center gap-3 rounded-md px-2.5 text-sm aria-selected:bg-accent-tint";

/**
 * Fetches search suggestions for the query `q`. Returns null until they arrive, so that pressing Enter cannot open a
 * suggestion left over from an earlier query.
 */
function useSuggestions(address: string, q: string, failed: string): SearchSuggestions | null {
  const [answered, setAnswered] = useState<{ q: string; found: SearchSuggestions }>();
  useEffect(() => {
    if (!q) return;
    const asking = new AbortController();
    async function ask(): Promise<SearchSuggestions> {
      const body = await (await fetch(withQuery(address, { q }), { signal: asking.signal })).json();
      return body.error ? { hits: [], summary: body.error.message } : body;
    }
    const timer = setTimeout(async () => {
      const found = await ask().catch(() => ({ hits: [], summary: failed }));
      if (!asking.signal.aborted) setAnswered({ q, found });
    }, TYPING_DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [address, q, failed]);
  return answered?.q === q ? answered.found : null;
}

export default function PaletteList({ query, setQuery, close, text, ...props }: Props): ReactNode {
  const { navigate } = useNavigation();
  const q = query.trim();
  const found = useSuggestions(props.suggestions, q, text.failed);
  const named = (name: string): boolean => name.toLowerCase().includes(q.toLowerCase());
  const pages = props.pages.filter(({ name, folder }) => named(name) || named(`/${folder}`));
  const hits = found?.hits ?? [];
  const values = [...pages.map(({ href }) => href), ...hits.map((_, n) => `hit ${n}`), "all"];
  // The item that the user has moved the selection to. While it is undefined, Enter picks the first item.
  const [moved, setMoved] = useState<string>();
  const go = (href: string) => (): void => {
    close();
    navigate(href);
  };
  return (
    <Command
      label={text.title}
      shouldFilter={false}
      vimBindings={false}
      loop
      value={moved && values.includes(moved) ? moved : values[0]}
      onValueChange={(value) => setMoved(value === values[0] ? undefined : value)}
    >
      <div className="flex items-center gap-3 border-b px-4">
        <i aria-hidden className="icon-[Search] size-4 shrink-0 text-muted" />
        <Command.Input
          autoFocus
          value={query}
          maxLength={props.limit}
          onValueChange={(typed) => {
            setMoved(undefined);
            setQuery(typed);
          }}
          placeholder={text.placeholder}
          className="h-12 min-w-0 grow outline-none placeholder:text-muted"
        />
      </div>
      <Command.List label={text.title} className="max-h-[60vh] overflow-y-auto p-1.5">
        {pages.map(({ name, href }) => (
          <Command.Item key={href} value={href} onSelect={go(href)} className={PALETTE_ITEM_CLASSES}>
            <span className="w-20 shrink-0 text-xs text-muted">{text.pages}</span>
            {name}
          </Command.Item>
        ))}
        {hits.map(({ label, pieces, time, href }, n) => (
          <Command.Item key={n} value={`hit ${n}`} onSelect={go(href)} className={PALETTE_ITEM_CLASSES}>
            <span className="w-20 shrink-0 truncate text-xs text-muted">{label}</span>
            <span className="min-w-0 grow truncate">
              <HighlightedExcerpt pieces={pieces} />
            </span>
            <span className="shrink-0 text-xs text-muted tabular-nums max-sm:hidden">{time}</span>
          </Command.Item>
        ))}
        {q && (
          <Command.Item
            value="all"
            onSelect={go(withQuery(props.searchPage, { q }))}
            className={`${PALETTE_ITEM_CLASSES} text-accent`}
          >
            {text.all}
            <i aria-hidden className="icon-[ArrowRight] size-3.5" />
          </Command.Item>
        )}
      </Command.List>
      <div className="flex justify-between gap-6 border-t px-4 py-2 text-xs text-muted">
        <p role="status" className="line-clamp-2 min-w-0 wrap-anywhere">
          {q && (found?.summary ?? text.searching)}
        </p>
        <p className="shrink-0 max-sm:hidden">{text.keys}</p>
      </div>
    </Command>
  );
}
