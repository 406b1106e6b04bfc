// Limits how much one indexing step may read, because a step on the server's thread blocks every request.
import { countTaskEvents } from "@/lib/hermit/ledger/events";
import type { Ledger } from "@/lib/hermit/ledger/open";
import type { PartialIndexRows } from "./entries";

/**
 * Converts text length into the unit of the read budget, which is events. Indexing this many characters takes about as
 * long as indexing one ledger event.
 */
const CHARACTERS_PER_BUDGET_UNIT = 250;

export class ReadBudgetExceeded extends Error {}

export class ReadBudget {
  /** `left` is how many more ledger events may be read before `ReadBudgetExceeded` is thrown. */
  constructor(private left: number) {}

  private spend(events: number): void {
    this.left -= events;
    if (this.left < 0) throw new ReadBudgetExceeded();
  }

  /** Charges the budget for a task's events from sequence number `first` on. Call it before reading those events. */
  spendOnEvents(ledger: Ledger, taskId: string, first = -Infinity): void {
    if (this.left === Infinity) return;
    this.spend(countTaskEvents(ledger, taskId, { first, last: Infinity }, Math.ceil(this.left) + 1));
  }

  spendOnText({ documents = [] }: PartialIndexRows): void {
    for (const document of documents) if (document) this.spend(document.text.length / CHARACTERS_PER_BUDGET_UNIT);
  }
}
