import type { Messages } from "./catalog";

export const incidentErrors = {
  "incidents.error.secrets": [
    "This evidence holds more than {limit, number} different secrets, too many to mask. Choose fewer tasks.",
    "这些证据含有超过 {limit, number} 个不同的机密，无法全部遮盖。请少选一些任务。",
  ],
  "incidents.error.followed": [
    "This incident cannot be marked by hand: either it has no problem, or the console notes its end by itself.",
    "这份事故记录不能手动标记：它没有对应的问题，或者控制台会自行记录它何时恢复。",
  ],
  "incidents.error.tasks": ["An incident holds at most {limit} tasks.", "一份事故记录最多包含 {limit} 个任务。"],
  "incidents.error.tooLarge": [
    "This incident is too large: the limit is {megabytes} MB and {values, number} values. Nothing was stored.",
    "这份事故记录过大：上限为 {megabytes} MB、{values, number} 个值。未保存任何内容。",
  ],
  "incidents.error.tooDeep": [
    "This file nests more than {depth} levels deep, which no incident does. Nothing was imported.",
    "此文件的嵌套超过 {depth} 层，不可能是事故记录。未导入任何内容。",
  ],
  "incidents.error.notIncident": [
    "This is not an incident’s JSON file. Its HTML and Markdown files cannot be imported.",
    "这不是事故记录的 JSON 文件。HTML 和 Markdown 文件无法导入。",
  ],
  "incidents.error.notJson": [
    "This file is not complete JSON, and may have been cut short: {cause}",
    "此文件不是完整的 JSON，可能已被截断：{cause}",
  ],
  "incidents.error.encoding": [
    "This file is not UTF-8 text. Export it again, and send it as a file.",
    "此文件不是 UTF-8 文本。请重新导出，并以文件形式发送。",
  ],
  "incidents.error.newer": [
    "This incident is in format {version}, and this console reads up to format {known}. Update hermit-console to open it.",
    "这份事故记录的格式版本为 {version}，而此控制台最高只能读取版本 {known}。请升级 hermit-console 后再打开。",
  ],
  "incidents.error.newerStore": [
    "A newer hermit-console wrote {path}, and this one leaves it as it is. Update hermit-console, or set HERMIT_CONSOLE_DIR to another folder.",
    "{path} 由更新版本的 hermit-console 写入，当前版本不会改动它。请升级 hermit-console，或将 HERMIT_CONSOLE_DIR 设为其他目录。",
  ],
  "incidents.error.store": [
    "The console cannot use its own database, {path}: {cause}. Free some space or make it writable. If it is damaged, move it aside, or set HERMIT_CONSOLE_DIR to another folder.",
    "控制台无法使用自己的数据库 {path}：{cause}。请释放磁盘空间或赋予写权限；如果文件已损坏，请将其移走，或将 HERMIT_CONSOLE_DIR 设为其他目录。",
  ],
  "incidents.error.lockedStore": [
    "Another program is holding a lock on the console’s database, {path}. Nothing was saved. Close that program, or try again in a moment.",
    "另一个程序锁住了控制台的数据库 {path}，未保存任何内容。请关闭该程序，或稍后重试。",
  ],
  "incidents.error.noHome": [
    "This incident was not captured from a Hermit folder on this machine, so no task can be added.",
    "这份事故记录不是从本机的 Hermit 目录保留的，无法添加任务。",
  ],
  "incidents.error.olderMasks": [
    "This incident has masks from an earlier release, which cannot be applied to a new task. Keep the task as an incident of its own.",
    "这份事故记录含有旧版本所做的遮盖，无法应用到新任务上。请把该任务单独保留为一份事故记录。",
  ],
  "incidents.error.malformed": [
    "This incident is damaged: “{field}” is missing or wrong.",
    "这份事故记录已损坏：“{field}”缺失或有误。",
  ],
  "incidents.error.words": [
    "A title holds at most {title} characters, and notes {notes, number}.",
    "标题最多 {title} 个字符，备注最多 {notes, number} 个字符。",
  ],
  "incidents.error.longText": [
    "This file holds a text of over {limit, number} characters, which no incident does. Nothing was imported.",
    "此文件中有一段文字超过 {limit, number} 个字符，不可能是事故记录。未导入任何内容。",
  ],
  "incidents.error.unmasked": [
    "This file has over {limit, number} passwords or keys that are not masked, which no incident does. Nothing was imported.",
    "此文件中有超过 {limit, number} 处未遮盖的密码或密钥，不可能是事故记录。未导入任何内容。",
  ],
  "incidents.error.redaction": [
    "Masking the secrets in this file took too much time or memory ({cause}). Nothing was imported.",
    "遮盖此文件中的机密耗时过长或内存不足（{cause}）。未导入任何内容。",
  ],
  "incidents.error.notSuspect": [
    "“{text}” is not among the strings that only look like a credential. A secret that is certain stays masked.",
    "“{text}”不属于疑似凭据，无法显示。已确定的机密始终保持遮盖。",
  ],
  "incidents.error.form": ["This form is over 1 MB.", "表单内容超过 1 MB。"],
  "incidents.error.maskLength": [
    "A text to mask has from {shortest} to {longest} characters.",
    "要遮盖的文字须为 {shortest} 到 {longest} 个字符。",
  ],
  "incidents.error.maskAbsent": [
    "“{text}” does not occur in this incident, so nothing was masked.",
    "这份事故记录中没有出现“{text}”，未遮盖任何内容。",
  ],
  "incidents.error.row": [
    "The teammate’s copy has no such row. It may be a log line that is left out.",
    "同事看到的副本中没有这一行。它可能是已被略去的日志行。",
  ],
  "incidents.error.days": ["A link lasts from 1 to {most} whole days.", "链接的有效期须为 1 到 {most} 之间的整数天。"],
  "incidents.error.extension": [
    "The name of {path} must end in .html, .md or .json.",
    "{path} 的文件名必须以 .html、.md 或 .json 结尾。",
  ],
  "incidents.error.insideHome": [
    "{path} is inside a Hermit folder or a Collie folder, which the console never changes. Choose another folder.",
    "{path} 位于 Hermit 目录或 Collie 目录中，而控制台不会改动这些目录。请另选一个目录。",
  ],
  "incidents.error.write": ["Cannot write {path}: {cause}.", "无法写入 {path}：{cause}。"],
} satisfies Messages;
