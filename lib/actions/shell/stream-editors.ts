// Rules that work out the effects of sed, awk and perl commands. A script counts as read-only only if none of its
// syntax can write a file or run a program.
import { ruleFromOptions } from "./rule";

const SED_REGEX_LITERAL = String.raw`/(?:\\.|[^/\\\n])*/[IM]*`;
const SED_ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|[+~]\d+|${SED_REGEX_LITERAL})`;
const SED_ADDRESS_RANGE = new RegExp(String.raw`[\s;]*(?:${SED_ADDRESS}(?:\s*,\s*${SED_ADDRESS})?)?[\s!]*`, "y");
const SED_SUBSTITUTION = String.raw`[sy]([^\w\s\\])((?:\\.|(?!\1)[^\\\n])*)\1(?:\\[^]|(?!\1)[^\\\n])*\1[gpiImM\d]*`;
const HARMLESS_SED_COMMAND = new RegExp(
  String.raw`\{|(?:${SED_SUBSTITUTION}|[}pPdDnNgGhHxz=]|[qQl] ?\d*|[:btT] *\w*)[ \t]*(?=[;}\n]|$)|$`,
  "y",
);

/**
 * Whether a sed pattern ends inside a bracket expression. That means that the script was split in the wrong place: in
 * `/[/]/`, for example, the second slash does not end the pattern, although `SED_REGEX_LITERAL` stops there.
 */
const hasUnclosedBracket = (pattern: string): boolean =>
  pattern
    .replace(/\\./g, "")
    .replace(/\[:\w+:\]/g, "x")
    .replace(/\[\^?\]?/g, "[")
    .split("]")
    .at(-1)
    ?.includes("[") ?? false;

function isReadOnlySedScript(script: string): boolean {
  for (let at = 0; at < script.length; at = HARMLESS_SED_COMMAND.lastIndex) {
    SED_ADDRESS_RANGE.lastIndex = at;
    const addresses = SED_ADDRESS_RANGE.exec(script)?.[0] ?? "";
    HARMLESS_SED_COMMAND.lastIndex = at + addresses.length;
    const command = HARMLESS_SED_COMMAND.exec(script);
    const patterns = [command?.[2] ?? "", ...(addresses.match(new RegExp(SED_REGEX_LITERAL, "g")) ?? [])];
    if (!command || patterns.some(hasUnclosedBracket)) return false;
  }
  return true;
}

export const sed = ruleFromOptions({ valued: "-e --expression -l -f --file", attached: "-i -I" }, (parsed, shell) => {
  const given = parsed.all("-e --expression").map(({ value }) => value);
  // Without `-e`, the script is the first operand that is not empty. Empty operands are skipped because macOS's sed
  // takes the backup suffix as a separate argument, which is nearly always empty: `sed -i '' SCRIPT FILE`.
  const scripts = given.length > 0 ? given : [parsed.operands.find(({ value }) => value !== "")];
  if (parsed.has("-i -I --in-place")) {
    const words = parsed.operands.filter(({ value }) => value !== "");
    const files = given.length > 0 || parsed.has("-f --file") ? words : words.slice(1);
    // In macOS's `sed -i .bak SCRIPT FILE`, a backup suffix comes before the script, so skip one more operand to reach
    // the files.
    const hasSuffix = /^\.\w+$/.test(words[0]?.value ?? "") && files.length > 1;
    if (files.length === 0) shell.does("writes");
    for (const file of files.slice(hasSuffix ? 1 : 0)) shell.writes(file);
  }
  const known = parsed.only("-n --quiet --silent -E -r --regexp-extended -s -u -z --posix --in-place");
  if (
    !known ||
    parsed.has("-f --file") ||
    !scripts.every((script) => typeof script?.value === "string" && isReadOnlySedScript(script.value))
  ) {
    shell.doubt();
  }
});

/** The rule for `perl`. A script's effects are unknown, but with `-i` the files given are also reported as written. */
export const perl = ruleFromOptions(
  { valued: "-e -E", attached: "-i -M -I -F" },
  ({ has, options, operands }, shell) => {
    if (options.length !== 1 || operands.length > 0 || !has("-v --version")) shell.doubt();
    if (has("-i") && has("-e -E")) for (const file of operands) shell.writes(file);
  },
);

const AWK_STRING = String.raw`"(?:\\.|[^"\\\n])*"`;
const AWK_BRACKET_EXPRESSION = String.raw`\[(?!\^?\])(?:\[:\w+:\]|[^[\]\\/\n])*\]`;
const AWK_REGEX_LITERAL = String.raw`/(?<=(?:^|[(,{};!~&|])\s*/)(?:\\.|${AWK_BRACKET_EXPRESSION}|[^[/\\\n])*/`;
/**
 * Matches awk's string and regex literals. After a comment, or a slash that may be a division, literals cannot be
 * recognised reliably, so the rest of the program is captured as code.
 */
const AWK_LITERAL = new RegExp(`${AWK_STRING}|${AWK_REGEX_LITERAL}|(["/#][^]*)`, "g");

/** Whether an awk program only reads. `>` is a redirection only in a print statement; elsewhere it is a comparison. */
function isReadOnlyAwkProgram(program: string): boolean {
  const code = program.replace(AWK_LITERAL, (_, rest = "") => ` ${rest.replace(/[;}]/g, " ")}`);
  const redirects = code.split(/[;}]/).some((statement) => statement.split("print").slice(1).join("").includes(">"));
  return !redirects && !/system|getline|ARGV|SYMTAB|@|\\\n|\|/.test(code.replaceAll("||", ""));
}

export const awk = ruleFromOptions(
  { valued: "-F -v", ordered: true },
  ({ only, operands: [program, ...files] }, shell) => {
    if (!only("") || typeof program?.value !== "string" || !isReadOnlyAwkProgram(program.value)) shell.doubt();
    if (files.some(({ start }) => start.startsWith("/inet"))) shell.does("network");
  },
);
