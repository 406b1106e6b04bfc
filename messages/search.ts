import type { Messages } from "./catalog";

export const search = {
  "search.title": ["Search", "搜索"],
  "search.hint": [
    "Looks in messages, answers, commands and their output, errors, memories and the log. Names and ids work too.",
    "可以搜消息、回复、命令及其输出、报错、记忆和日志，也可以搜名字或 ID。",
  ],
  "search.rules": [
    "Every word must appear, in any letter case. Try fewer words, or a part of one.",
    "输入的每个词都要出现，不分大小写。可以少输几个词，或只输一部分。",
  ],
  "search.placeholder": ["Words, a name or an id", "关键词、名字或 ID"],
  "search.found": [
    "{count, plural, =0 {Nothing matches} one {# match for} other {# matches for}} “{query}”",
    "{count, plural, =0 {没有找到“{query}”} other {“{query}”共有 # 条结果}}",
  ],
  "search.foundSoFar": [
    "{count, plural, =0 {Nothing matches} one {# match for} other {# matches for}} “{query}” in the part that could be searched",
    "在搜索到的范围内，{count, plural, =0 {没有找到“{query}”} other {“{query}”共有 # 条结果}}",
  ],
  "search.more": [
    "These are {shown, number} of {total, number}. Raise --limit for more.",
    "共 {total, number} 条，这里是其中 {shown, number} 条。调大 --limit 可查看更多。",
  ],
  "search.progress": [
    "Reading Hermit’s records for the first search: {percent}%",
    "正在读取 Hermit 的记录，为搜索做准备：{percent}%",
  ],
  "search.lag.building": [
    "The console has read {percent}% of Hermit’s records. The newest are still missing here.",
    "Hermit 的记录已读取 {percent}%，最新的内容稍后才会出现。",
  ],
  "search.lag.stuck": [
    "The console stopped reading Hermit’s records at {percent}%, so later ones are missing here. {problem, select, outdated {The console was updated while it ran. Restart it.} other {{problem}}}",
    "Hermit 的记录读到 {percent}% 就停了，之后的内容这里看不到。{problem, select, outdated {控制台在运行期间更新过，请重启控制台。} other {{problem}}}",
  ],
  "search.gap.ids": [
    "More than {limit} ids contain this. Type more of the id.",
    "包含这段文字的 ID 超过 {limit} 个。请输入更完整的 ID。",
  ],
  "search.gap.texts": [
    "{count, plural, one {One very long text was} other {# very long texts were}} searched only in part.",
    "有 {count, number} 段文本过长，只搜索了其中一部分。",
  ],
  "search.gap.answers": [
    "Hermit did not keep the text of {count, plural, one {one answer, so it was} other {# answers, so they were}} not searched.",
    "有 {count, number} 条回复 Hermit 没有保存内容，搜不到。",
  ],
  "search.gap.artifacts": [
    "{count, plural, one {# stored file} other {# stored files}} of commands, output or plans {count, plural, one {is} other {are}} missing or changed, and went unsearched. Put the originals back in kernel/artifacts to search them.",
    "有 {count, number} 个存档文件（命令、输出或计划）丢失或被改动，没有搜索。把原文件放回 kernel/artifacts 就能搜到。",
  ],
  "search.gap.outdated": [
    "{count, plural, one {One of these texts was} other {# of these texts were}} edited or deleted after the console first read {count, plural, one {it} other {them}}. The earlier text is shown, and any new text was not searched. “hermit-console verify” checks what was changed.",
    "其中 {count, number} 条在控制台读取之后被改动或删除了。这里显示的是原来的内容，改动后的内容搜不到。运行“hermit-console verify”可以查出改了什么。",
  ],
  "search.outdated": ["Edited later", "已被改动"],
  "search.gap.undated": [
    "{count, plural, one {One line of the log matches too. It has no date, so it is} other {# lines of the log match too. They have no date, so they are}} left out.",
    "日志里也有 {count, number} 行匹配，但日志不带日期，按时间筛选时不显示。",
  ],
  "search.gap.file": ["Only the newest part of {file} was searched.", "{file} 只搜索了最新的部分。"],

  "search.elsewhere": ["This id belongs to “{home}”. Open it there.", "这个 ID 属于“{home}”，点此前往。"],
  "search.kinds": ["Kinds of match", "结果类型"],

  "search.palette.placeholder": [
    "Search for words, a name or an id, or go to a page",
    "搜索关键词、名字、ID，或跳转到页面",
  ],
  "search.palette.pages": ["Go to", "前往"],
  "search.palette.all": ["All results", "查看全部结果"],
  "search.palette.keys": ["↑ ↓ choose · Enter open · Esc close", "↑ ↓ 选择 · Enter 打开 · Esc 关闭"],
  "search.palette.searching": ["Searching…", "正在搜索…"],
  "search.palette.failed": ["The console did not answer. Is it still running?", "控制台没有响应。它还在运行吗？"],

  "search.kind.all": ["All", "全部"],
  "search.kind.id": ["Id", "ID"],
  "search.kind.message": ["Message", "消息"],
  "search.kind.answer": ["Answer", "回复"],
  "search.kind.plan": ["Plan", "计划"],
  "search.kind.memory": ["Memory", "记忆"],
  "search.kind.fix": ["What fixed it", "解决办法"],
  "search.kind.title": ["Task title", "任务标题"],
  "search.kind.command": ["Command", "命令"],
  "search.kind.output": ["Output", "输出"],
  "search.kind.error": ["Error", "报错"],
  "search.kind.exit": ["Why Hermit stopped", "退出原因"],
  "search.kind.name": ["Name", "名字"],
  "search.kind.log": ["Log", "日志"],

  "search.subject.task": ["Task", "任务"],
  "search.subject.conversation": ["Chat", "聊天"],
  "search.subject.event": ["Event", "事件"],
  "search.subject.receipt": ["Receipt", "回执"],
  "search.subject.artifact": ["Stored file", "存档文件"],
  "search.subject.approval": ["Approval", "审批"],
  "search.subject.message": ["Message", "消息"],
  "search.subject.ingress": ["Message", "消息"],
  "search.subject.step": ["Step", "步骤"],
  "search.subject.step_attempt": ["Attempt", "尝试"],
  "search.subject.decision": ["Decision to allow", "放行决定"],
  "search.subject.grant": ["Permission", "授权"],
  "search.subject.capability_grant": ["Permission", "授权"],
  "search.subject.execution_permit": ["Permission", "授权"],
  "search.subject.workspace_lease": ["Use of a working folder", "工作目录的占用"],
  "search.subject.reconciliation": ["Check after a call", "事后核对"],
  "search.subject.rollback": ["Rollback", "回滚"],
  "search.subject.execution_contract": ["Expected effect", "预期效果"],
  "search.subject.evidence_case": ["Grounds for a call", "调用依据"],
  "search.subject.authorization_plan": ["Plan to get permission", "授权计划"],

  "search.actions.count": ["{count, plural, one {# tool call} other {# tool calls}}", "{count, number} 次工具调用"],
  "search.actions.none": ["No tool call matches.", "没有符合条件的工具调用。"],
  "search.actions.noneYet": [
    "No tool call matches in what has been read so far.",
    "已读取的记录里没有符合条件的工具调用。",
  ],
  "search.actions.unjudged": [
    "The console cannot tell what {count, plural, one {one other call} other {# other calls}} did, as when a script is run. {count, plural, one {It} other {They}} may have done this too.",
    "另有 {count, number} 次调用看不出具体做了什么（比如运行脚本），也可能属于这一类。",
  ],
  "search.actions.showUnjudged": ["Show those calls", "查看这些调用"],
  "search.actions.deletedThisWeek": ["What did it delete in the last 7 days?", "最近 7 天删了什么？"],
  "search.actions.deleted": ["Deleted: {paths}", "已删除：{paths}"],
  "search.actions.tried": ["Tried to delete: {paths}", "试图删除：{paths}"],
  "search.actions.notRun": [
    "{count, plural, one {# more call} other {# more calls}} would have done this, but never ran.",
    "还有 {count, number} 次调用本来也会这样做，但没有执行。",
  ],
  "search.actions.export": ["Export CSV", "导出 CSV"],
  "search.actions.readsOnly": ["only reads", "只读"],
  "search.actions.time": ["Time", "时间"],
  "search.actions.call": ["Tool call", "工具调用"],
  "search.actions.tool": ["Tool", "工具"],
  "search.actions.effect": ["What it does", "操作类型"],
  "search.actions.outcome": ["Outcome", "结果"],
  "search.actions.approval": ["Approval", "审批"],
  "search.actions.about": [
    "Each tool call, with its receipt: Hermit’s record of what ran.",
    "机器人的每一次工具调用及其回执（Hermit 对执行过程的记录）。",
  ],
  "search.actions.ran": ["ran, with any result", "已执行（不论成败）"],
  "search.actions.unknown": ["never reported back", "没有返回结果"],
  "search.actions.task": ["Task from", "任务来源"],

  "search.error.behind": [
    "The console is still reading Hermit’s records, so the file would miss rows. Try again in a moment.",
    "控制台还没读完 Hermit 的记录，现在导出会缺行，请稍后再试。",
  ],
  "search.error.empty": ["Give some text to search for.", "请输入要搜索的文字。"],
  "search.error.long": [
    "A search can have at most {limit} characters. Use a part of the text.",
    "搜索内容最多 {limit} 个字符。请只输入其中一部分。",
  ],
  "search.error.limit": [
    "--limit must be a whole number from 1 to {most, number}, not “{value}”.",
    "--limit 必须是 1 到 {most, number} 之间的整数，而不是“{value}”。",
  ],
  "search.moreInTask": [
    "{count, plural, one {One more match} other {# more matches}} in this task",
    "这个任务里还有 {count, number} 处",
  ],
  "search.oneTask": ["These are the matches in one task.", "当前只显示一个任务里的结果。"],
  "search.error.cursor": [
    "The list has no page at “{text}”. Start from its first page.",
    "列表里没有“{text}”这一页，请从第一页开始。",
  ],
} satisfies Messages;
