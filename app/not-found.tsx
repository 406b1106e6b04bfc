import type { ReactNode } from "react";
import { ErrorCard } from "@/components/shell/error-page";
import { links, withQuery } from "@/lib/base/links";
import { backend, currentRequest } from "./define-page";

/** Next renders this beside every page in case it is needed, so it reads nothing. */
export default async function NotFound(): Promise<ReactNode> {
  const { t, path, query } = await currentRequest();
  const id = path.split("/")[2];
  const { homeNames } = backend();
  const { home: name, lang, tz } = query;
  const isKnown = name === undefined || homeNames.some((known) => known.toLowerCase() === name.toLowerCase());
  return (
    <main className="px-4">
      {isKnown || id ? (
        <ErrorCard title={t("refused.404")} message={t(id ? "refused.noId" : "error.noPage", { id: id ?? "" })}>
          <a className="button button-primary" href={withQuery("/", { home: isKnown ? name : null, lang, tz })}>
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
