/** What the header and the navigation show on every page. */
export interface HeaderData {
  demo: boolean;
  hasCollie: boolean;
  /**
   * One entry for each adapter of each home. Empty on Collie and incident pages if the user has Collie but no Hermit.
   */
  services: {
    home: string;
    path: string;
    adapter: string;
    verdict: string;
    href: string;
    current: boolean;
  }[];
  /** The number of unresolved problems in this home, including the one that the verdict reports. */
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
  /**
   * Set while notifications for this home are muted, with the time that the mute ends. `home` is null if all homes are
   * muted.
   */
  mute: { home: string | null; until: number } | null;
  path: string;
  /** `here` is this page's URL, and `jsonHref` is the URL of its JSON endpoint. */
  here: string;
  jsonHref: string;
  theme: "light" | "dark" | "system";
}
