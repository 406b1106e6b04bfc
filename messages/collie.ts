import type { Messages } from "./catalog";
import { collieDoctor } from "./collie-doctor";
import { collieFindings } from "./collie-findings";
import { colliePage } from "./collie-page";
import { collieReasons } from "./collie-reasons";

export const collie = {
  "collie.error.notAFolder": ["{path} is not a folder.", "{path} 不是文件夹。"],
  "collie.error.none": [
    "No Collie was found. Name its folders with --config and --state.",
    "没有找到 Collie。请用 --config 和 --state 指定它的目录。",
  ],
  "collie.error.tooMany": [
    "{file} has more than {limit} agents or 1 MiB, which is more than the console checks.",
    "{file} 超过了 {limit} 个代理或 1 MiB，超出了控制台的检查上限。",
  ],
  ...collieReasons,
  ...collieDoctor,
  ...collieFindings,
  ...colliePage,
} satisfies Messages;
