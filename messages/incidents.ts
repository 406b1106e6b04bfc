import type { Messages } from "./catalog";

export const incidents = {} satisfies Messages;
