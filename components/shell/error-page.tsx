import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import { Link } from "../kit/link";

export interface HttpError {
  status: number;
  code: string;
  message: string;
  /** The name of the request parameter whose value was invalid, if that caused the error. */
  field?: string;
}

/** The card that is shown when a page cannot be loaded. It gives the reason, followed by links to other pages. */
export function ErrorCard({
  title,
  message,
  children,
}: {
  title: string;
  message: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="mx-auto my-16 max-w-xl space-y-3 rounded-lg border border-l-4 border-l-bad bg-surface p-6">
      <title>{`${title} · hermit-console`}</title>
      <h1 className="text-lg font-semibold">{title}</h1>
      <p className="wrap-anywhere">{message}</p>
      <div className="flex flex-wrap gap-2 pt-1">{children}</div>
    </div>
  );
}

export function ErrorPage({ view, failure, path }: { view: View; failure: HttpError; path: string }): ReactNode {
  return (
    <ErrorCard title={view.t.word("refused", String(failure.status))} message={failure.message}>
      <Link view={view} to={path} className="button button-primary">
        {view.t(failure.status === 400 ? "refused.plain" : "refused.again")}
      </Link>
      <Link view={view} to={links.verdict} className="button">
        {view.t("refused.back")}
      </Link>
    </ErrorCard>
  );
}
