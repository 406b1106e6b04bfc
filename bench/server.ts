import { setTimeout } from "node:timers/promises";
import { withQuery } from "@/lib/base/links";
import { medians, newFolder, Program, timed } from "./programs";
import { homeFlags, type Subject } from "./subject";

const ROUNDS = { warm: 15, timed: 21 };

/** A running `serve`. Requests go to the first of its homes, unless they name another. */
export class Server {
  private constructor(
    readonly subject: Subject,
    readonly program: Program,
    private readonly origin: string,
    /** The token, for a system that cannot tell whose a connection is. */
    private readonly headers: Record<string, string>,
  ) {}

  static async start(subjects: Subject[], store = newFolder(), launcher?: string): Promise<Server> {
    // An incident kept of a service that is dead would be measured with whatever comes first.
    const flags = ["--port", "0", "--no-open", "--no-auto-incidents", ...subjects.flatMap(homeFlags)];
    const program = new Program(["serve", ...flags], store, { launcher });
    const address = new URL(await program.printed(/http:\/\/127\S+(?=\s)/));
    const authorization = `Bearer ${address.searchParams.get("token")}`;
    const server = new Server(subjects[0] as Subject, program, address.origin, { authorization });
    // The first page also loads the server's code.
    await server.get("/");
    return server;
  }

  /** Reads a page to its last byte. */
  async get(href: string): Promise<string> {
    const response = await fetch(this.origin + withQuery(href, this.subject.stated), { headers: this.headers });
    const text = await response.text();
    // A page that shows a refusal still answers 200, and would be measured as very quick.
    if (!response.ok || /<h1[^>]*>(The console failed|The evidence cannot be read)/.test(text)) {
      throw new Error(`${href} was refused with status ${response.status}.`);
    }
    return text;
  }

  async has(href: string): Promise<boolean> {
    return (await fetch(this.origin + href, { method: "HEAD", headers: this.headers })).status !== 404;
  }

  /** Sends a form, and gives the path that it leads on to. */
  async post(href: string, form: Record<string, string> = {}): Promise<string> {
    const request = { method: "POST", body: new URLSearchParams(form), redirect: "manual" } as const;
    const response = await fetch(this.origin + withQuery(href, this.subject.stated), {
      ...request,
      headers: this.headers,
    });
    const location = response.headers.get("location");
    if (!location) throw new Error(`${href} was refused: ${await response.text()}`);
    return new URL(location, this.origin).pathname;
  }

  /** Resolves once a home's index is current. */
  async indexed({ home }: Subject = this.subject): Promise<void> {
    for (; ; await setTimeout(200)) {
      const { lag } = JSON.parse(await this.get(withQuery("/api/search", { q: "nowhere", home: home.name })));
      if (!lag) return;
      if (lag.problem) throw new Error(`The index was not built: ${lag.problem}`);
    }
  }

  /** Asks for an address again and again until `work` is done, and gives the longest that an answer took. */
  async longestWait(href: string, pause: number, work: Promise<unknown>): Promise<number> {
    let [longest, done] = [0, false];
    const finished = work.finally(() => {
      done = true;
    });
    const ask = async (): Promise<void> => {
      for (; !done; await setTimeout(pause)) longest = Math.max(longest, await timed(() => this.get(href)));
    };
    await Promise.all([finished, ask()]);
    return longest;
  }
}

/** The median time of each page, once it is warm. */
export const pageTimes = (...pages: [Server, href: string][]): Promise<number[]> =>
  medians(
    pages.map(
      ([server, href]) =>
        () =>
          server.get(href),
    ),
    ROUNDS,
  );
