/** @param {string} word */
const isHelpOrVersionFlag = (word) => ["-h", "--help", "-V", "--version"].includes(word);

/**
 * Prepends `serve` to arguments that name no command. A mistyped command is left as is, so that it causes an error.
 * @param {string[]} words @returns {string[]}
 */
export function withDefaultCommand(words) {
  const [first = "-"] = words;
  return first.startsWith("-") && !isHelpOrVersionFlag(first) ? ["serve", ...words] : words;
}
