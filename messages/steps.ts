import type { Messages } from "./catalog";

export const steps = {
  "step.keep": [
    "Keep this evidence first: a restart overwrites the status file and may empty the log.",
    "先保留这些证据：重启会覆盖状态文件，还可能清空日志。",
  ],
  "step.script": [
    "In Hermit’s checkout, {verb, select, restart {restart} other {start}} the service.",
    "在 Hermit 源码目录中{verb, select, restart {重启} other {启动}}服务。",
  ],
  "step.launchd": [
    "Have launchd {verb, select, restart {restart} other {start}} the service.",
    "让 launchd {verb, select, restart {重启} other {启动}}服务。",
  ],
  "step.container": [
    "In the folder of its compose file, {verb, select, restart {restart} other {start}} the container.",
    "在 compose 文件所在目录中{verb, select, restart {重启} other {启动}}容器。",
  ],
  "step.menubar": [
    "{verb, select, restart {Restart the service from the menubar, or stop it and} other {Start the service from the menubar, or}} run it by hand.",
    "{verb, select, restart {从菜单栏重启服务，或先停止再} other {从菜单栏启动服务，或}}手动运行。",
  ],
  "step.byHand": [
    "{verb, select, restart {Stop the service where it runs, then start it again} other {Start the service}}.",
    "{verb, select, restart {先停止正在运行的服务，再重新启动} other {启动服务}}。",
  ],
  "step.disk": ["Free some disk space.", "释放磁盘空间。"],
  "step.pidFile": [
    "Remove the stale PID file, or Hermit will refuse to start.",
    "删除失效的 PID 文件，否则 Hermit 会拒绝启动。",
  ],
  "step.resume": ["Let the suspended process go on.", "让被挂起的进程继续运行。"],
  "step.login": [
    "Renew the model provider’s key or login, then restart the service so that it reads the new one.",
    "更新模型服务商的密钥或登录状态，然后重启服务使其生效。",
  ],
  "step.quota": [
    "Check the app’s API usage in Feishu’s admin console. No restart helps until the quota is raised or renewed.",
    "到飞书管理后台查看应用的 API 用量。额度提升或重置之前，重启无济于事。",
  ],
  "step.startDied": [
    "Put that error right first, or the next start will die the same way.",
    "先修复这个错误，否则下次启动还会同样失败。",
  ],
  "step.getWal": [
    "Copy the whole kernel folder, with state.db-wal, and look again before you act on this verdict.",
    "请连同 state.db-wal 复制整个 kernel 文件夹，重新查看后再采取行动。",
  ],
  "step.refused": ["Put right what the refusal names.", "按拒绝信息修正问题。"],
  "step.schema": [
    "Run the Hermit that wrote this ledger, or move the whole kernel folder aside. Do not delete it: it is the history.",
    "改用写入此账本的 Hermit 版本，或把整个 kernel 文件夹移走。不要删除它：那是全部历史记录。",
  ],
  "step.cause": [
    "Read the crash’s traceback, and deal with its cause. A restart alone may crash the same way.",
    "查看崩溃的调用栈并排除根因。仅仅重启可能会再次崩溃。",
  ],
  "step.lingering": [
    "Let what it is running finish, or end the process. A command that is ended this way leaves no receipt.",
    "等它手头的操作结束，或直接终止进程。被这样终止的命令不会留下回执。",
  ],
  "step.deletedWal": [
    "Do not restart yet. Find the deleted files among its descriptors, and copy them from /proc while it runs.",
    "先不要重启。在它的文件描述符中找到被删除的文件，趁进程还在时从 /proc 复制出来。",
  ],
  "step.checkLedger": [
    "Check a copy of the ledger. Opening the original with plain sqlite3 can rewrite it.",
    "在副本上检查账本。直接用 sqlite3 打开原文件可能会改写它。",
  ],
  "step.approve": [
    "Read what the task wants to do. If the card’s buttons do nothing, type this in the chat, or the same with “deny”.",
    "先看清任务要做什么。如果卡片按钮没有反应，可在聊天中发送下面这句；要拒绝则把 approve 换成 deny。",
  ],
  "step.resend": [
    "Once the cause is dealt with, ask the user to send the message again. A failed task is not retried.",
    "排除原因后，请用户重新发送消息。失败的任务不会自动重试。",
  ],
  "step.passOn": [
    "The work is done, so do not ask for it again. Open the task, and pass its answer on yourself.",
    "工作已经完成，不要重复发起。请打开任务，把回答转告用户。",
  ],
  "step.look": [
    "Where Hermit runs, see whether the process is there. Then choose the reading that fits.",
    "在 Hermit 所在的机器上确认进程是否存在，然后选择相符的那种解读。",
  ],
  "step.wait": ["Wait, and look again. A restart now would cut it off.", "稍等后再看。现在重启会打断它。"],
  "step.probe": [
    "If a message went unanswered, give the time at which it was sent, to see how far it got.",
    "如果有消息没有得到回答，给出它的发送时间，即可看到它到了哪一步。",
  ],
} satisfies Messages;
