import type { Adapter } from "./adapter";
import { feishu } from "./feishu";
import { slack } from "./slack";
import { telegram } from "./telegram";

/** The adapters that Hermit ships. */
export const ADAPTERS: Adapter[] = [feishu, slack, telegram];

export const DEFAULT_ADAPTER = feishu.name;

export const adapterForConversation = (conversationId: string): Adapter | undefined =>
  ADAPTERS.find(({ idPrefix }) => conversationId.startsWith(idPrefix));

/**
 * Finds a built-in adapter by name. Returns undefined for a plugin's adapter, and for a source of tasks that is not a
 * chat platform, such as `scheduler`.
 */
export const adapterNamed = (channel: string): Adapter | undefined => ADAPTERS.find(({ name }) => name === channel);

/** Joins one kind of pattern from every adapter into the source of a single regular expression. */
export const joinAdapterPatterns = (patternOf: (adapter: Adapter) => RegExp | undefined): string =>
  ADAPTERS.flatMap((adapter) => patternOf(adapter)?.source ?? []).join("|");
