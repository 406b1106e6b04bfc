import type { ReactNode } from "react";

/** A hidden random value that lets the server ignore the second submission when a form's button is double-clicked. */
export const DoubleSubmitGuard = (): ReactNode => <input type="hidden" name="once" value={crypto.randomUUID()} />;
