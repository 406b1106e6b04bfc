// Defines an incident's sharing settings, which say what its owner hides from teammates. The settings are stored beside
// the incident, and are never exported.
import * as z from "zod";

const booleanDefaultingToTrue = z.boolean().default(true);
const booleanDefaultingToFalse = z.boolean().default(false);

/** The sharing choices that the form shows as checkboxes, with their defaults for a new incident. */
const sharingCheckboxSchemas = {
  withoutPersonal: booleanDefaultingToTrue,
  withoutMessages: booleanDefaultingToFalse,
  withoutOutput: booleanDefaultingToFalse,
  aliases: booleanDefaultingToFalse,
  withoutSuspects: booleanDefaultingToTrue,
};

export type SharingChoice = keyof typeof sharingCheckboxSchemas;
export const SHARING_CHOICES = Object.keys(sharingCheckboxSchemas) as SharingChoice[];

export const sharingSettingsSchema = z.object({
  ...sharingCheckboxSchemas,
  /** The placeholders of strings that look like secrets, but that the owner has chosen to show to teammates anyway. */
  shownSuspects: z.array(z.string()).default([]),
  /** The keys of the chats, jobs and tasks that the owner has left out of the shared copy. See `chats.ts`. */
  leftOut: z.array(z.string()).default([]),
  /**
   * In a long incident, the earlier tool calls appear only as list rows. This option hides those calls' file diffs.
   * Older releases never showed such diffs, so it is set on the incidents that they shared. That way an existing link
   * reveals no more after an upgrade.
   */
  withoutListedChanges: booleanDefaultingToFalse,
});

export type SharingSettings = z.output<typeof sharingSettingsSchema>;

export const DEFAULT_SHARING: SharingSettings = sharingSettingsSchema.parse({});
