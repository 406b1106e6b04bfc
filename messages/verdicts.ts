import type { Messages } from "./catalog";

export const verdicts = {} satisfies Messages;
