import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { api, links } from "@/lib/base/links";
import { MAX_QUERY_LENGTH } from "@/lib/search-index/kinds";
import type { NavigationSection } from "../shell/sections";
import { SearchPaletteButton } from "./palette-button";

/** The header's search box, which opens the ⌘K palette. Without script it is a link to the search page. */
export function SearchPalette({ view: { t, href }, pages }: { view: View; pages: NavigationSection[] }): ReactNode {
  return (
    <SearchPaletteButton
      searchPage={href(links.search)}
      suggestions={href(api.suggestions)}
      pages={pages}
      limit={MAX_QUERY_LENGTH}
      text={{
        title: t("search.title"),
        placeholder: t("search.palette.placeholder"),
        pages: t("search.palette.pages"),
        all: t("search.palette.all"),
        keys: t("search.palette.keys"),
        searching: t("search.palette.searching"),
        failed: t("search.palette.failed"),
      }}
    />
  );
}
