import type { Messages } from "./catalog";

export const search = {
  "search.title": ["Search", "搜索"],
  "search.hint": [
    "Finds any part of a message, answer, title, command, tool output, error, exit record or log line, and any id.",
    "可查找消息、回答、标题、命令、工具输出、错误、退出记录和日志行中的任意片段，以及任何 ID。",
  ],
  "search.rules": [
    "Every word must occur. Letter case does not matter, and no character is special.",
    "每个词都必须出现。不区分大小写，所有字符都按原样匹配。",
  ],
  "search.placeholder": ["Text, or any id", "文字或任意 ID"],
  "search.found": [
    "{count, plural, =0 {Nothing matches} one {# match for} other {# matches for}} “{query}”",
    "{count, plural, =0 {没有找到“{query}”} other {“{query}”共有 # 条结果}}",
  ],
  "search.foundSoFar": [
    "{count, plural, =0 {Nothing matches} one {# match for} other {# matches for}} “{query}” in the part that could be searched",
    "在已能搜索的部分中，{count, plural, =0 {没有找到“{query}”} other {“{query}”共有 # 条结果}}",
  ],
  "search.more": [
    "These are {shown, number} of {total, number}. Raise --limit for more.",
    "共 {total, number} 条，这里是其中 {shown, number} 条。调大 --limit 可查看更多。",
  ],
  "search.progress": ["Building the index: {percent}%", "正在建立索引：{percent}%"],
  "search.lag.building": [
    "The index is {percent}% built, so the newest records are still missing here.",
    "索引已建立 {percent}%，这里暂时还缺少最新的记录。",
  ],
  "search.lag.stuck": [
    "The index stopped at {percent}%, so later records are missing here. {problem, select, outdated {The console was updated while it ran. Restart it.} other {{problem}}}",
    "索引停在了 {percent}%，这里缺少之后的记录。{problem, select, outdated {控制台在运行期间已更新，请重新启动。} other {{problem}}}",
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
    "Hermit 没有保留 {count, number} 条回答的内容，因此无法搜索它们。",
  ],
  "search.gap.artifacts": [
    "{count, plural, one {# file} other {# files}} of commands, outputs or plans could not be read as recorded. They are searched once they are back in kernel/artifacts.",
    "有 {count, number} 个命令、输出或计划文件无法按记录读取。把它们放回 kernel/artifacts 后即可搜索。",
  ],
  "search.gap.outdated": [
    "{count, plural, one {One of these texts was} other {# of these texts were}} edited or deleted after the console indexed {count, plural, one {it} other {them}}. The earlier text is shown, and any new text was not searched. “hermit-console verify” checks what was changed.",
    "其中 {count, number} 条结果在建立索引后被修改或删除。这里显示的是原先的内容，修改后的内容未被搜索。可运行“hermit-console verify”检查改动。",
  ],
  "search.outdated": ["Edited later", "已被改动"],
  "search.gap.file": ["Only the newest part of {file} was searched.", "{file} 只搜索了最新的部分。"],

  "search.elsewhere": ["The home “{home}” has this id.", "主目录“{home}”中有这个 ID。"],
  "search.kinds": ["Kinds of match", "结果类型"],

  "search.palette.placeholder": ["Search for text or an id, or go to a page", "搜索文字或 ID，或前往某个页面"],
  "search.palette.pages": ["Go to", "前往"],
  "search.palette.all": ["All results", "查看全部结果"],
  "search.palette.keys": ["↑ ↓ choose · Enter open · Esc close", "↑ ↓ 选择 · Enter 打开 · Esc 关闭"],
  "search.palette.searching": ["Searching…", "正在搜索…"],
  "search.palette.failed": ["The console did not answer. Is it still running?", "控制台没有响应。它还在运行吗？"],

  "search.kind.all": ["All", "全部"],
  "search.kind.id": ["Id", "ID"],
  "search.kind.message": ["Message", "消息"],
  "search.kind.answer": ["Answer", "回答"],
  "search.kind.plan": ["Plan", "计划"],
  "search.kind.memory": ["Memory", "记忆"],
  "search.kind.title": ["Title", "标题"],
  "search.kind.command": ["Command", "命令"],
  "search.kind.output": ["Output", "输出"],
  "search.kind.error": ["Error", "错误"],
  "search.kind.exit": ["Exit record", "退出记录"],
  "search.kind.log": ["Log", "日志"],

  "search.subject.task": ["Task", "任务"],
  "search.subject.conversation": ["Conversation", "会话"],
  "search.subject.event": ["Event", "事件"],
  "search.subject.receipt": ["Receipt", "回执"],
  "search.subject.artifact": ["Artifact", "产物"],
  "search.subject.approval": ["Approval", "审批"],
  "search.subject.message": ["Chat message", "聊天消息"],
  "search.subject.ingress": ["Incoming message", "收到的消息"],
  "search.subject.step": ["Step", "步骤"],
  "search.subject.step_attempt": ["Attempt", "尝试"],
  "search.subject.decision": ["Decision", "决策"],
  "search.subject.grant": ["Grant", "授权"],
  "search.subject.capability_grant": ["Grant", "授权"],
  "search.subject.execution_permit": ["Permit", "许可"],
  "search.subject.workspace_lease": ["Lease", "租约"],
  "search.subject.reconciliation": ["Reconciliation", "核对"],
  "search.subject.rollback": ["Rollback", "回滚"],
  "search.subject.execution_contract": ["Contract", "执行契约"],
  "search.subject.evidence_case": ["Evidence case", "证据案卷"],
  "search.subject.authorization_plan": ["Authorization plan", "授权计划"],

  "search.actions.count": ["{count, plural, one {# tool call} other {# tool calls}}", "{count, number} 次工具调用"],
  "search.actions.none": ["No tool call matches.", "没有符合条件的工具调用。"],
  "search.actions.noneYet": [
    "No tool call matches in the part that is indexed.",
    "已建立索引的部分中没有符合条件的工具调用。",
  ],
  "search.actions.unjudged": [
    "The effects of {count, plural, one {one call} other {# calls}} in this range could not be fully judged, and may include this one.",
    "此范围内有 {count, number} 次调用的影响无法完全判断，其中也可能包含这类影响。",
  ],
  "search.actions.showUnjudged": ["Show those calls", "查看这些调用"],
  "search.actions.deletedThisWeek": ["What did it delete in the last 7 days?", "最近 7 天它删除了什么？"],
  "search.actions.deleted": ["Deleted: {paths}", "已删除：{paths}"],
  "search.actions.tried": ["Tried to delete: {paths}", "试图删除：{paths}"],
  "search.actions.notRun": [
    "{count, plural, one {# more call} other {# more calls}} would have had this effect, but never ran.",
    "另有 {count, number} 次调用本会产生这种影响，但没有执行。",
  ],
  "search.actions.export": ["Export CSV", "导出 CSV"],
  "search.actions.readsOnly": ["only reads", "仅读取"],
  "search.actions.time": ["Time", "时间"],
  "search.actions.call": ["Call", "调用"],
  "search.actions.tool": ["Tool", "工具"],
  "search.actions.effect": ["Effect", "影响"],
  "search.actions.outcome": ["Outcome", "结果"],
  "search.actions.approval": ["Approval", "审批"],
  "search.actions.task": ["Task", "任务"],

  "search.error.behind": [
    "The index is not complete, so the export would miss rows. Try again when it has been built.",
    "索引尚不完整，导出会缺少记录。请等索引建立完成后再试。",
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
  "search.error.cursor": [
    "“{text}” is not a place in this list. Start from its first page.",
    "“{text}”不是此列表中的位置。请从第一页开始。",
  ],
} satisfies Messages;
