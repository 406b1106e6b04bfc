import type { Translator } from "@/lib/i18n/translator";
import type { TaskRequesterAndApprovers } from "@/lib/queries/people";
import type { SearchTerms } from "@/lib/search-index/matching";

/** What every component needs in order to render for the current user: language, time, links and names. */
export interface View {
  t: Translator;
  now: number;
  /** Adds the current home, adapter, time zone and language to a root-relative URL, as query parameters. */
  href(path: string): string;
  /** True in an exported or shared incident, which has no script and no console to link to. */
  frozen: boolean;
  /** Returns the name to show in place of a conversation's id, or null if the conversation has no name. */
  chatName?(conversationId: string): string | null;
  personName?(userId: string): string;
  /** The people who requested and approved the page's task. Absent in incidents, which do not store them. */
  people?: TaskRequesterAndApprovers;
  /** The search terms to highlight, if the user opened this page from a search result. */
  found?: SearchTerms;
  /** The `from` and `to` query parameters, parsed into epoch milliseconds. */
  range?: { from?: number; to?: number };
  /** Validation errors for times and time zones that the user typed, keyed by field name. */
  mistakes?: Record<string, { typed: string; message: string } | undefined>;
}

/** The query parameters of a page's URL. */
export type Query = Record<string, string | undefined>;
