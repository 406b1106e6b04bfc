import type { Messages } from "./catalog";

export const timeline = {} satisfies Messages;
