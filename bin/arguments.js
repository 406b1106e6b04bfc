/** @param {string} word */
const isHelpOrVersionFlag = (word) => ["-h", "--help", "-V", "--version"].includes(word);

/**
 * Puts in `serve` where no command was named. A mistyped command stays as it is, to be reported as one.
 * @param {string[]} words @returns {string[]}
 */
export function withDefaultCommand(words) {
  const [first = "-"] = words;
  return first.startsWith("-") && !isHelpOrVersionFlag(first) ? ["serve", ...words] : words;
}
