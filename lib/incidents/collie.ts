import type { CollieReport } from "@/lib/collie/report";
import { maskAll } from "@/lib/collie/secrets";
import type { Translator } from "@/lib/i18n/translator";
import type { Incident } from "./format/incident";
import { freezeCollie } from "./freeze";

/** Redaction would read the row id `durable-token:NAME` as a token with its value, and mask the agent's name. */
const withoutColon = (text: string): string => text.replace(/^durable-token:(?=[a-z0-9-]{1,32}$)/, "durable-token/");

export const captureCollie = (report: CollieReport, t: Translator): Incident =>
  freezeCollie(maskAll(report, withoutColon), t);
