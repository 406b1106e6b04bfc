/** What the header and the navigation show on every page. */
export interface HeaderData {
  demo: boolean;
  hasCollie: boolean;
  /** Each adapter of each home. Empty where the page is about Collie, and the only Hermit is the demo. */
  services: {
    home: string;
    path: string;
    adapter: string;
    verdict: string;
    href: string;
    current: boolean;
  }[];
  /** How many open problems this home has: the verdict's own, and the others listed on the verdict page. */
  openProblems: number;
  /** The names of the other homes that have an open problem. */
  troubledHomes: string[];
  /**
   * What the user has assumed about this service (whether it runs, and the time), and what the console cannot observe.
   */
  assumptions: {
    stated: "alive" | "dead" | null;
    isNowFixed: boolean;
    /** True if the console cannot tell whether the service's process is running. */
    isUnseen: boolean;
    /** For a copied home, the time of its last record. */
    copyEndsAt: number | null;
  } | null;
  /** When the mute on this home's notices ends, if there is one. `home` is null if the mute covers all homes. */
  mute: { home: string | null; until: number } | null;
  path: string;
  /** This page's address, and that of its JSON. */
  here: string;
  jsonHref: string;
  theme: "light" | "dark" | "system";
}
