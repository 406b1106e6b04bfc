// What the owner has chosen to hold back from a teammate. It is stored beside the incident, and never exported.
import { z } from "zod";

const onByDefault = z.boolean().default(true);
const offByDefault = z.boolean().default(false);

/** The sharing choices that the form shows as checkboxes, with their defaults for a new incident. */
const sharingChoiceShapes = {
  withoutPersonal: onByDefault,
  withoutMessages: offByDefault,
  withoutOutput: offByDefault,
  aliases: offByDefault,
  withoutSuspects: onByDefault,
};

export type SharingChoice = keyof typeof sharingChoiceShapes;
export const SHARING_CHOICES = Object.keys(sharingChoiceShapes) as SharingChoice[];

export const sharingShape = z.object({
  ...sharingChoiceShapes,
  /** The placeholders of suspected secrets that the owner has chosen to show. */
  shownSuspects: z.array(z.string()).default([]),
  /** The keys of the chats, jobs and tasks that are left out. See `chats.ts`. */
  leftOut: z.array(z.string()).default([]),
  /**
   * Hides the file diffs of tool calls that are shown as a list. Earlier releases showed no diffs there, so this is set
   * on the incidents that they shared, to stop an existing link from revealing more.
   */
  withoutListedChanges: offByDefault,
});

export type SharingSettings = z.output<typeof sharingShape>;

export const DEFAULT_SHARING: SharingSettings = sharingShape.parse({});
