// Finds passwords by their position on a command line, as in `sshpass -p VALUE`. A value in such a position is treated
// as a password even if it is an ordinary word.
import { QUOTE_CHAR_PATTERN } from "./syntax";

/** Matches the separator between two arguments: spaces, a line continuation, or the comma in `["mysql", "-p…"]`. */
const ARGUMENT_SEPARATOR = String.raw`(?:${QUOTE_CHAR_PATTERN},\s{0,40}|(?: |\\ {0,8}\n){1,40})`;
const SHELL_WORD_PATTERN = String.raw`[^\s|;&]{1,200}`;
/** Matches any text up to the start of a later argument, without passing the end of the shell command. */
const UP_TO_LATER_ARGUMENT_PATTERN = String.raw`(?:[^\n|;&]|\\ {0,8}\n){0,300}?(?<=[\s"'])`;

const optionPattern = (name: string): string => `${UP_TO_LATER_ARGUMENT_PATTERN}(?:${name})${ARGUMENT_SEPARATOR}(?!-)`;

/**
 * Each entry has patterns for a program's name, for the text between that name and the secret argument, and optionally
 * for a prefix of the argument that is not secret, such as `user:`.
 */
const COMMANDS_WITH_SECRET_ARGUMENT: [program: string, lead: string, skip?: RegExp][] = [
  ["curl", `${UP_TO_LATER_ARGUMENT_PATTERN}(?:-u|--(?:proxy-)?user)(?:=|${ARGUMENT_SEPARATOR})?`, /^[^\s:]*:/],
  ["curl", optionPattern("-b|--cookie"), /^(?=[\w.-]+=)/],
  ["https?(?= )", optionPattern("-a|--auth"), /^[^\s:]+:/],
  [String.raw`mysql\w{0,5}|mariadb(?:-dump)?|7za?|(?:un)?rar`, `${UP_TO_LATER_ARGUMENT_PATTERN}-p`],
  ["sshpass", " -p ?"],
  [
    "(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)?(?= -| mongodb| \\w+ -u)|useradd|usermod",
    optionPattern("-p"),
  ],
  ["(?:un)?zip|sqlcmd|ipmitool|mosquitto_[ps]ub|ssh-keygen", optionPattern("-P|-N")],
  ["redis-(?:cli|server)", optionPattern("-a|--requirepass|--masterauth")],
  ["ldap(?:search|add|modify|delete|whoami)", optionPattern("-w")],
  ["security(?= [a-z]+-[a-z]+| import| export)(?! find-)", optionPattern("-[wpP]")],
  ["keytool|jarsigner", optionPattern("-[a-z]{0,4}(?:store|key)pass")],
  [
    "openssl",
    `${optionPattern("-k|-K|-hmac")}|${UP_TO_LATER_ARGUMENT_PATTERN}pass:| passwd(?: -salt ${SHELL_WORD_PATTERN}| -[^si]\\w{0,4}){0,4} (?!-)`,
  ],
  ["gh secret set", optionPattern("-b|--body")],
  ["create secret", `${UP_TO_LATER_ARGUMENT_PATTERN}--from-literal[= ]`, /^[^=]+=/],
  ["smbclient|lftp", optionPattern("-[uU]"), /^[^%,]+[%,]/],
  [
    "htpasswd",
    ` -\\w{0,4}b\\w{0,4}(?: ${SHELL_WORD_PATTERN}){1,4} (?=${SHELL_WORD_PATTERN}(?: *(?:$|[\\n|;&>])|${QUOTE_CHAR_PATTERN}))`,
  ],
  ["rabbitmqctl (?:add_user|change_password)|net user", ` ${SHELL_WORD_PATTERN} (?![-/*])`],
];

export const SECRET_ARGUMENT_RULES = COMMANDS_WITH_SECRET_ARGUMENT.map(([program, lead, skip]) => ({
  pattern: new RegExp(String.raw`(?<![\w-])(?:${program})(?![\w-])(?:${lead})`, "dg"),
  skip,
}));
