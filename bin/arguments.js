/** @param {string} word */
const isHelpOrVersionFlag = (word) => ["-h", "--help", "-V", "--version"].includes(word);

/**
 * Makes `serve` the default command, by prepending it when the arguments are empty or begin with an option other than
 * help or version. Any other first word is left alone, so that a mistyped command is reported as an error.
 * @param {string[]} words @returns {string[]}
 */
export function withDefaultCommand(words) {
  const [first = "-"] = words;
  return first.startsWith("-") && !isHelpOrVersionFlag(first) ? ["serve", ...words] : words;
}
