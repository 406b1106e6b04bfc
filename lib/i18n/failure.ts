import { errorMessage } from "@/lib/base/text";
import { createTranslator, type MessageKey, type MessageParams, type Translator } from "./translator";

/** The HTTP status that each kind of failure answers with. */
export const HTTP_STATUS_BY_FAILURE_KIND = {
  "bad-input": 400,
  "not-found": 404,
  "too-large": 413,
  unreadable: 409,
  gone: 410,
} as const;

/** A failure that the user can act on. It keeps its message's key, so that each view can use its own language. */
export class Failure extends Error {
  constructor(
    readonly kind: keyof typeof HTTP_STATUS_BY_FAILURE_KIND,
    readonly key: MessageKey,
    readonly params: MessageParams = {},
  ) {
    super(createTranslator("en", "UTC")(key, params));
  }
}

/** An invalid value in a form field. The page is shown without the value, and with the message beside the field. */
export class FieldFailure extends Failure {
  constructor(
    readonly field: string,
    key: MessageKey,
    params: MessageParams,
  ) {
    super("bad-input", key, params);
  }
}

/** The message to show for an error. Anything but a `Failure` is reported as a bug in the console. */
export const explainError = (error: unknown, t: Translator): string =>
  error instanceof Failure ? t(error.key, error.params) : t("error.fault", { cause: errorMessage(error) });
