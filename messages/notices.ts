import type { Messages } from "./catalog";

/** A notice is read on a phone, often by someone who has just woken up. */
export const notices = {
  "notice.headline": ["{place}: {headline}", "{place}：{headline}"],
  "notice.plain": ["{label}: {state}", "{label}：{state}"],
  "notice.state.opened": ["Needs attention", "需要处理"],
  "notice.state.repeating": ["Keeps happening", "反复出现"],
  "notice.state.restarted": ["Already running again", "已重新运行"],
  "notice.state.recovered": ["Recovered", "已恢复"],
  "notice.state.steady": ["Steady again", "已恢复稳定"],
  "notice.subject.chat": ["A chat", "聊天"],
  "notice.subject.job": ["A job", "定时任务"],
  "notice.subject.webhook": ["A webhook", "Webhook"],
  "notice.subject.model": ["The model", "模型"],
  "notice.subject.part": ["A part of Hermit", "Hermit 的组件"],

  "notice.death": [
    "{isKill, select, true {Hermit was killed} other {Hermit ended without being asked to}}",
    "{isKill, select, true {Hermit 被强制终止了} other {Hermit 意外退出了}}",
  ],
  "notice.keepsDying": [
    "Hermit keeps dying: {count, plural, =2 {twice} other {# times}} since {since}",
    "Hermit 反复意外退出：{since} 以来已有 {count} 次",
  ],
  "notice.askedAt": ["The request came at {time}.", "请求是 {time} 发来的。"],
  "notice.now": ["Now: {title}.", "现在的情况：{title}。"],
  "notice.lastTime": ["The last time: {title}.", "最近一次：{title}。"],
  "notice.again": [
    "{title} ({count, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} fault since {since})",
    "{title}（{since} 以来第 {count} 次故障）",
  ],
  "notice.alike": [
    "{count} {kind, select, chat {chats} job {jobs} other {webhooks}} have this problem: {names}.",
    "共有 {count} 个{kind, select, chat {聊天} job {定时任务} other { Webhook }}遇到这个问题：{names}。",
  ],
  "notice.runningNow": ["It is running and connected at the moment.", "目前它在运行，连接正常。"],
  "notice.starting": [
    "It has been started again, but nothing shows yet that it is connected.",
    "它已被重新启动，但还看不出是否已连上。",
  ],
  "notice.tryIt": [
    "In a minute, send the bot a message to see whether it answers.",
    "过一分钟给机器人发条消息，看它是否回复。",
  ],
  "notice.quiet": [
    "You will hear again if it stays broken, or once it has worked for {duration}.",
    "如果故障持续不退，或者恢复满 {duration}，会再通知你。",
  ],
  "notice.owed": ["Still owed an answer: {names}.", "还没得到回复的有：{names}。"],
  "notice.name": [
    "{kind, select, job {the job “{name}”} webhook {the webhook “{name}”} part {Hermit’s “{name}”} other {Hermit}}",
    "{kind, select, job {定时任务“{name}”} webhook {Webhook“{name}”} part {组件“{name}”} other {Hermit }}",
  ],
  "notice.comma": [", ", "、"],
  "notice.names": [
    "{names}{more, plural, =0 {} other { and # more}}",
    "{names}{more, plural, =0 {} other {，另有 # 个}}",
  ],
  "notice.next": ["Next: {step}", "下一步：{step}"],
  "notice.then": ["Then: {step}", "然后：{step}"],

  "notice.restarted": [
    "Hermit {code, select, killed {was killed} crashed {crashed} other {ended unexpectedly}}, and is already back",
    "Hermit {code, select, killed {被强制终止} crashed {崩溃} other {意外退出}}后已重新运行",
  ],
  "notice.backWithin": ["It was connected again within {duration}.", "{duration}内就重新连上了。"],
  "notice.deaths": [
    "It has died {count, plural, =2 {twice} other {# times}} since {since}.",
    "这是 {since} 以来第 {count} 次意外退出。",
  ],
  "notice.started": ["Hermit has started, and is connected", "Hermit 已启动，连接正常"],
  "notice.back": [
    "{isModel, select, true {The model answers again} other {Hermit is back, and connected}}",
    "{isModel, select, true {模型已恢复响应} other {Hermit 已恢复，连接正常}}",
  ],
  "notice.steady": [
    "{isModel, select, true {The model} other {Hermit}} is steady again",
    "{isModel, select, true {模型} other {Hermit }}已恢复稳定",
  ],
  "notice.resolved": ["Resolved: {title}", "问题已解除：{title}"],
  "notice.resolvedFor": ["The problem with {name} is resolved", "{name}的问题已解除"],
  "notice.lasted": [
    "The fault lasted {isBound, select, true {at most } other {}}{duration}, from {from} to {to}.",
    "故障从 {from} 到 {to}，{isBound, select, true {最多} other {}}持续了 {duration}。",
  ],
  "notice.happened": [
    "It {died, select, true {died} other {failed}} {count, plural, =2 {twice} other {# times}} between {from} and {to}, and has now worked for {duration}.",
    "{from} 到 {to} 之间{died, select, true {意外退出了 {count} 次} other {出了 {count} 次故障}}，现已正常运行 {duration}。",
  ],
  "notice.cost": [
    "{count, plural, one {At least one request} other {At least # requests}} failed.",
    "至少有 {count} 个请求因此失败。",
  ],
  "notice.allResolved": ["All {count} that had it work again.", "受影响的 {count} 个都已恢复。"],
  "notice.was": ["The fault was: {title}.", "之前的故障：{title}。"],

  "notice.unmuted": [
    "The mute has ended, and {count, plural, =0 {nothing needs attention} one {one problem is still open} other {# problems are still open}}",
    "静音已结束，{count, plural, =0 {没有需要处理的问题} other {仍有 # 个问题未解决}}",
  ],
  "notice.diedMeanwhile": [
    "During the mute Hermit was killed or crashed {count, plural, one {once} other {# times}}.",
    "静音期间 Hermit 被强制终止或崩溃过 {count} 次。",
  ],
  "notice.stillOpen": [
    "{count, plural, =0 {Nothing needs attention now.} other {Still open:}}",
    "{count, plural, =0 {目前没有需要处理的问题。} other {仍未解决：}}",
  ],
  "notice.listed": [
    "• {title}{more, plural, =0 {} other { (and # more like it)}}",
    "• {title}{more, plural, =0 {} other {（另有 # 个同类问题）}}",
  ],
  "notice.unlisted": [
    "• And {count} more. Run hermit-console status for all.",
    "• 另有 {count} 个，运行 hermit-console status 可查看全部。",
  ],

  "notice.incident": ["The evidence is kept: {link}", "证据已保存：{link}"],
  "notice.withheld": [
    "The details could not be redacted, and are left out. Run hermit-console status for them.",
    "详情未能脱敏，已省略。请运行 hermit-console status 查看。",
  ],
  "notice.leftOut": ["[not quoted in notices]", "[通知中不显示原文]"],
  "notice.test": ["This is a test. Notices will arrive here.", "这是一条测试消息。通知将发送到这里。"],

  "mute.button": ["Mute notices", "通知静音"],
  "mute.ask": ["Mute the notices of {home} for", "将 {home} 的通知静音"],
  "mute.for.30m": ["30 minutes", "30 分钟"],
  "mute.for.2h": ["2 hours", "2 小时"],
  "mute.for.8h": ["8 hours", "8 小时"],
  "mute.about": [
    "The console goes on watching and keeping evidence. At the end, one notice says what is still open.",
    "期间控制台照常监视并保存证据，结束时会通知你还有哪些问题未解决。",
  ],
  "mute.until": [
    "Notices of {isAll, select, true {every Hermit} other {{home}}} are muted until {time}.",
    "{isAll, select, true {所有 Hermit } other {{home} }}的通知已静音，到 {time} 结束。",
  ],
  "mute.end": ["End the mute", "结束静音"],
  "mute.howToEnd": ["To end that sooner: hermit-console mute off", "提前结束：hermit-console mute off"],
  "mute.none": ["Notices are not muted.", "通知没有静音。"],
  "mute.error.length": [
    "“{typed}” is not a length of time. Give one such as 30m or 2h, or “off” to end the mute.",
    "看不懂“{typed}”是多长时间。请写成 30m、2h 这样，或用 off 结束静音。",
  ],
  "mute.error.tooLong": ["A mute can last {days} days at most.", "静音最长只能持续 {days} 天。"],
} satisfies Messages;
