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
  "actions.effect.unknown": ["effects unknown", "影响未知"],
  "actions.outcome.ran": ["ran", "已执行"],
  "actions.outcome.not-run": ["not run", "未执行"],
  "actions.outcome.unknown": ["outcome unknown", "结果未知"],
  "actions.approval.granted": ["approved", "已批准"],
  "actions.approval.denied": ["approval denied", "审批被拒"],
  "actions.approval.pending": ["awaiting approval", "等待审批"],
  "actions.approval.none": ["not asked", "未经审批"],
  "actions.result.deniedByPolicy": ["denied by policy", "被策略拒绝"],
  "actions.result.timedOut": ["timed out", "已超时"],
  "actions.flag.eventAltered": ["event altered", "事件被改动"],
  "actions.result.exit": ["exit {code}", "退出码 {code}"],
  "actions.flag.drift": ["drift", "发生漂移"],
  "actions.flag.unasked": ["ran unasked as “read-only”", "被当作“只读”直接执行"],
  "actions.flag.differs": ["differs from what was approved", "与批准的内容不一致"],
  "actions.flag.missing": ["artifact missing", "产物缺失"],
  "actions.flag.unreadable": ["artifact unreadable", "产物无法读取"],
  "actions.flag.altered": ["artifact altered", "产物被改动"],
  "actions.cli.heading": [
    "{count, plural, =0 {No tool calls} one {# tool call} other {# tool calls}} in {home}. Times are in {zone}.",
    "{home} 中{count, plural, =0 {没有工具调用} other {有 # 次工具调用}}。时区：{zone}。",
  ],

  "actions.more": ["{count, number} more", "另有 {count, number} 项"],
  "actions.notShown": ["{count, number} more are not shown.", "另有 {count, number} 项未显示。"],
  "actions.reply.yes": ["Yes", "是"],
  "actions.reply.no": ["No", "否"],
  "actions.reply.unknown": ["Cannot tell", "无法判断"],
  "actions.reply.yesSoFar": ["Yes, so far", "目前是"],
  "actions.reply.notSoFar": ["Not so far", "目前没有"],
  "actions.reply.probably": ["Probably", "很可能是"],
  "actions.reply.probablyNot": ["Probably not", "很可能不是"],
  "actions.q.listedBy": ["Whatever this listed:", "此命令列出的文件："],
  "actions.reply.harmless": ["Yes, harmlessly", "是，但无害"],
  "actions.q.readOnly": ["Was it all read-only?", "是否全部为只读操作？"],
  "actions.q.deleted": ["Were files deleted?", "是否删除了文件？"],
  "actions.q.reapproved": ["Did a mismatch or drift lead to a new approval?", "是否因不匹配或漂移而重新审批？"],
  "actions.q.onlyReads": [
    "{count, plural, =0 {No tool is on record as having run.} one {The one call on record only reads.} other {All # calls on record only read.}}",
    "{count, plural, =0 {没有任何工具执行的记录。} other {有记录的 # 次调用均为只读。}}",
  ],
  "actions.q.unlisted": [
    "This version of Hermit does not record read-only tools.",
    "此版本的 Hermit 不记录只读工具的调用。",
  ],
  "actions.q.changing": [
    "{count, plural, one {# call does} other {# calls do}} more than read:",
    "有 {count} 次调用不只是读取：",
  ],
  "actions.q.doubtful": [
    "The evidence does not show what {count, plural, one {this call} other {these # calls}} did:",
    "有 {count} 次调用的实际影响未知：",
  ],
  "actions.q.noDeletion": ["No call that ran is a deletion.", "已执行的调用中没有删除操作。"],
  "actions.q.basis": ["Going by the command, which exited with 0.", "依据是命令本身及其退出码 0。"],
  "actions.q.unconfirmed": [
    "That code can come from another part of the command, so a deletion may have failed or been skipped.",
    "该退出码可能来自命令的其他部分，因此删除有可能失败或被跳过。",
  ],
  "actions.q.inexact": [
    "Some names were settled only when the command ran, and Hermit does not record them.",
    "部分文件名在命令运行时才确定，Hermit 不会记录它们。",
  ],
  "actions.q.attempted": [
    "A deletion began and did not report success, so some files may be gone:",
    "删除已开始但没有报告成功，部分文件可能已被删除：",
  ],
  "actions.q.mayDelete": [
    "{count, plural, one {This call} other {These # calls}} cannot be judged, and may have deleted something:",
    "有 {count} 次调用无法判断，可能删除了文件：",
  ],
  "actions.q.withheld": ["Asked for, but not run:", "已请求删除，但未执行："],
  "actions.q.hiddenDeletion": [
    "A command that left no record may have deleted something.",
    "未留下记录的命令可能删除了文件。",
  ],
  "actions.q.noDrift": ["Hermit logged no mismatch or drift.", "Hermit 没有记录任何不匹配或漂移。"],
  "actions.q.differing": ["What ran is not what was approved:", "执行的内容与批准的不一致："],
  "actions.q.unfinished": [
    "This covers only what the task did before it stopped, or has done so far.",
    "这里只包括任务停下之前（或到目前为止）做过的事。",
  ],
  "actions.q.mayHideCall": [
    "This version of Hermit keeps no record of a command that is running, or that was running when it stopped.",
    "这个版本的 Hermit 不记录正在运行的命令，停止时还在运行的命令也不会留下记录。",
  ],
} satisfies Messages;
