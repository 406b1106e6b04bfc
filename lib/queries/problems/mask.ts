import { oneLine } from "@/lib/base/text";
import type { ProblemHeading } from "@/lib/diagnosis/history/occurrence";
import type { Home } from "@/lib/hermit/homes";
import type { Phrase, PhraseValue, Quotation } from "@/lib/i18n/phrase";
import { createRedactor } from "@/lib/redaction/redact";
import { redactionKey } from "@/lib/store/keys";

const MAX_ERROR_LENGTH = 600;

/**
 * Creates a function that masks secrets in a problem's heading before it is stored. An error can quote an API key, and
 * the store is kept even after the home is deleted.
 */
export function createHeadingMasker(home: Home): (heading: ProblemHeading) => ProblemHeading {
  const redactor = createRedactor(redactionKey(), [home]);
  function maskQuotation({ source, ...quotation }: Quotation): Quotation {
    redactor.learn([source ?? ""]);
    return { ...quotation, quote: oneLine(redactor.redact(quotation.quote), MAX_ERROR_LENGTH) };
  }
  const maskValue = (value: PhraseValue): PhraseValue =>
    value === null || typeof value !== "object"
      ? value
      : "key" in value
        ? maskPhrase(value)
        : "quote" in value
          ? maskQuotation(value)
          : value;
  const maskPhrase = ({ key, values }: Phrase): Phrase => ({
    key,
    values: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, maskValue(value)])),
  });
  return ({ code, title, error }) => ({ code, error: error && maskQuotation(error), title: maskPhrase(title) });
}
