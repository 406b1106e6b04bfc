import type { Messages } from "./catalog";

export const incidents = {
  "incidents.error.secrets": [
    "This evidence holds more than {limit, number} different secrets, too many to mask. Choose fewer tasks.",
    "这些证据含有超过 {limit, number} 个不同的机密，无法全部遮盖。请少选一些任务。",
  ],
} satisfies Messages;
