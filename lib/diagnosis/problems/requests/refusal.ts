// Describes why a chat platform refused to send a message, and suggests a remedy for that cause.

import { isPresent } from "@/lib/base/collections";
import type { Delivery } from "@/lib/hermit/delivery";
import type { Phrase, Quotation } from "@/lib/i18n/phrase";
import { classifySendRefusal } from "../../causes";
import { formatSendRefusal } from "../../errors";
import type { RemedyStep } from "../../verdict";
import { type Case, formatErrorForDisplay, quotedText, restartStep, say, summarizeError } from "../rule";

interface SendRefusalDescription {
  cause: ReturnType<typeof classifySendRefusal>;
  /** A short reason for the refusal, to append to a problem's title. */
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
  const error = formatSendRefusal(line);
  const cause = classifySendRefusal(adapter, error);
  const platform = say("platform", { adapter });
  return {
    cause,
    reason: cause ? say(`refusal.${cause}`, { platform }) : summarizeError(line.detail ?? error),
    words: say("refusal.words", { platform, error: formatErrorForDisplay(error), reached: cause !== "network" }),
    error: quotedText(error, 2000),
    steps: [{ text: say(`step.refusal.${cause ?? "other"}`, { adapter }) }, cause === "token" && restartStep(c)].filter(
      isPresent,
    ),
  };
}
