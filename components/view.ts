import type { Translator } from "@/lib/i18n/translator";
import type { TaskPeople } from "@/lib/queries/people";
import type { SearchTerms } from "@/lib/search-index/matching";

/** What every component needs in order to render for the current user: language, time, links and names. */
export interface View {
  t: Translator;
  now: number;
  /** Adds the home, adapter, zone and language in use to a root-relative address. */
  href(path: string): string;
  /** True in an exported or shared incident, which has no script and no console to link to. */
  frozen: boolean;
  /** What to show in place of a conversation's id, if it has a name. */
  chatName?(conversationId: string): string | null;
  personName?(userId: string): string;
  /** Who asked for the task that the page is about, and who approved. An incident does not keep that. */
  people?: TaskPeople;
  /** The words of the search that led here, to mark in the text. */
  found?: SearchTerms;
  /** The `from` and `to` query parameters, parsed into epoch milliseconds. */
  range?: { from?: number; to?: number };
  /** Why a typed time or zone was not understood, by the name of its field. */
  mistakes?: Record<string, { typed: string; message: string } | undefined>;
}

/** The parameters in a page's address. */
export type Query = Record<string, string | undefined>;
