import { Fragment, type ReactNode } from "react";
import { ChatLink } from "@/components/exchange/chat-link";
import { Panel } from "@/components/kit/layout";
import type { View } from "@/components/view";
import type { PeriodTokenUsage } from "@/lib/queries/report/model";

type TokenCounts = Pick<PeriodTokenUsage, "input" | "output">;

const TokenUsageRow = ({
  view,
  used,
  className = "",
  children,
}: {
  view: View;
  used: TokenCounts;
  className?: string;
  children: ReactNode;
}): ReactNode => (
  <p className={`flex justify-between gap-x-4 text-sm ${className}`}>
    <span className="min-w-0 truncate">{children}</span>
    <span className="shrink-0 tabular-nums">
      {view.t("report.tokenTotals", { input: used.input, output: used.output })}
    </span>
  </p>
);

export function TokenUsagePanel({ view, tokens }: { view: View; tokens: PeriodTokenUsage | null }): ReactNode {
  if (!tokens) return null;
  const { t } = view;
  const { input, output, cacheRead, cacheWrite, unplaced, chats, jobs } = tokens;
  const rest = (side: keyof TokenCounts): number =>
    [...chats, ...jobs].reduce((left, use) => left - use[side], tokens[side]);
  const others = { input: rest("input"), output: rest("output") };
  const hasUnplaced = unplaced.input + unplaced.output > 0;
  return (
    <Panel
      title={t("report.section.tokens")}
      aside={t(hasUnplaced ? "report.tokensAtLeast" : "report.tokenTotals", { input, output })}
    >
      {(["chats", "jobs"] as const).map((sort) => (
        <Fragment key={sort}>
          {tokens[sort].length > 0 && <h3 className="eyebrow">{t(`report.tokensBy.${sort}`)}</h3>}
          {tokens[sort].map((use) => (
            <TokenUsageRow key={use.id} view={view} used={use}>
              <ChatLink view={view} id={use.id} />
            </TokenUsageRow>
          ))}
        </Fragment>
      ))}
      {others.input + others.output > 0 && (
        <TokenUsageRow view={view} used={others} className="text-muted">
          {t("report.otherConversations")}
        </TokenUsageRow>
      )}
      {hasUnplaced && (
        <TokenUsageRow view={view} used={unplaced} className="text-muted not-first:border-t not-first:pt-3">
          {t("report.tokensUnplaced")}
        </TokenUsageRow>
      )}
      <p className="text-xs text-muted">
        {t.sentences(
          hasUnplaced && t("report.note.unplaced"),
          cacheRead + cacheWrite > 0 && t("report.note.cache", { cacheRead, cacheWrite }),
          t("report.note.tokens"),
        )}
      </p>
    </Panel>
  );
}
