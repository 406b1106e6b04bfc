import type { ReactNode } from "react";
import { verdictTone } from "@/components/diagnosis/verdict";
import { Badge } from "@/components/kit/badge";
import { Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import { withQuery } from "@/lib/base/links";
import { labelOf } from "@/lib/diagnosis/verdict";
import type { Diagnosis } from "@/lib/queries/diagnosis/wording";

/** The verdict on each assumption about a process that cannot be seen, for the operator to choose between. */
export function Readings({ view, readings }: { view: View; readings: NonNullable<Diagnosis["readings"]> }): ReactNode {
  const { t } = view;
  return (
    <div className="grid gap-3 pt-1 sm:grid-cols-2">
      {(["dead", "alive"] as const).map((state) => (
        <section key={state} className="flex flex-col items-start gap-2 rounded-md border p-3">
          <h2 className="flex flex-wrap items-center gap-2 text-sm font-semibold">
            {t(`diagnose.if.${state}`)}
            <Badge tone={verdictTone(labelOf(readings[state]))}>{t(`verdict.${labelOf(readings[state])}`)}</Badge>
          </h2>
          <p className="grow text-sm wrap-anywhere">{readings[state].headline}</p>
          <Link view={view} to={withQuery("/", { process: state })} className="button">
            {t(`readings.choose.${state}`)}
          </Link>
        </section>
      ))}
    </div>
  );
}
