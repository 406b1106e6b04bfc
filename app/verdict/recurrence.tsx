import type { ReactNode } from "react";
import { Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import type { ProblemRecurrence } from "@/lib/queries/problems/recurrence";

interface Props {
  view: View;
  recurrence: ProblemRecurrence | null;
}

/** Links to a problem's history page, where the user can record the fix. Shown only on a problem's first occurrence. */
export const ProblemHistoryLink = ({ view, recurrence }: Props): ReactNode =>
  recurrence &&
  !recurrence.earlier && (
    <Link view={view} to={recurrence.href} className="link text-xs">
      {view.t("recurrence.seeHistory")}
    </Link>
  );

/** Renders a line under the verdict that says that the same problem has happened before, and what fixed it then. */
export function ProblemSeenBeforeNotice({ view, recurrence }: Props): ReactNode {
  const { t } = view;
  const { earlier, fix } = recurrence ?? {};
  if (!earlier && !fix) return null;
  return (
    <div data-recurrence className="flex gap-2 rounded-md bg-sunken px-3 py-1.5 text-sm">
      <i aria-hidden className="icon-[History] mt-0.5 size-4 shrink-0 text-muted" />
      <div className="min-w-0 wrap-anywhere">
        {earlier && (
          <p>
            {earlier.text}{" "}
            <Link view={view} to={earlier.href} className="link whitespace-nowrap">
              {t("recurrence.seeEarlier")}
            </Link>
          </p>
        )}
        {fix && (
          <p className="line-clamp-6 sm:line-clamp-3 whitespace-pre-wrap">
            <strong className="font-semibold">{t("history.note.label")}</strong> {fix}
          </p>
        )}
      </div>
    </div>
  );
}
