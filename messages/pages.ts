import type { Messages } from "./catalog";

export const pages = {} satisfies Messages;
