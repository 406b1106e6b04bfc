import { SECOND } from "@/lib/base/durations";
import type { Translator } from "./translator";

/** Formats a duration like `t.duration`, but shows tenths between 1 and 10 seconds, where rounding would mislead. */
export const formatPreciseDuration = (t: Translator, length: number): string =>
  length >= SECOND && length < 10 * SECOND
    ? t("unit.seconds", { n: Math.round(length / 100) / 10 })
    : t.duration(length);
