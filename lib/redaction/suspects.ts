// Guesses: strings that look like a credential. They are hidden in a copy that leaves, and the owner can undo that.
import { type Range, withBlankPlaceholders, withoutOverlaps } from "./spans";
import { randomLooking } from "./values";

/** The places of the strings that look like a credential, in order and without overlaps. Never a placeholder. */
export function findSuspects(text: string): Range[] {
  const found: Range[] = [];
  let end = 0;
  for (const suspect of randomLooking(withBlankPlaceholders(text))) {
    const start = text.indexOf(suspect, end);
    end = start + suspect.length;
    found.push({ start, end });
  }
  return withoutOverlaps(found);
}
