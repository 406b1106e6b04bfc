// What the owner has chosen to hold back from a teammate. It is stored beside the incident, and never exported.
import { z } from "zod";

const onByDefault = z.boolean().default(true);
const offByDefault = z.boolean().default(false);

/** The choices that are a checkbox each, with the defaults of a new incident. */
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
   * Hides the diffs of calls shown as a list. Set on incidents shared before those had diffs, so old links reveal no
   * more.
   */
  withoutListedChanges: offByDefault,
});

export type SharingSettings = z.output<typeof sharingShape>;

export const DEFAULT_SHARING: SharingSettings = sharingShape.parse({});
