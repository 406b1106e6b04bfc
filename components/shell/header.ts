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
  path: string;
  /** This page's address, and that of its JSON. */
  here: string;
  twin: string;
  theme: "light" | "dark" | "system";
}
