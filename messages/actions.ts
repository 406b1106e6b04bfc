import type { Messages } from "./catalog";

export const actions = {} satisfies Messages;
