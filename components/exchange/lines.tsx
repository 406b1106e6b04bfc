import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { withoutMarkdown } from "@/lib/base/text";
import type { JudgedTask } from "@/lib/diagnosis/outcomes/request";
import { Link } from "../kit/link";

/** The second line of a list row, which shows the answer beneath the request. */
export const AnswerLine = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="truncate text-muted">
    <span aria-hidden>↳ </span>
    {children}
  </p>
);

/** A request as one line of a list, and beneath it the answer, or the reason why there is none. */
export function RequestAndAnswerPreview({
  view,
  exchange,
  to,
}: {
  view: View;
  exchange: JudgedTask;
  to: string;
}): ReactNode {
  const { t } = view;
  const { request, answer, reason, pendingApproval } = exchange;
  const below =
    withoutMarkdown(answer?.text?.text ?? "") ||
    (pendingApproval ? `${t("exchange.toApprove")} ${pendingApproval.subject}` : reason) ||
    (answer?.text === null && exchange.outcome !== "empty" && t("exchange.notKept"));
  return (
    <>
      <Link view={view} to={to} primary className="block truncate hover:underline">
        {request.text || t("tasks.noText")}
      </Link>
      {below && <AnswerLine>{below}</AnswerLine>}
    </>
  );
}
