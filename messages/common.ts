import type { Messages } from "./catalog";

export const common = {
  "unit.milliseconds": ["{n} ms", "{n} 毫秒"],
  "unit.seconds": ["{n} s", "{n} 秒"],
  "unit.minutes": ["{n} min", "{n} 分钟"],
  "unit.hours": ["{n} h{rest, plural, =0 {} other { # min}}", "{n} 小时{rest, plural, =0 {} other { # 分钟}}"],
  "unit.days": ["{n} d{rest, plural, =0 {} other { # h}}", "{n} 天{rest, plural, =0 {} other { # 小时}}"],

  "certainty.recorded": ["recorded", "有记录"],
  "certainty.inferred": ["inferred", "推断"],
  "certainty.unknown": ["unknown", "未知"],
  "severity.error": ["Error", "错误"],
  "severity.warning": ["Warning", "警告"],
  "severity.info": ["Note", "提示"],

  "error.time": [
    "“{text}” is not a time. Write it like 14:03 or 2026-03-26 14:03.",
    "无法识别时间“{text}”。请写成 14:03 或 2026-03-26 14:03。",
  ],
  "error.dateOrder": [
    "“{text}” could be day first or month first. Put the year first, like 2026-03-26.",
    "“{text}”无法区分日和月。请把年份写在最前面，如 2026-03-26。",
  ],
  "error.clockChange": [
    "The clocks in {zone} changed around “{text}”. Add an offset, like +02:00.",
    "{zone} 在“{text}”前后调整过时钟。请加上时差，如 +02:00。",
  ],
  "error.homeMissing": ["{path} does not exist.", "{path} 不存在。"],
  "error.ledgerAlone": [
    "{path} is outside a Hermit home. Put it, with its -wal file, in a folder named kernel, and give the folder above that.",
    "{path} 不在 Hermit 主目录中。请把它连同 -wal 文件放进名为 kernel 的文件夹，再指定其上一级目录。",
  ],
  "error.notAHome": [
    "{path} is not a Hermit home: it has no kernel or logs folder.",
    "{path} 不是 Hermit 主目录：其中没有 kernel 或 logs 文件夹。",
  ],
  "error.noHome": [
    "No Hermit home was found. Name one with --home, or try “hermit-console --demo”.",
    "没有找到 Hermit 主目录。请用 --home 指定，或试试“hermit-console --demo”。",
  ],
  "error.unknownHome": ["This console has no home named “{name}”.", "此控制台没有名为“{name}”的主目录。"],
  "error.adapter": [
    "This home has no adapter named “{name}”. It has: {known}.",
    "此主目录没有名为“{name}”的适配器。现有：{known}。",
  ],
  "error.zone": [
    "“{name}” is not a time zone. Use a name like Asia/Shanghai or UTC.",
    "“{name}”不是时区名称。请使用 Asia/Shanghai 或 UTC 这样的名称。",
  ],
  "error.choice": [
    "“{value}” is not a valid {name}. Use one of: {choices}.",
    "“{value}”不是有效的 {name}。可选值：{choices}。",
  ],
  "error.number": ["{name} must be a whole number, not “{value}”.", "{name} 必须是整数，而不是“{value}”。"],
  "error.notFound": ["Nothing here has the id “{id}”.", "没有找到 ID 为“{id}”的记录。"],
  "error.noPage": ["There is no page at this address.", "此地址没有对应的页面。"],
  "error.store": [
    "The console’s own data in {path} cannot be opened: {cause}.",
    "无法打开控制台自己的数据 {path}：{cause}。",
  ],
  "error.storeInHome": [
    "HERMIT_CONSOLE_DIR ({path}) is inside a folder that the console must not change. Choose another.",
    "HERMIT_CONSOLE_DIR（{path}）位于控制台不得改动的目录中。请另选一个目录。",
  ],

  "source.unreadable": ["{file} cannot be read: {cause}.", "无法读取 {file}：{cause}。"],
  "source.ledgerEmpty": [
    "{file} holds no ledger: it is empty, or was copied without its -wal file.",
    "{file} 中没有账本：文件为空，或复制时漏掉了 -wal 文件。",
  ],
} satisfies Messages;
