// Passwords that are given to a program by their place on its command line. Any word may be one, however plain.
import { QUOTE } from "./syntax";

/** From one argument to the next: on a line, across a continued line, or in a list such as `["mysql", "-p…"]`. */
const GAP = String.raw`(?:${QUOTE},\s{0,40}|(?: |\\ {0,8}\n){1,40})`;
const WORD = String.raw`[^\s|;&]{1,200}`;
/** Skips ahead, within the same command, to the start of a later argument. */
const UP_TO = String.raw`(?:[^\n|;&]|\\ {0,8}\n){0,300}?(?<=[\s"'])`;

const option = (name: string): string => `${UP_TO}(?:${name})${GAP}(?!-)`;

/** A program, what leads from it to the value, and what comes before the password inside that value. */
const USAGES: [program: string, lead: string, skip?: RegExp][] = [
  ["curl", `${UP_TO}(?:-u|--(?:proxy-)?user)(?:=|${GAP})?`, /^[^\s:]*:/],
  ["curl", option("-b|--cookie"), /^(?=[\w.-]+=)/],
  ["https?(?= )", option("-a|--auth"), /^[^\s:]+:/],
  [String.raw`mysql\w{0,5}|mariadb(?:-dump)?|7za?|(?:un)?rar`, `${UP_TO}-p`],
  ["sshpass", " -p ?"],
  [
    "(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)?(?= -| mongodb| \\w+ -u)|useradd|usermod",
    option("-p"),
  ],
  ["(?:un)?zip|sqlcmd|ipmitool|mosquitto_[ps]ub|ssh-keygen", option("-P|-N")],
  ["redis-(?:cli|server)", option("-a|--requirepass|--masterauth")],
  ["ldap(?:search|add|modify|delete|whoami)", option("-w")],
  ["security(?= [a-z]+-[a-z]+| import| export)(?! find-)", option("-[wpP]")],
  ["keytool|jarsigner", option("-[a-z]{0,4}(?:store|key)pass")],
  ["openssl", `${option("-k|-K|-hmac")}|${UP_TO}pass:| passwd(?: -salt ${WORD}| -[^si]\\w{0,4}){0,4} (?!-)`],
  ["gh secret set", option("-b|--body")],
  ["create secret", `${UP_TO}--from-literal[= ]`, /^[^=]+=/],
  ["smbclient|lftp", option("-[uU]"), /^[^%,]+[%,]/],
  ["htpasswd", ` -\\w{0,4}b\\w{0,4}(?: ${WORD}){1,4} (?=${WORD}(?: *(?:$|[\\n|;&>])|${QUOTE}))`],
  ["rabbitmqctl (?:add_user|change_password)|net user", ` ${WORD} (?![-/*])`],
];

export const COMMANDS = USAGES.map(([program, lead, skip]) => ({
  pattern: new RegExp(String.raw`(?<![\w-])(?:${program})(?![\w-])(?:${lead})`, "dg"),
  skip,
}));
