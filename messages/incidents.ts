import type { Messages } from "./catalog";

export const incidents = {
  "incidents.keep": ["Keep this evidence", "保留这些证据"],
  "incidents.share": ["Share", "分享"],
  "incidents.error.days": ["A link lasts from 1 to {most} whole days.", "链接的有效期须为 1 到 {most} 之间的整数天。"],
  "incidents.error.secrets": [
    "This evidence holds more than {limit, number} different secrets, too many to mask. Choose fewer tasks.",
    "这些证据含有超过 {limit, number} 个不同的机密，无法全部遮盖。请少选一些任务。",
  ],
} satisfies Messages;
