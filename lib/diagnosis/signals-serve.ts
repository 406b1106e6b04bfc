// Decides whether a shell command that the bot ran would stop or reload the bot's own `hermit serve` process.
import { parse } from "shell-quote";

const SHELL_COMMAND_PREFIX_PATTERN = /^(?:sudo|nohup|setsid|exec|env|command|xargs|then|do|else|\{|-\w+|\w+=.*)$/;
const SHELL_NAME_PATTERN = /^(?:ba|z|da)?sh$/;
const STOP_ARGUMENTS_BY_PROGRAM: Record<string, RegExp> = {
  launchctl: /^(?:kickstart|bootout|unload|stop|kill|remove) .*com\.hermit\.serve/,
  systemctl: /\b(?:restart|stop|kill) .*hermit/,
  supervisorctl: /\b(?:restart|stop) .*hermit/,
  docker: /\b(?:restart|stop|kill|down)\b.* hermit\b/,
  make: /\benv-(?:restart|down)\b/,
  "hermit-envctl.sh": /\b(?:restart|down)\b/,
  hermit: /^autostart (?:en|dis)able/,
};

/** Splits shell source into commands, each a list of arguments. Drops wrappers such as `sudo`; expands no variables. */
function parseShellCommands(source: string): string[][] {
  const commands: string[][] = [[]];
  try {
    for (const token of parse(source.replaceAll("\n", ";"), (name) => `$${name}`)) {
      const word = typeof token === "string" ? token : "pattern" in token ? token.pattern : null;
      if (word === null) commands.push([]);
      else if (commands.at(-1)?.length || !SHELL_COMMAND_PREFIX_PATTERN.test(word)) commands.at(-1)?.push(word);
    }
  } catch {
    return [];
  }
  return commands.flatMap(([program = "", ...rest]) => {
    const name = program.split("/").at(-1) ?? "";
    return SHELL_NAME_PATTERN.test(name) && /^-\w*c$/.test(rest[0] ?? "")
      ? parseShellCommands(rest[1] ?? "")
      : [[name, ...rest]];
  });
}

/** Whether one of these arguments of `pkill`, `pgrep` or `grep` would match the command line of `hermit serve`. */
function matchesServeProcess(words: string[], adapter: string): boolean {
  const lines = ["python3 hermit", "python -m hermit.surfaces.cli.main"].map(
    (start) => `${start} serve --adapter ${adapter}`,
  );
  const patterns = words
    .filter((word) => !word.startsWith("-"))
    .map((word) => word.replace(/[[\]\\]/g, "").split(/\.?\*/));
  return patterns.some(
    (parts) => parts.join("").length > 4 && lines.some((line) => parts.every((part) => line.includes(part))),
  );
}

export function commandEffectOnService(source: string, adapter: string, pids: number[]): "ends" | "reloads" | null {
  const commands = parseShellCommands(source);
  const looksItUp =
    source.includes(`serve-${adapter}.pid`) ||
    source.includes("serve-*.pid") ||
    commands.some(
      ([program, ...words]) => /^(?:pgrep|pidof|grep)$/.test(program ?? "") && matchesServeProcess(words, adapter),
    );
  const effects = commands.map(([program = "", ...words]) => {
    const line = words.join(" ");
    if (program === "hermit" && words[0] === "reload") return "reloads";
    if (Object.hasOwn(STOP_ARGUMENTS_BY_PROGRAM, program))
      return STOP_ARGUMENTS_BY_PROGRAM[program]?.test(line) ? "ends" : null;
    if (/^(?:reboot|shutdown|poweroff)$/.test(program)) return "ends";
    const targets = words.filter((word, index) => index > 0 || !word.startsWith("-"));
    const named = targets.some((word) => word === "$PPID" || word === "-1" || pids.includes(Number(word)));
    const computed = looksItUp && !targets.some((word) => /^\d{2,}$/.test(word));
    const aimed =
      program === "kill"
        ? named || computed
        : /^(?:pkill|killall)$/.test(program) &&
          (matchesServeProcess(words, adapter) || source.includes(`serve-${adapter}.pid`));
    if (!aimed || /^-(?:0|l|s 0)\b/.test(line)) return null;
    return /^-(?:s )?(?:SIG)?(?:HUP|1) /.test(line) ? "reloads" : "ends";
  });
  return effects.includes("ends") ? "ends" : (effects.find(Boolean) ?? null);
}
