import type { ReactNode } from "react";
import { verdictTone } from "@/components/diagnosis/verdict";
import { Badge } from "@/components/kit/badge";
import { ProcessAndTimeOverrideForm } from "@/components/shell/assumptions";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import { verdictLabel } from "@/lib/diagnosis/verdict";
import type { Diagnosis } from "@/lib/queries/diagnosis/word-diagnosis";

/**
 * Shown when the console cannot tell if Hermit is running. It gives the verdict for "running" and for "not running",
 * and lets the operator say which is true.
 */
export function VerdictsIfRunningOrStopped({
  view,
  readings,
}: {
  view: View;
  readings: NonNullable<Diagnosis["readings"]>;
}): ReactNode {
  const { t } = view;
  return (
    <ProcessAndTimeOverrideForm view={view} back={view.href(links.verdict)} className="grid gap-3 sm:grid-cols-2">
      {(["dead", "alive"] as const).map((state) => (
        <section key={state} className="flex flex-col gap-2 rounded-md border p-3">
          <div className="flex flex-wrap items-center gap-2">
            <h2 className="text-sm font-semibold">{t(`diagnose.if.${state}`)}</h2>
            <Badge tone={verdictTone(verdictLabel(readings[state]))}>
              {t(`verdict.${verdictLabel(readings[state])}`)}
            </Badge>
            <button type="submit" name="process" value={state} className="button ml-auto h-7">
              {t(`readings.choose.${state}`)}
            </button>
          </div>
          <p className="text-sm wrap-anywhere">{readings[state].headline}</p>
        </section>
      ))}
    </ProcessAndTimeOverrideForm>
  );
}
