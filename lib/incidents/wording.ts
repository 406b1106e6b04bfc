// Sentences that the page and the Markdown share.

import { present } from "@/lib/base/collections";
import type { Translator } from "@/lib/i18n/translator";
import type { FrozenLog, Incident } from "./format/incident";

/** Why a file has nothing to show. */
export const sourceWords = ({ state, cause }: Pick<FrozenLog, "state" | "cause">, t: Translator): string =>
  t(`incidents.source.${state}`, { cause });

/** When and where an incident was captured. */
export function provenance({ kind, evidence, capturedAt, zone }: Incident, t: Translator): string[] {
  const captured = t("incidents.captured", { time: t.dateTime(capturedAt), zone });
  if (kind === "collie") return [captured, evidence.folders.config];
  const { home, adapter, now, ledger, tasksOnly } = evidence;
  return [
    captured,
    Math.abs(now - capturedAt) > 60_000 && t("incidents.asOf", { time: t.dateTime(now) }),
    tasksOnly ? home : `${home} · ${adapter}`,
    ledger.position && t("incidents.position", { seq: String(ledger.position.seq) }),
  ].filter(present);
}

export const withheldWords = ({ withheld }: Incident, t: Translator): string =>
  t.sentences(
    t("incidents.frozen"),
    withheld.withoutMessages && t("incidents.withheld.withoutMessages"),
    withheld.withoutOutput && t("incidents.withheld.withoutOutput"),
    withheld.leftOut && t("incidents.withheld.leftOut"),
    withheld.withoutPersonal && t("incidents.withheld.withoutPersonal"),
    withheld.aliases && t("incidents.withheld.aliases"),
  );
