// Reads the settings with which a service last started, and how they changed between starts.
import { type DatedSettingChange, listSettingChanges } from "@/lib/diagnosis/changes/differences";
import type { Settings } from "@/lib/diagnosis/changes/settings";
import { hasExactOriginalFileTimes, listStartsWithSettings } from "@/lib/diagnosis/changes/starts";
import { findUnappliedConfigEdits } from "@/lib/diagnosis/changes/unread-edits";
import type { Service } from "@/lib/diagnosis/service";
import { STARTUP_FILES } from "@/lib/hermit/visible-settings";
import { type PhraseTranslationContext, translatePhrase } from "@/lib/i18n/word";

const SETTING_CHANGES_SHOWN = 12;

export interface ServiceSettings extends Pick<Settings, "values" | "lists"> {
  /**
   * The configuration files that Hermit reads at startup, with their modification times. Missing files are omitted.
   * Empty if the home is a copy that lost the original times.
   */
  files: { file: string; editedAt: number }[];
  /** Newest first. */
  changes: (Pick<DatedSettingChange, "at" | "what" | "from" | "to"> & { text: string; isUnread: boolean })[];
  hasMoreChanges: boolean;
}

export function describeSettings(service: Service, reader: PhraseTranslationContext): ServiceSettings {
  const starts = listStartsWithSettings(service);
  const { values = {}, lists = {} } = starts.at(-1) ?? {};
  const unread = findUnappliedConfigEdits(service);
  const changes = [...unread, ...listSettingChanges(starts)].sort((a, b) => b.at - a.at);
  return {
    ...{ values, lists, hasMoreChanges: changes.length > SETTING_CHANGES_SHOWN },
    files: (hasExactOriginalFileTimes(service) ? STARTUP_FILES : []).flatMap((file) => {
      const { editedAt } = service.startupFiles[file];
      return editedAt === null ? [] : { file, editedAt };
    }),
    changes: changes.slice(0, SETTING_CHANGES_SHOWN).map((change) => {
      const { at, what, from, to, clause } = change;
      return { at, what, from, to, text: translatePhrase([clause], reader), isUnread: unread.includes(change) };
    }),
  };
}
