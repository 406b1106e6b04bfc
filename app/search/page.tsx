import type { ReactNode } from "react";
import { chatFilterField } from "@/components/exchange/chat-field";
import { FilterForm, Pager, timeRangeFilterFields } from "@/components/kit/filters";
import { PageHeading, Panel } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { EmptyState, Notice } from "@/components/kit/notice";
import { Tabs } from "@/components/search/tabs";
import { links, withQuery } from "@/lib/base/links";
import { countHits, formatHitCountSummary } from "@/lib/search-index/format-results";
import { HIT_KINDS, MAX_QUERY_LENGTH } from "@/lib/search-index/kinds";
import { definePage, type PageProps } from "../define-page";
import { IncompleteSearchNotice } from "./coverage";
import { SearchHitList } from "./hits";

function SearchResultsSection({ data, view, query }: PageProps<"/search">): ReactNode {
  const { t } = view;
  const chosen = data.kind ?? undefined;
  const tabs = [undefined, ...HIT_KINDS.filter((kind) => data.counts[kind] || kind === chosen)].map((kind) => ({
    name: t(`search.kind.${kind ?? "all"}`),
    to: withQuery(links.search, { ...query, kind, before: null }),
    count: countHits(data, kind),
    current: kind === chosen,
  }));
  return (
    <>
      <IncompleteSearchNotice view={view} lag={data.lag} gaps={data.gaps} />
      {data.elsewhere.map(({ home, hit }) => (
        <Notice key={home} tone="accent">
          <a className="link" href={withQuery(hit.href, { home, lang: query.lang, tz: query.tz })}>
            {t("search.elsewhere", { home })}
          </a>
        </Notice>
      ))}
      {query.task && (
        <Notice>
          {t("search.oneTask")}{" "}
          <Link view={view} to={withQuery(links.search, { ...query, task: null, before: null })}>
            {t("kit.clear")}
          </Link>
        </Notice>
      )}
      <Panel
        flush
        title={<span className="wrap-anywhere">{formatHitCountSummary(t, data, chosen)}</span>}
        aside={tabs.length > 1 && <Tabs view={view} label={t("search.kinds")} tabs={tabs} />}
      >
        {data.hits.length > 0 ? (
          <SearchHitList data={data} view={view} query={query} />
        ) : (
          <EmptyState>{t("search.rules")}</EmptyState>
        )}
      </Panel>
      <Pager view={view} path={links.search} query={query} next={data.next} />
    </>
  );
}

function SearchPage(props: PageProps<"/search">): ReactNode {
  const { data, view, query } = props;
  const { t } = view;
  return (
    <>
      <PageHeading title={t("search.title")}>{t("search.hint")}</PageHeading>
      <search>
        <FilterForm
          {...{ view, query, path: withQuery(links.search, { q: data.query }) }}
          fields={[chatFilterField(view, data.chats), ...timeRangeFilterFields(view)]}
          submit={t("search.title")}
        >
          <input
            type="search"
            name="q"
            required
            // biome-ignore lint/a11y/noAutofocus: the empty page holds nothing but this form.
            autoFocus={!data.query}
            maxLength={MAX_QUERY_LENGTH}
            defaultValue={data.query}
            aria-label={t("search.title")}
            placeholder={t("search.placeholder")}
            className="input grow basis-72 px-3 text-base sm:mt-5"
          />
        </FilterForm>
      </search>
      {data.query && <SearchResultsSection {...props} />}
    </>
  );
}

export default definePage("/search", SearchPage);
