import type { Locale } from "@/lib/i18n/translator";

/** Chooses the text in the story's language. Both stories take the same steps, and so have the same ids. */
export type PickText = (english: string, chinese: string) => string;

export const pickerFor =
  (locale: Locale): PickText =>
  (english, chinese) =>
    locale === "en" ? english : chinese;
