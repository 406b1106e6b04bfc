import type { Messages } from "./catalog";

/** The one word for each outcome, and what is known of an answer’s delivery. */
export const outcomes = {
  "outcome.answered": ["answered", "已回复"],
  "outcome.delivered": ["delivered", "已送达"],
  "outcome.unconfirmed": ["answered, delivery unknown", "已回复，不确定是否送达"],
  "outcome.finished": ["done, no reply needed", "已完成，无需回复"],
  "outcome.denied": ["approval denied", "审批被拒"],
  "outcome.cancelled": ["cancelled", "已取消"],
  "outcome.working": ["working", "处理中"],
  "outcome.waiting": ["waiting for approval", "等待审批"],
  "outcome.unknown": ["outcome not known", "结果不明"],
  "outcome.lost": ["answer not delivered", "回复未送达"],
  "outcome.empty": ["empty answer", "回复为空"],
  "outcome.unusable": ["unusable answer", "回复无效"],
  "outcome.turn-limit": ["reached step limit", "达到步数上限"],
  "outcome.failed": ["failed", "失败"],
  "outcome.cut-off": ["cut off", "被中断"],
  "outcome.stalled": ["stuck", "卡住"],
  "outcome.missed": ["missed", "漏跑"],

  "run.running": ["running", "运行中"],
  "run.stopping": ["stopping", "正在停止"],
  "run.stopped": ["stopped", "已停止"],
  "run.quit": ["quit by itself", "自行退出"],
  "run.crashed": ["crashed", "崩溃"],
  "run.killed": ["killed", "被强制终止"],
  "run.refused": ["could not start", "启动失败"],
  "run.unknown": ["end not known", "结束情况不明"],

  "call.succeeded": ["succeeded", "成功"],
  "call.failed": ["failed", "失败"],
  "call.cut-off": ["cut off", "被中断"],
  "call.not-run": ["not run", "未执行"],
  "call.rolled-back": ["rolled back", "已回滚"],
  "call.unknown": ["no result yet", "尚无结果"],

  "where.unclaimed": ["waiting in the queue", "在排队"],
  "where.model": ["waiting for the model", "在等模型回应"],
  "where.tool": ["running a tool", "在运行工具"],
  "where.model-or-tool": ["waiting for the model or a tool", "在等模型或工具"],
  "where.blocked": ["on hold, with nothing to approve", "被 Hermit 挂起，但并没有待审批的事项"],
  "where.plan": ["waiting for its plan to be confirmed", "在等人确认计划"],
  "where.sending": ["sending its answer", "在发送回复"],

  "delivery.confirmed": ["delivered", "已送达"],
  "delivery.undelivered": ["not delivered", "未送达"],
  "delivery.unknown": ["delivery unknown", "不确定是否送达"],
  "basis.flag": ["The chat platform accepted the answer.", "回复已成功发到聊天平台。"],
  "basis.card-posted": [
    "Hermit finished, but did not send the answer: a known bug after it shows an approval or progress card.",
    "Hermit 做完了任务，却没有发出回复。这是它的已知缺陷：发过审批或进度卡片后就不再发回复。",
  ],
  "basis.not-sent": [
    "Hermit’s own record says that the answer was not sent.",
    "Hermit 自己的记录显示这条回复没有发出。",
  ],
  "basis.send-refused": ["Sending it to the chat platform failed.", "回复没能发到聊天平台。"],
  "basis.finished-later": [
    "The task finished in the background, as it does after a command of over 30 seconds. On this platform Hermit never sends such an answer.",
    "任务是在后台完成的（命令超过 30 秒就会这样）。在这个平台上，Hermit 不会发送这类回复。",
  ],
  "basis.empty": ["The model gave no text, so there was nothing to send.", "模型没有给出任何文字，因此没有内容可发。"],
  "basis.sending": ["The answer is new, and may still be on its way.", "回复刚刚生成，可能还在发送。"],
  "basis.card-maybe-updated": [
    "Hermit may have put the answer on the task’s card, which it does not record.",
    "Hermit 可能已把回复更新到任务卡片上，但它不记录这一步。",
  ],
  "basis.no-record": [
    "Hermit keeps no record of sending this answer, and the log shows no failure.",
    "Hermit 不记录这条回复是否送达；日志里没有发送失败的报错。",
  ],
  "basis.not-a-chat": ["No chat asked for this task.", "这个任务不是从聊天发起的。"],
  "basis.job-posted": ["The chat platform accepted the job’s result.", "定时任务的结果已成功发到聊天平台。"],
  "basis.job-refused": [
    "Hermit recorded that it could not post the result.",
    "Hermit 的记录显示，结果没能发到聊天里。",
  ],
  "basis.job-not-posted": [
    "Hermit never posted the result. That happens after “hermit task approve”, or when it stops just then.",
    "Hermit 没有发送结果。用“hermit task approve”批准，或 Hermit 恰在此时停止，都会这样。",
  ],
  "basis.job-no-chat": ["The job has no chat to post to.", "这个定时任务没有指定发往哪个聊天。"],
  "basis.job-silent": [
    "The job was made outside a chat, and posts nothing.",
    "这个定时任务不是在聊天中创建的，不发送结果。",
  ],
} satisfies Messages;
