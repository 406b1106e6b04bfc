import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { Subagent } from "@/lib/queries/task/background";
import { ToneIcon } from "../kit/notice";

export const countFailedCalls = ({ calls }: Subagent): number => calls.filter(({ failed }) => failed).length;

export function SubagentCalls({ view: { t }, subagent }: { view: View; subagent: Subagent }): ReactNode {
  const { name, calls, ending } = subagent;
  return (
    <div className="space-y-2 text-sm">
      <p>{t("trace.subagent", { name, count: calls.length, refused: countFailedCalls(subagent) })}</p>
      <ul className="space-y-2">
        {calls.map(({ call, result, failed }, index) => (
          <li key={index} className="flex gap-2">
            <ToneIcon tone={failed ? "bad" : "neutral"} label={failed ? t("call.failed") : undefined} />
            <p className="min-w-0 wrap-anywhere">
              <code className="block">{call}</code>
              <span className="text-muted">{result}</span>
            </p>
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted wrap-anywhere">
        {t.sentences(
          t("trace.subagent.source"),
          ending === null ? t("trace.subagent.unended") : t("trace.subagent.ended", { ending }),
        )}
      </p>
    </div>
  );
}
