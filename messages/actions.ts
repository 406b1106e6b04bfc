import { actionChain } from "./action-chain";
import type { Messages } from "./catalog";
import { eventSentences } from "./event-sentences";
import { records } from "./records";
import { taskPage } from "./task-page";
import { trace } from "./trace";

export const actions = {
  ...actionChain,
  ...taskPage,
  ...trace,
  ...eventSentences,
  ...records,
  "actions.comma": [", ", "、"],
  "actions.effect.reads": ["reads", "只读"],
  "actions.effect.writes": ["writes", "写入"],
  "actions.effect.deletes": ["deletes", "删除"],
  "actions.effect.network": ["network", "联网"],
  "actions.effect.unknown": ["effect not known", "影响不明"],
  "actions.outcome.ran": ["ran", "已执行"],
  "actions.outcome.not-run": ["not run", "未执行"],
  "actions.outcome.unknown": ["outcome not known", "结果不明"],
  "actions.approval.granted": ["approved", "已批准"],
  "actions.approval.denied": ["approval denied", "审批被拒"],
  "actions.approval.pending": ["waiting for approval", "等待审批"],
  "actions.approval.none": ["no approval asked", "未经审批"],
  "actions.result.deniedByPolicy": ["forbidden", "规则禁止"],
  "actions.result.timedOut": ["timed out", "已超时"],
  "actions.flag.eventAltered": ["record altered", "记录被改过"],
  "actions.result.exit": ["exit code {code}", "退出码 {code}"],
  "actions.flag.drift": ["an approval became outdated", "批准曾失效"],
  "actions.flag.unasked": ["mistaken for read-only", "被误当成只读"],
  "actions.flag.differs": ["not what was approved", "和批准的不一样"],
  "actions.flag.missing": ["stored file missing", "存档文件缺失"],
  "actions.flag.unreadable": ["stored file unreadable", "存档文件读不了"],
  "actions.flag.altered": ["stored file altered", "存档文件被改过"],
  "actions.cli.heading": [
    "{count, plural, =0 {No tool calls} one {# tool call} other {# tool calls}} in {home}. Times are in {zone}.",
    "{home} 中{count, plural, =0 {没有工具调用} other {有 # 次工具调用}}。时区：{zone}。",
  ],

  "actions.more": ["{count, number} more", "还有 {count, number} 项"],
  "actions.notShown": ["{count, number} more are not shown.", "还有 {count, number} 项没有显示。"],
  "actions.reply.yes": ["Yes", "是"],
  "actions.reply.no": ["No", "否"],
  "actions.reply.unknown": ["Not known", "无法确定"],
  "actions.reply.yesSoFar": ["Yes, so far", "目前是"],
  "actions.reply.notSoFar": ["Not so far", "目前没有"],
  "actions.reply.probably": ["Likely", "很可能是"],
  "actions.reply.probablyNot": ["Likely not", "很可能不是"],
  "actions.q.listedBy": ["Whatever this listed:", "这条命令列出的文件："],
  "actions.reply.harmless": ["Yes, harmlessly", "是，但没有问题"],
  "actions.q.readOnly": ["Was it all read-only?", "全都是只读操作吗？"],
  "actions.q.deleted": ["Were files deleted?", "删除文件了吗？"],
  "actions.q.reapproved": ["Did anything need a new approval?", "有没有重新审批？"],
  "actions.q.onlyReads": [
    "{count, plural, =0 {No tool is on record as having run.} one {The one call on record only reads.} other {All # calls on record only read.}}",
    "{count, plural, =0 {记录里没有工具运行过。} other {记录里的 # 次调用都只做读取。}}",
  ],
  "actions.q.unlisted": [
    "This version of Hermit does not record tools that only read.",
    "这个版本的 Hermit 不记录只读工具。",
  ],
  "actions.q.changing": [
    "{count, plural, one {# call does} other {# calls do}} more than read:",
    "有 {count} 次调用不只是读取：",
  ],
  "actions.q.doubtful": [
    "The records do not show what {count, plural, one {this call} other {these # calls}} did:",
    "有 {count} 次调用看不出做了什么：",
  ],
  "actions.q.noDeletion": ["No call that ran is a deletion.", "执行过的调用里没有删除。"],
  "actions.q.basis": ["The command says so, and it ended with exit code 0.", "命令本身是删除，退出码为 0。"],
  "actions.q.unconfirmed": [
    "That code can come from another part of the command, so a deletion may have failed or been skipped.",
    "退出码也可能来自命令的其他部分，所以删除有可能失败或被跳过。",
  ],
  "actions.q.inexact": [
    "Some names were settled only when the command ran, and Hermit does not record them.",
    "有些文件名要到命令运行时才确定，Hermit 没有记录。",
  ],
  "actions.q.attempted": [
    "A deletion began and did not report success, so some files may be gone:",
    "删除开始了但没有报告成功，有些文件可能已经没了：",
  ],
  "actions.q.mayDelete": [
    "It is not known what {count, plural, one {this call} other {these # calls}} did, so something may have been deleted:",
    "有 {count} 次调用看不出做了什么，不排除删过文件：",
  ],
  "actions.q.withheld": ["Asked for, but not run:", "要求删除但没有执行："],
  "actions.q.hiddenDeletion": [
    "A command that left no record may have deleted something.",
    "没留下记录的命令也可能删过文件。",
  ],
  "actions.q.differing": ["What ran is not what was approved:", "实际执行的和批准的不一样："],
  "actions.q.unfinished": [
    "This covers only what the task did before it stopped, or has done so far.",
    "这里只包括任务停下之前（或到目前为止）做过的事。",
  ],
  "actions.q.mayHideCall": [
    "This version of Hermit keeps no record of a command that is running, or that was running when it stopped.",
    "这个版本的 Hermit 不记录正在运行的命令，停止时还在运行的命令也不会留下记录。",
  ],
} satisfies Messages;
