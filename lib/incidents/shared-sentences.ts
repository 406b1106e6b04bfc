// Builds the sentences that appear both on an incident's page and in its Markdown report.

import type { Translator } from "@/lib/i18n/translator";
import type { FrozenLog, Incident } from "./format/incident";

/** Returns a sentence that explains why a captured file has no content, such as that it was absent or unreadable. */
export const explainMissingFileContent = (
  { state, cause }: Pick<FrozenLog, "state" | "cause">,
  t: Translator,
): string => t(`incidents.source.${state}`, { cause });

export const formatLogName = ({ file, period }: FrozenLog, t: Translator): string =>
  period ? t(`incidents.log.${period}`, { file: `logs/${file}` }) : `logs/${file}`;

export const describeWithheldContent = ({ withheld }: Incident, t: Translator): string =>
  t.sentences(
    t("incidents.frozen"),
    withheld.withoutMessages && t("incidents.withheld.withoutMessages"),
    withheld.withoutOutput && t("incidents.withheld.withoutOutput"),
    withheld.leftOut && t("incidents.withheld.leftOut"),
    withheld.withoutPersonal && t("incidents.withheld.withoutPersonal"),
    withheld.aliases && t("incidents.withheld.aliases"),
  );
