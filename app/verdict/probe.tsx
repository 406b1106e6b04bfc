import type { ReactNode } from "react";
import { FindingList } from "@/components/diagnosis/findings";
import { PreservedQueryParamInputs } from "@/components/kit/filters";
import { Panel } from "@/components/kit/layout";
import { Notice } from "@/components/kit/notice";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { Overview } from "@/lib/queries/overview";

export function CheckSentMessageForm({
  view,
  probe,
  sent,
}: {
  view: View;
  probe: Overview["probe"];
  sent: string | undefined;
}): ReactNode {
  const { t } = view;
  return (
    <Panel id="probe" flush>
      <form action={links.probe} className="space-y-2 px-4 py-3">
        <PreservedQueryParamInputs view={view} />
        <h2 className="text-sm font-semibold">
          <label htmlFor="sent">{t("probe.question")}</label>
        </h2>
        <div className="flex gap-2">
          <input
            id="sent"
            name="sent"
            required
            defaultValue={sent}
            placeholder={t("probe.example")}
            aria-invalid={probe !== null && "error" in probe}
            className="input w-0 grow"
          />
          <button type="submit" className="button">
            {t("probe.check")}
          </button>
        </div>
        {probe && "error" in probe && <Notice tone="warn">{probe.error}</Notice>}
      </form>
      {probe &&
        "findings" in probe &&
        [probe, ...probe.others].map(({ adapter, findings }) => (
          <div key={adapter} className="border-t">
            <FindingList view={view} findings={findings} />
          </div>
        ))}
    </Panel>
  );
}
