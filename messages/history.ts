import type { Messages } from "./catalog";

/** The history of problems. */
export const history = {
  "nav.problems": ["Problems", "问题"],
  "history.range": ["{from} to {to}", "{from} 至 {to}"],
  "history.shown": ["Period shown: {period}", "统计范围：{period}"],
  "history.heading": [
    "{count, plural, =0 {No problems} one {# problem} other {# problems}} from {from} to {to}",
    "{from} 至 {to} {count, plural, =0 {没有发现问题} other {共有 # 个问题}}",
  ],
  "history.none": ["Nothing is known to have gone wrong in this period.", "这段时间里没有发现问题。"],
  "history.noneOfStatus": ["No problem of this period has that status.", "这段时间里没有处于该状态的问题。"],
  "history.notFound": ["No problem has the id {id} in this period.", "这段时间里没有 ID 为 {id} 的问题。"],
  "history.cut": [
    "This period has more requests than are read at once, so its older problems may be missing. Choose a shorter period to see them.",
    "这段时间的请求太多，一次读不完，较早的问题可能没有列出。缩短时间范围就能看到。",
  ],
  "history.sources": [
    "From Hermit’s records of tasks, jobs and exits, and from what the console saw while it was running.",
    "依据是 Hermit 的任务、定时任务和退出记录，以及控制台运行期间看到的情况。",
  ],
  "history.days": [
    "{days, plural, one {24 hours} =365 {A year} other {# days}}",
    "{days, plural, =1 {24 小时} =365 {一年} other {# 天}}",
  ],
  "history.period": ["Period", "时间范围"],
  "history.order": ["Order", "排序"],
  "history.order.urgent": ["Unresolved first", "未解决的在前"],
  "history.order.recent": ["Last seen", "最近发生"],
  "history.order.count": ["Most often", "次数最多"],

  "history.status": ["Status", "状态"],
  "history.status.all": ["All", "全部"],
  "history.status.returned": ["Came back", "再次出现"],
  "history.status.open": ["Open", "未解决"],
  "history.status.dismissed": ["Dismissed", "已忽略"],
  "history.status.unresolved": ["Never resolved", "未见恢复"],
  "history.status.resolved": ["Resolved", "已解决"],

  "history.column.problem": ["Problem", "问题"],
  "history.column.chart": ["Over time", "时间分布"],
  "history.column.count": ["Count", "次数"],
  "history.column.requests": ["Requests", "涉及请求"],
  "history.column.first": ["First seen", "首次发生"],
  "history.column.last": ["Last seen", "最近发生"],
  "history.ago": ["{length} ago", "{length}前"],
  "history.justNow": ["just now", "刚刚"],
  "history.chart": ["When it happened in this period", "它在这段时间里的分布"],
  "history.line": [
    "{count, plural, one {Once, at {first}} other {# times, from {first} to {last}}}",
    "{count, plural, =1 {{first} 发生过 1 次} other {{first} 至 {last} 发生过 # 次}}",
  ],
  "history.times": ["{count, plural, one {once} other {# times}}", "{count, number} 次"],
  "history.requests": ["{count, plural, one {# request} other {# requests}}", "涉及 {count, number} 个请求"],
  "history.affected": ["Affected", "影响范围"],
  "history.affected.label": ["Affected:", "影响到："],
  "history.affectedLine": [
    "{names}{more, plural, =0 {} other { and # more}}",
    "{names}{more, plural, =0 {} other {，另有 # 个}}",
  ],
  "history.andOtherChats": [
    "{name} and {others, plural, one {one other chat} other {# other chats}}",
    "{name} 和另外 {others} 个聊天",
  ],
  "history.more": ["and {count, number} more", "另有 {count, number} 个"],

  "history.occurrences": ["Occurrences", "发生记录"],
  "history.noOccurrences": ["It did not happen in this period.", "这段时间里没有发生过。"],
  "history.lasted": [
    "lasted {mayBeShorter, select, true {up to } other {}}{length}",
    "持续{mayBeShorter, select, true {不超过} other {了}} {length}",
  ],
  "history.openFor": [
    "open for {mayBeShorter, select, true {up to } other {}}{length}",
    "{mayBeShorter, select, true {最长} other {}}已持续 {length}",
  ],
  "history.neverEnded": ["nothing shows that it ended", "没有证据表明它已结束"],
  "history.incident": ["Kept incident", "事故记录"],
  "history.olderTasks": [
    "and {count, plural, one {one earlier request} other {# earlier requests}}",
    "另有 {count, number} 个更早的请求",
  ],

  "history.note.title": ["What fixed it", "解决办法"],
  "history.note.label": ["What fixed it:", "解决办法："],
  "history.note.hint": [
    "The verdict shows this when the problem comes back, and search finds it. Anyone with a link to the latest incident of this problem sees it too.",
    "问题再次出现时，结论里会显示这段话；也可以搜索到它。这次的事故记录及其分享链接里也会显示。",
  ],
  "history.note.placeholder": ["What was the cause, and what did you do?", "原因是什么？你是怎么处理的？"],
  "history.note.save": ["Save", "保存"],
  "history.note.edit": ["Edit", "修改"],
  "history.note.remove": ["Save it empty to remove it.", "清空后保存即可删除。"],
  "history.note.tooLong": [
    "A note can have at most {limit, number} characters.",
    "解决办法最多 {limit, number} 个字。",
  ],

  "recurrence.count": [
    "This is {isCut, select, true {at least } other {}}the {count, selectordinal, =2 {second} =3 {third} one {#st} two {#nd} few {#rd} other {#th}} {kind, select, killed {time Hermit was killed} crashed {crash} other {time}} in {days} days.",
    "这{isCut, select, true {至少} other {}}是 {days} 天内第 {count, number} 次{kind, select, killed {被强制终止} crashed {崩溃} other {出现这个问题}}。",
  ],
  "recurrence.last": [
    "Last time it began at {time}, and lasted {mayBeShorter, select, true {at most } other {}}{length}.",
    "上一次始于 {time}，持续{mayBeShorter, select, true {不超过} other {了}} {length}。",
  ],
  "recurrence.unresolved": [
    "Last time it began at {time}, and was never resolved.",
    "上一次始于 {time}，一直未见恢复。",
  ],
  "recurrence.seeEarlier": ["See last time", "查看上一次"],
  "recurrence.seeHistory": ["This problem’s history", "这个问题的历史"],
} as const satisfies Messages;
