import type { ReactNode } from "react";
import { Badge } from "@/components/kit/badge";
import { Panel } from "@/components/kit/layout";
import type { PageProps } from "../../../define-page";
import { incidentEndpointUrl } from "../endpoint";
import { TextToMaskField } from "./mask-field";

type Props = PageProps<"/incidents/:id/share">;

export function MaskedTextPanel(props: Props): ReactNode {
  const { t } = props.view;
  const { masked, maskedCount, limits } = props.data;
  return (
    <Panel title={t("incidents.masked")} count={maskedCount}>
      {masked.length === 0 && <p className="text-sm text-muted">{t("incidents.masked.none")}</p>}
      <ul className="space-y-2 empty:hidden">
        {masked.map(({ placeholder, kind, texts, lead }) => (
          <li key={placeholder} className="text-xs text-muted">
            <Badge>{t(`incidents.kind.${kind}`)}</Badge> {t("incidents.masked.texts", { count: texts })}
            <code className="mt-0.5 block wrap-anywhere">
              {lead}
              <mark className="rounded bg-warn-tint whitespace-nowrap text-warn">{placeholder}</mark>
            </code>
          </li>
        ))}
      </ul>
      {maskedCount > masked.length && (
        <p className="text-xs text-warn">{t("actions.notShown", { count: maskedCount - masked.length })}</p>
      )}
      <form
        method="post"
        action={incidentEndpointUrl(props, "masks")}
        autoComplete="off"
        className="flex flex-wrap gap-2"
      >
        <TextToMaskField
          counter={incidentEndpointUrl(props, "mask-count")}
          limits={limits.mask}
          labels={{ text: t("incidents.mask.text"), mask: t("incidents.mask"), about: t("incidents.mask.about") }}
        />
      </form>
    </Panel>
  );
}
