import type { CollieReport } from "@/lib/collie/report";
import type { Translator } from "@/lib/i18n/translator";
import type { Incident } from "./format/incident";
import { freeze } from "./freeze";

export const captureCollie = (report: CollieReport, t: Translator): Incident => freeze("collie", report, t);
