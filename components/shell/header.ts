/** What the header and the navigation show on every page. */
export interface HeaderData {
  demo: boolean;
  hasCollie: boolean;
  /**
   * The services that the user can switch between: one for each adapter of each home. The list is empty on the Collie
   * and incident pages of a user who has only Collie installed.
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
   * Data for the banner in which the user can override two facts about this service. `stated` is the user's answer to
   * whether its process is running, and `isNowFixed` is true if the user has set the time to treat as now.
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
