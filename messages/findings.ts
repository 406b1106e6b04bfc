import type { Messages } from "./catalog";

export const findings = {} satisfies Messages;
