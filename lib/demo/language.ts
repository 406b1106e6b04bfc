import type { Locale } from "@/lib/i18n/translator";

/** Picks the English or Chinese text of the demo. Both versions take the same steps, and so have the same ids. */
export type PickTranslation = (english: string, chinese: string) => string;

export const textPickerFor =
  (locale: Locale): PickTranslation =>
  (english, chinese) =>
    locale === "en" ? english : chinese;
