/** What the header and the navigation show on every page. */
export interface Header {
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
  /** The open problems that the first screen tells of this home: its verdict's, and those listed beside it. */
  openProblems: number;
  /** The names of the other homes that have an open problem. */
  troubledHomes: string[];
  /** What the console was told of this service, and what it cannot see of it. */
  assumptions: {
    stated: "alive" | "dead" | null;
    isNowFixed: boolean;
    /** Whether it runs cannot be seen from here. */
    isUnseen: boolean;
    /** For a copy, the time of its last record. */
    copyEndsAt: number | null;
  } | null;
  /** Until when the notices of the home that is shown are muted. `home` is null if those of every home are. */
  mute: { home: string | null; until: number } | null;
  path: string;
  /** This page's address, and that of its JSON. */
  here: string;
  twin: string;
  theme: "light" | "dark" | "system";
}
