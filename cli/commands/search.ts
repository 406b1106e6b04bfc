import { Command } from "commander";
import { Failure } from "@/lib/i18n/failure";
import { HIT_KINDS } from "@/lib/search-index/kinds";
import { type HomeOptions, serviceScopeFromOptions, withHomeOptions } from "../options";
import { print, printJson, printToStderr, type StyledText } from "../terminal";
import { updateIndex } from "../update-index";

const MAX_HITS = 10_000;

interface SearchCommandOptions extends HomeOptions {
  kind?: string;
  limit: string;
  before?: string;
  json?: boolean;
}

function parseSearchOptions(words: string[], { kind: typed, limit, before }: SearchCommandOptions) {
  const kind = HIT_KINDS.find((name) => name === typed?.trim().toLowerCase());
  if (typed !== undefined && !kind) {
    throw new Failure("bad-input", "error.choice", { name: "--kind", value: typed, choices: HIT_KINDS.join(", ") });
  }
  if (!/^[1-9]\d*$/.test(limit.trim()) || Number(limit) > MAX_HITS) {
    throw new Failure("bad-input", "search.error.limit", { value: limit, most: MAX_HITS });
  }
  if (words.join("").trim() === "") throw new Failure("bad-input", "search.error.empty");
  return { text: words.join(" "), kind, before, limit: Number(limit) };
}

export const searchCommand = withHomeOptions(new Command("search"))
  .description("find text, a name or an id in messages, answers, commands, output, errors, exit records and logs")
  .argument("<text...>", "words that must all occur; put -- before one that starts with a dash")
  .option("--kind <kind>", `only one kind of hit: ${HIT_KINDS.join(", ")}`)
  .option("--limit <count>", "how many hits to print", "100")
  .option("--before <cursor>", "go on from an earlier result's cursor")
  .option("--json", "print JSON")
  .action(async (words: string[], options: SearchCommandOptions) => {
    const query = parseSearchOptions(words, options);
    const scope = await serviceScopeFromOptions(options);
    const { home, t } = scope;
    await updateIndex(scope);
    const { hitLabel, formatIndexingProgress, splitAtMatches, formatHitCountSummary, countHits } = await import(
      "@/lib/search-index/format-results"
    );
    const results = (await import("@/lib/queries/search")).searchIndexAndChatNames(scope, query);
    const total = countHits(results, query.kind);

    const dated = results.hits.map((hit) => ({ ...hit, at: hit.at === null ? null : new Date(hit.at) }));
    if (options.json) printJson({ home: home.path, total, ...results, hits: dated });
    else {
      print(["bold", formatHitCountSummary(t, results, query.kind)], ["dim", `  ${home.path}`]);
      for (const hit of results.hits) {
        print();
        print(
          ["cyan", hitLabel(t, hit)],
          ["red", hit.outdated ? `  ${t("search.outdated")}` : ""],
          ["dim", `  ${hit.at === null ? "" : `${t.dateTime(hit.at)}  `}${hit.href}`],
        );
        print(
          "  ",
          ...splitAtMatches(hit).map((piece, n): StyledText => (n % 2 ? [["bold", "yellow"], piece] : piece)),
        );
      }
    }
    if (results.next) printToStderr(t("search.more", { shown: results.hits.length, total }));
    if (results.lag) printToStderr(formatIndexingProgress(t, results.lag));
    results.gaps.forEach(printToStderr);
  });
