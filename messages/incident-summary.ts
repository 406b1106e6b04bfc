import type { Messages } from "./catalog";

export const incidentSummary = {
  "incidents.intro.hermit": [
    "Hermit is the program behind this bot: it takes requests in chat, and carries them out with an AI model and tools.",
    "Hermit 是这个机器人背后的程序：它在聊天中接收请求，再借助 AI 模型和工具去完成。",
  ],
  "incidents.intro.collie": [
    "Collie lets people follow and answer their AI agents from a phone.",
    "Collie 让人们可以在手机上查看并回复自己的 AI 智能体。",
  ],
  "incidents.zone": ["{zone} (UTC{offset})", "{zone}（UTC{offset}）"],
  "incidents.timesIn": ["All times are in {zone}.", "时区：{zone}。"],
  "incidents.fact": ["{label}: {value}", "{label}：{value}"],

  "incidents.status.open": ["Open", "未解决"],
  "incidents.status.resolved": ["Resolved", "已解决"],
  "incidents.status.unknown": ["End not recorded", "未记录是否恢复"],
  "incidents.length": [
    "{mayBeShorter, select, true {up to } other {}}{length}",
    "{mayBeShorter, select, true {不超过 } other {}}{length}",
  ],
  "incidents.course.open": [
    "It had lasted {length} when the evidence was kept, and no recovery has been seen.",
    "截至保留证据时的持续时间：{length}。尚未见到恢复。",
  ],
  "incidents.course.resolved": ["It lasted {length}.", "持续时间：{length}。"],

  "incidents.summary": ["Summary", "概要"],
  "incidents.happened": ["What happened, as of {time}", "发生了什么（截至 {time}）"],
  "incidents.affected": ["Whom it affected", "影响了谁"],
  "incidents.impact": ["Impact", "影响"],
  "incidents.impact.down": [
    "{isAll, select, true {Nobody} other {Nobody who uses the bot on {platform}}} could get an answer.",
    "{isAll, select, true {所有人} other {在{platform}上使用机器人的人}}都得不到回复。",
  ],
  "incidents.impact.risk": ["Nobody was known to be waiting yet.", "当时还没有发现有人在等待。"],
  "incidents.impact.names": ["It affected {names}.", "受影响的有：{names}。"],
  "incidents.impact.name": [
    "{kind, select, job {the job “{name}”} webhook {the webhook “{name}”} other {{name}}}",
    "{kind, select, job {定时任务“{name}”} webhook {Webhook“{name}”} other {{name}}}",
  ],
  "incidents.impact.missed": ["Messages sent meanwhile may have been missed.", "这期间发来的消息可能没有收到。"],
  "incidents.impact.others": ["{others, number} more", "另外 {others, number} 个"],
  "incidents.impact.requests": [
    "{requests, plural, one {# request was} other {# requests were}} held up or lost.",
    "共有 {requests, number} 个请求被耽误或丢失。",
  ],
  "incidents.impact.askedIn": ["The request came from {names}.", "请求来自：{names}。"],
  "incidents.impact.agents": ["Nobody could reach {names}.", "无法连接的智能体：{names}。"],
  "incidents.impact.questions": [
    "{count, plural, one {# question was} other {# questions were}} waiting for an answer.",
    "有 {count, number} 个提问在等待回答。",
  ],
  "incidents.impact.taps": [
    "{count, plural, one {# action} other {# actions}} from the phone did not arrive.",
    "手机上有 {count, number} 次操作没有送达。",
  ],

  "incidents.done": ["What was done", "做了什么"],
  "incidents.done.nothing": ["Nothing has been written down yet.", "还没有记录。"],
  "incidents.causeAndFix": ["Cause and fix", "原因与解决办法"],
  "incidents.asOf": ["As of {time}:", "截至 {time}："],
  "incidents.fix": ["What fixed it:", "解决办法："],
  "incidents.fix.none": ["Not written down.", "尚未记录。"],

  "incidents.chronology": ["Chronology", "经过"],
  "incidents.event.started": ["Hermit started", "Hermit 启动"],
  "incidents.event.asked": [
    "{chat, select, none {Request} other {{chat}}}: “{text}”",
    "{chat, select, none {请求} other {{chat}}}：“{text}”",
  ],
  "incidents.event.finished": ["Hermit finished the request", "Hermit 处理完请求"],
  "incidents.event.crashed": ["Hermit crashed", "Hermit 崩溃"],
  "incidents.event.exited": ["Hermit exited", "Hermit 退出"],
  "incidents.event.question": ["{name} asked: “{text}”", "{name} 提问：“{text}”"],
  "incidents.event.tap": ["An action from the phone did not reach {name}", "手机上的操作没有送达 {name}"],
  "incidents.event.began": [
    "The problem began{mayBeShorter, select, true {, at the earliest} other {}}",
    "{mayBeShorter, select, true {问题最早可能从此时开始} other {问题开始}}",
  ],
  "incidents.event.kept": ["This evidence was kept", "保留了这份证据"],
  "incidents.event.ended.started": ["Hermit was running again", "Hermit 重新运行"],
  "incidents.event.ended.connected": ["The bot was connected again", "机器人恢复连接"],
  "incidents.event.ended.worked": ["Requests were being handled again", "请求恢复正常处理"],
  "incidents.event.ended.gone": ["Hermit was running without the problem", "Hermit 正常运行，问题不再出现"],
  "incidents.event.ended.owner": ["Marked as resolved by hand", "手动标为已解决"],

  "incidents.evidence": ["Evidence", "证据"],
  "incidents.markdown.rest": [
    "The incident’s link and HTML file have more of it.",
    "更完整的证据见这份事故记录的链接或 HTML 文件。",
  ],
  "incidents.diagnosis": ["Hermit’s state at the time", "Hermit 当时的状态"],
  "incidents.otherProblems": ["Other problems at the time", "当时的其他问题"],
  "incidents.jobs": ["Scheduled jobs", "定时任务"],
  "incidents.otherTasks": ["Other tasks", "其他任务"],
  "incidents.logs": ["Logs", "日志"],
  "incidents.lifecycle": ["Starts and exits", "启动与退出"],
  "incidents.collie": ["Agents, checks and log", "智能体、检查项和日志"],

  "incidents.env": ["Environment", "运行环境"],
  "incidents.env.hermit": ["Hermit version", "Hermit 版本"],
  "incidents.env.schema": ["not recorded; its database has schema {schema}", "没有记录；数据库结构版本为 {schema}"],
  "incidents.env.python": ["Python version", "Python 版本"],
  "incidents.env.system": ["Operating system", "操作系统"],
  "incidents.env.install": ["Install method", "安装方式"],
  "incidents.env.adapter": ["Adapter", "适配器"],
  "incidents.env.model": ["Model", "模型"],
  "incidents.env.folder": ["Folder", "目录"],
  "incidents.env.lastEvent": ["Newest event in the database", "数据库中最新的事件"],
  "incidents.env.unknown": ["not recorded", "没有记录"],
} satisfies Messages;
