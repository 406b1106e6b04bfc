import type { Messages } from "./catalog";

export const audit = {
  "nav.audit": ["Audit", "审计"],
  "audit.about": [
    "Which secrets got out, which files the bot changed, and what it did without asking.",
    "哪些密钥泄露了，机器人改过哪些文件，哪些操作没问人就做了。",
  ],
  "audit.overview": ["Overview", "总览"],
  "audit.showAll": ["Show all {count, number}", "查看全部 {count, number} 项"],
  "audit.secrets": ["Secrets", "密钥"],
  "audit.secrets.about": [
    "Replace these, starting at the top. Their values are not shown here.",
    "从上往下依次更换。这里不显示密钥的值。",
  ],
  "audit.secrets.none": [
    "No secret was found in messages, commands or output. Hermit does not record what read_file returns.",
    "消息、命令和输出里都没有发现密钥。read_file 读到的内容，Hermit 没有记录。",
  ],
  "audit.files": ["Files", "文件"],
  "audit.files.about": ["The last change to each. Open one for its history.", "每个文件最近的一次改动，点开可看历史。"],
  "audit.files.none": ["No call names a file that it changed.", "没有哪次调用写明改动了文件。"],
  "audit.unasked": ["Ran without asking", "未经审批就执行"],
  "audit.unasked.about": [
    "Writes, deletions and network calls that nobody approved.",
    "没有人批准过的写入、删除和联网操作。",
  ],
  "audit.unasked.none": [
    "No call is known to have written, deleted or used the network without approval.",
    "没有发现未经审批的写入、删除或联网操作。",
  ],
  "audit.unjudged": ["Could not be judged", "无法判断"],
  "audit.unjudged.about": [
    "Scripts, patterns and tools that do not name their files.",
    "脚本、通配符，以及没有写明文件的工具。",
  ],
  "audit.unjudged.none": ["Every call could be judged.", "所有调用都能判断。"],
  "audit.unjudged.count": [
    "{count, plural, one {# call} other {# calls}} with unknown effects may have changed other files.",
    "有 {count, number} 次调用影响不明，可能还改动了别的文件。",
  ],
  "audit.gap.unread": [
    "{count, plural, one {# stored input or output is} other {# stored inputs or outputs are}} missing or damaged, so these lists may lack something.",
    "有 {count, number} 份输入或输出的存档缺失或损坏，下面的列表可能不全。",
  ],
  "audit.column.time": ["Time", "时间"],
  "audit.column.file": ["File", "文件"],
  "audit.column.change": ["Last change", "最近改动"],
  "audit.column.asker": ["Asked by", "发起人"],
  "audit.column.approval": ["Approval", "审批"],
  "audit.column.call": ["Call", "调用"],
  "audit.column.effect": ["Effect", "影响"],
  "audit.column.note": ["Note", "备注"],

  "audit.unnamed": ["Unnamed secret", "没有名称的密钥"],
  "audit.source": ["Printed by", "来自"],
  "audit.reach.group": ["posted in a group by the bot", "被机器人发到了群里"],
  "audit.reach.pastedInGroup": ["pasted in a group", "被人贴到了群里"],
  "audit.reach.answered": ["repeated in an answer", "出现在回复里"],
  "audit.reach.sent": ["sent in a command", "随命令发了出去"],
  "audit.reach.pasted": ["pasted in a message", "被人贴在消息里"],
  "audit.reach.inJob": ["written in a job’s prompt", "写在定时任务的提示词里"],
  "audit.reach.read": ["read by the model", "被模型读到"],
  "audit.onCard": [
    "Hermit’s card in the group may show this command too.",
    "Hermit 发在群里的卡片上也可能有这条命令。",
  ],
  "audit.otherTimes": [
    "{count, plural, one {# other time} other {# other times}}{shown, plural, =0 {} other {, with the worst # shown}}",
    "另有 {count, number} 次{shown, plural, =0 {} other {，列出最严重的 # 次}}",
  ],
  "audit.mark": ["Mark as rotated", "标记为已更换"],
  "audit.unmark": ["Undo", "撤销标记"],
  "audit.rotatedAt": ["Marked as rotated: {time}", "已标记为更换：{time}"],
  "audit.seenAgain": [
    "It turned up again after you marked it as rotated ({time}), so it may still be in use.",
    "标记为已更换（{time}）之后它又出现了，可能还在使用。",
  ],
  "audit.state.rotated": ["rotated", "已更换"],
  "audit.state.seen-again": ["seen again since it was marked as rotated", "标记为已更换后又出现"],
  "audit.inTask": [
    "{count, plural, one {A secret} other {# secrets}} came up in this task. {name} was {reach}.",
    "这个任务里出现了 {count} 个密钥。{name} {reach}。",
  ],
  "audit.inTask.link": ["See what to rotate", "查看需要更换的密钥"],

  "audit.change.writes": ["Written", "写入"],
  "audit.change.created": ["Created", "新建"],
  "audit.change.deletes": ["Deleted", "删除"],
  "audit.change.moves": ["Moved away", "移走"],
  "audit.change.tried": [
    "{effect, select, writes {Write} moves {Move} other {Deletion}}: {result}",
    "{effect, select, writes {写入} moves {移动} other {删除}}：{result}",
  ],
  "audit.change.perhaps": [
    "Perhaps {effect, select, writes {written} moves {moved} other {deleted}}{result, select, failed { (the command failed)} other {}}",
    "可能已{effect, select, writes {写入} moves {移走} other {删除}}{result, select, failed {（命令失败了）} other {}}",
  ],
  "audit.changes": ["{count, number} changes", "共 {count, number} 次改动"],
  "audit.askedBy": ["asked by {name}", "{name} 发起"],
  "audit.decided.by": [
    "{approval, select, granted {approved} other {denied}} by {name}",
    "{name} {approval, select, granted {批准} other {拒绝}}",
  ],
  "audit.decided.byOther": ["approved by {name}, not the asker", "{name} 批准（不是发起人）"],
  "audit.decided.unnamed": [
    "{approval, select, granted {approved} other {denied}}, no name recorded",
    "{approval, select, granted {已批准} other {已拒绝}}，没有记录是谁",
  ],
  "audit.mistaken": [
    "Hermit mistook a command that does more than read for a read-only one, and ran it without asking.",
    "Hermit 把一条不只是读取的命令误当成只读，没问任何人就执行了。",
  ],
  "audit.attempt": [
    "{refused, select, true {The sub-agent tried and failed:} other {The sub-agent ran:}}",
    "{refused, select, true {子代理尝试过，没成功：} other {子代理执行了：}}",
  ],
  "audit.attempts.unknown": ["The log does not show what the sub-agent did.", "日志里看不到子代理做了什么。"],

  "audit.file.about": [
    "{count, plural, one {# change} other {# changes}} by the bot, newest first. Changes by others are not recorded.",
    "机器人的 {count, number} 次改动，新的在前。其他人的改动没有记录。",
  ],
  "audit.file.request": ["“{text}”", "“{text}”"],
  "audit.file.before": ["What it held before", "改动前的内容"],
  "audit.file.notKept": ["Hermit kept no copy from just before this change.", "Hermit 没有保存这次改动前的内容。"],
  "audit.file.lastWritten": [
    "This is what the bot had last written to it ({time}):",
    "下面是机器人上一次写入的内容（{time}）：",
  ],
  "audit.file.empty": ["The file was empty.", "文件是空的。"],

  "audit.cli.heading": ["Audit of {home}. Times are in {zone}.", "{home} 的审计。时区：{zone}。"],
  "audit.cli.more": ["{count, number} more. --json lists them all.", "还有 {count, number} 项，加 --json 可全部列出。"],
  "audit.cli.rotate": [
    "Once you have replaced one, give its id to: hermit-console audit --rotated ID",
    "更换之后，用它的编号运行：hermit-console audit --rotated ID",
  ],
  "audit.cli.marked": ["Marked as rotated.", "已标记为更换。"],
  "audit.error.secret": ["This home has no secret with the id “{id}”.", "这个目录里没有编号为“{id}”的密钥。"],
  "audit.error.file": ["No call of the bot names the file “{path}”.", "机器人的调用里没有提到文件“{path}”。"],
  "audit.error.noPath": ["Give the file’s path as the parameter “path”.", "请用参数“path”给出文件的路径。"],

  "secret-in-group.title": [
    "{count, plural, one {{named, select, true {The secret {name}} other {A secret}} was} other {# secrets were}} posted in a group",
    "{count, plural, =1 {{named, select, true {密钥 {name} } other {有一个密钥}}} other {有 # 个密钥}}被发到了群里",
  ],
  "secret-in-group.detail": [
    "{how, select, answered {The bot posted} other {Someone pasted}} {named, select, true {{name}} other {a secret}} in {chat} at {time}.",
    "{time}，{how, select, answered {机器人} other {有人}}在 {chat} 里发出了{named, select, true { {name}} other {一个密钥}}。",
  ],
  "secret-in-group.more": ["The audit lists {count, number} more.", "审计页还列出了另外 {count, number} 个。"],
  "secret-in-group.step": [
    "Anyone in the group may have read {count, plural, one {it. Replace it, then mark it} other {them. Replace each, then mark it}} as rotated on the Audit page, or with hermit-console audit.",
    "群里的人都可能看到了。请换掉{count, plural, =1 {这个} other {这些}}密钥，再到审计页或用 hermit-console audit 标记为已更换。",
  ],
} satisfies Messages;
