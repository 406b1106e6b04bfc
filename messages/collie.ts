import type { Messages } from "./catalog";
import { collieDoctor } from "./collie-doctor";
import { collieFindings } from "./collie-findings";
import { colliePage } from "./collie-page";
import { collieReasons } from "./collie-reasons";

export const collie = {
  "collie.error.notAFolder": ["{path} is not a folder.", "{path} 不是目录。"],
  "collie.error.none": [
    "No Collie was found. Name its folders with --config and --state.",
    "没有找到 Collie。请用 --config 和 --state 指定它的目录。",
  ],
  "collie.error.tooMany": [
    "{file} is too large to check: the limit is {limit} agents and 1 MiB.",
    "{file} 太大，控制台最多检查 {limit} 个智能体、1 MiB。",
  ],
  ...collieReasons,
  ...collieDoctor,
  ...collieFindings,
  ...colliePage,
} satisfies Messages;
