import type { Messages } from "./catalog";

export const integrity = {} satisfies Messages;
