import type { Messages } from "./catalog";

export const collie = {
  "collie.error.notAFolder": ["{path} is not a folder.", "{path} 不是文件夹。"],
} satisfies Messages;
