import type { Messages } from "./catalog";

export const search = {} satisfies Messages;
