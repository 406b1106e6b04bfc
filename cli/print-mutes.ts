import type { Home } from "@/lib/hermit/homes";
import type { Translator } from "@/lib/i18n/translator";
import { readMutes } from "@/lib/store/mutes";
import { print } from "./terminal";

/** Prints the notification mutes that are in effect. Returns false if there are none. */
export function printMutes(homes: Home[] | null, t: Translator, now: number): boolean {
  const mutes = readMutes(homes, now);
  for (const { home, until } of mutes) {
    print(["yellow", t("mute.until", { home, isAll: home === null, time: t.moment(until, now) })]);
  }
  if (mutes.length > 0) print(["dim", t("mute.howToEnd")]);
  return mutes.length > 0;
}
