import type { Query, View } from "@/components/view";
import type { CollieFolders } from "@/lib/collie/folders";
import type { Home } from "@/lib/hermit/homes";
import type { ServiceScope } from "@/lib/hermit/scope";
import type { Locale } from "@/lib/i18n/translator";
import type { Monitor } from "@/lib/monitor/monitor";
import type { ShareListener } from "./http/share-gate";

/** The settings that `hermit-console serve` was started with. */
export interface ServerSettings {
  homes: [Home, ...Home[]];
  monitor: Monitor;
  demo: boolean;
  /** In demo mode, returns the demo homes and monitor for a language. Each language has its own homes. */
  demoFor?(locale: Locale): Pick<ServerSettings, "homes" | "monitor">;
  /** True if the user has Collie but no Hermit home, and did not pass `--demo`. */
  onlyCollie: boolean;
  /** The console's own origin, such as http://127.0.0.1:8330. */
  origin: string;
  /** The default time zone, used when the user has not chosen one. */
  zone: string;
  /** The folders of the user's Collie installation, or null if there is none. */
  collie: CollieFolders | null;
  share: ShareListener;
}

/** The context that page loaders and endpoints receive for one HTTP request. */
export interface RequestContext extends ServiceScope {
  settings: ServerSettings;
  /** True if `now` came from the user's `now` parameter instead of the clock. */
  isNowFixed: boolean;
  /** The URL-decoded value of the route's `:id` segment. Empty if the route has no such segment. */
  id: string;
  /** The query parameters, trimmed, and without those that are empty. */
  query: Query;
  view: View;
}

/**
 * Maps a page's route, such as `/tasks/:id`, to the loader of its data, which is also served as JSON under `/api`. A
 * loader that throws a `not-found` failure is tried on the other homes.
 */
export type PageLoaders = Record<`/${string}`, (context: RequestContext) => unknown>;

/**
 * Handlers for requests that are not pages: downloads, polls and forms. Cross-site POSTs are refused before these run.
 */
export type Endpoints = Record<
  `${"GET" | "POST"} /${string}`,
  (context: RequestContext, request: Request) => Response | Promise<Response>
>;
