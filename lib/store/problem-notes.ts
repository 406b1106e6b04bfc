import { and, eq } from "drizzle-orm";
import type { Source } from "@/lib/base/source";
import type { ProblemHeading } from "@/lib/diagnosis/history/occurrence";
import type { Home } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import { homeKey } from "./dismissals";
import { readFromStore } from "./observations";
import { openStore, withStore } from "./store";
import { problemNotes } from "./tables/history";

export const MAX_PROBLEM_NOTE_LENGTH = 2000;

/** What fixed a problem, in the operator's words. */
export interface ProblemNote {
  problemId: string;
  text: string;
  writtenAt: number;
  heading: ProblemHeading;
}

export const readProblemNotes = (home: Home): Source<ProblemNote[]> =>
  readFromStore(() =>
    openStore()
      .select()
      .from(problemNotes)
      .where(eq(problemNotes.home, homeKey(home)))
      .all()
      .map(({ home: _, heading, ...note }) => ({ ...note, heading: JSON.parse(heading) })),
  );

/** Saves the operator's note on what fixed a problem. If the text is empty, the note is deleted instead. */
export function writeProblemNote(home: Home, { problemId, writtenAt, heading, text: typed }: ProblemNote): void {
  const text = typed.replace(/\r\n?/g, "\n").trim();
  if ([...text].length > MAX_PROBLEM_NOTE_LENGTH)
    throw new Failure("bad-input", "history.note.tooLong", { limit: MAX_PROBLEM_NOTE_LENGTH });
  const set = { text, writtenAt: Math.floor(writtenAt), heading: JSON.stringify(heading) };
  withStore((store) =>
    text === ""
      ? store
          .delete(problemNotes)
          .where(and(eq(problemNotes.home, homeKey(home)), eq(problemNotes.problemId, problemId)))
          .run()
      : store
          .insert(problemNotes)
          .values({ home: homeKey(home), problemId, ...set })
          .onConflictDoUpdate({ target: [problemNotes.home, problemNotes.problemId], set })
          .run(),
  );
}
