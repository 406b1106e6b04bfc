// A platform's refusal to send, in words, with the remedy that fits its cause.

import { isPresent } from "@/lib/base/collections";
import type { Delivery } from "@/lib/hermit/delivery";
import type { Phrase, Quotation } from "@/lib/i18n/phrase";
import { refusalCause } from "../../causes";
import { refusalText } from "../../errors";
import type { RemedyStep } from "../../verdict";
import { type Case, quotedText, readableError, restartStep, say, summarizeError } from "../rule";

interface SendRefusalDescription {
  cause: ReturnType<typeof refusalCause>;
  /** For the end of a title. */
  reason: Phrase | Quotation;
  /** A sentence with the platform's own code and words. */
  words: Phrase;
  error: Quotation;
  steps: RemedyStep[];
}

export function describeSendRefusal(
  c: Case,
  adapter: string,
  line: NonNullable<Delivery["refusal"]>,
): SendRefusalDescription {
  const error = refusalText(line);
  const cause = refusalCause(adapter, error);
  const platform = say("platform", { adapter });
  return {
    cause,
    reason: cause ? say(`refusal.${cause}`, { platform }) : summarizeError(line.detail ?? error),
    words: say("refusal.words", { platform, error: readableError(error), reached: cause !== "network" }),
    error: quotedText(error, 2000),
    steps: [{ text: say(`step.refusal.${cause ?? "other"}`, { adapter }) }, cause === "token" && restartStep(c)].filter(
      isPresent,
    ),
  };
}
