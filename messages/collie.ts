import type { Messages } from "./catalog";

export const collie = {} satisfies Messages;
