import type { ReactNode } from "react";
import { Notice } from "@/components/kit/notice";
import { RefreshOnVersionChange } from "@/components/live/refresh";
import type { View } from "@/components/view";
import { api } from "@/lib/base/links";
import { formatIndexingProgress } from "@/lib/search-index/format-results";
import type { IndexLag } from "@/lib/search-index/kinds";

/** Warns when the search index has not caught up with the ledger, or when some sources could not be read. */
export function IncompleteSearchNotice({
  view,
  lag,
  gaps,
}: {
  view: View;
  lag: IndexLag | null;
  gaps: string[];
}): ReactNode {
  const { t } = view;
  return (
    <>
      {lag && (
        <Notice tone={lag.problem ? "bad" : "accent"}>
          <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-1">
            {formatIndexingProgress(t, lag)}
            <span aria-hidden className="h-1.5 w-40 overflow-clip rounded-full bg-surface">
              <span className="block h-full bg-accent" style={{ width: `${lag.percent}%` }} />
            </span>
          </div>
          {!lag.problem && <RefreshOnVersionChange address={view.href(api.live)} />}
        </Notice>
      )}
      {gaps.length > 0 && <Notice tone="warn">{t.sentences(...gaps)}</Notice>}
    </>
  );
}
