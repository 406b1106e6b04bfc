import type { Messages } from "./catalog";

export const watch = {} satisfies Messages;
