import { type ProgramRule, pathInsideFolder, ruleForEachName, ruleFromOptions, ruleWithEffects } from "./rule";

const CURL_OUTPUT_OPTIONS = "-o --output -D --dump-header -c --cookie-jar";
const CURL_VALUE_OPTIONS = `${CURL_OUTPUT_OPTIONS} -H --header -X --request -d --data --data-raw --data-binary --data-urlencode --json -u --user -A -e -m --max-time --connect-timeout --retry -F --form -b -x --url -w --write-out`;
const CURL_FLAGS =
  "-s --silent -S --show-error -L --location -f --fail -i -I --head -k --insecure -v -G -4 -6 --compressed";

export const NETWORK_PROGRAM_RULES: Record<string, ProgramRule> = {
  ...ruleForEachName("ping ping6 dig host nslookup whois traceroute", ruleWithEffects("network")),
  ...ruleForEachName("ssh sftp nc ncat telnet ftp socat gh", ruleWithEffects("network", "unknown")),
  scp: ruleWithEffects("writes", "network", "unknown"),
  curl: ruleFromOptions({ valued: CURL_VALUE_OPTIONS }, ({ all, has, only }, shell) => {
    shell.does("network");
    for (const { value } of all(CURL_OUTPUT_OPTIONS)) if (value?.value !== "-") shell.writes(value);
    // curl's `--write-out` format can write to a file with `%output`. The format can also be loaded from a file with
    // `@FILE`, whose content the console cannot see. In both cases, report the effects as unknown.
    if (all("-w --write-out").some(({ value }) => /^@|%output/.test(value?.value ?? "@"))) shell.doubt();
    if (has("-O --remote-name")) shell.does("writes");
    if (!only(`${CURL_FLAGS} -O --remote-name`)) shell.doubt();
  }),
  wget: ruleFromOptions({ valued: "-O --output-document -T -t -P --header" }, ({ all, has, only }, shell) => {
    shell.does("network");
    const outputs = all("-O --output-document");
    if (outputs.length === 0 && !has("--spider")) shell.does("writes");
    for (const { value } of outputs) if (value?.value !== "-") shell.writes(value);
    if (!only("-q --quiet -c -S --spider --no-check-certificate")) shell.doubt();
  }),
  rsync: ruleFromOptions({ valued: "--exclude --include" }, ({ options, operands, has, only }, shell) => {
    shell.does("writes");
    if (operands.some(({ text }) => /^[^/]*:/.test(text))) shell.does("network");
    const mirrors = options.some(({ name }) => name.startsWith("--del"));
    const moves = has("--remove-source-files");
    const folders = [...(moves ? operands.slice(0, -1) : []), ...(mirrors ? operands.slice(-1) : [])];
    if (folders.length > 0 && !has("-n --dry-run")) shell.deletes(folders.map(pathInsideFolder));
    if (!only("-a -v -z -r -h -P -u -n --dry-run --progress --delete --remove-source-files")) shell.doubt();
  }),
};
