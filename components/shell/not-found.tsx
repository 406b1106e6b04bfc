import type { ReactNode } from "react";
import type { Query } from "@/components/view";
import { links, withQuery } from "@/lib/base/links";
import type { Translator } from "@/lib/i18n/translator";
import { ErrorCard } from "./error-page";

interface Props {
  request: { t: Translator; path: string; query: Query };
  homeNames: string[];
}

/** The 404 page, for a URL with an unknown path, id or home. */
export function NotFound({ request: { t, path, query }, homeNames }: Props): ReactNode {
  const id = path.split("/")[2];
  const { home: name, lang, tz } = query;
  const isKnown = name === undefined || homeNames.some((known) => known.toLowerCase() === name.toLowerCase());
  return (
    <main className="px-4">
      {isKnown || id ? (
        <ErrorCard title={t("refused.404")} message={t(id ? "refused.noId" : "error.noPage", { id: id ?? "" })}>
          <a
            className="button button-primary"
            href={withQuery(links.verdict, { home: isKnown ? name : null, lang, tz })}
          >
            {t("refused.back")}
          </a>
          {id && (
            <a className="button" href={links.id(id)}>
              {t("refused.search")}
            </a>
          )}
        </ErrorCard>
      ) : (
        <ErrorCard title={t("refused.noHome", { name })} message={t("refused.chooseHome")}>
          {homeNames.map((home) => (
            <a key={home} className="button" href={withQuery(path, { ...query, home })}>
              {home}
            </a>
          ))}
        </ErrorCard>
      )}
    </main>
  );
}
