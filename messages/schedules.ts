import type { Messages } from "./catalog";

export const schedules = {
  "nav.schedules": ["Schedules", "定时任务"],
  "jobs.none": ["Hermit has no scheduled job.", "Hermit 没有定时任务。"],
  "jobs.count": [
    "{count, plural, one {# job} other {# jobs}}{troubled, plural, =0 {} other {, # with a problem}}",
    "共 {count} 个{troubled, plural, =0 {} other {，其中 # 个有问题}}",
  ],
  "jobs.all": ["Show all {count} jobs", "显示全部 {count} 个定时任务"],
  "jobs.cut": ["There are more jobs. Only these {count} were read.", "还有更多定时任务，只读取了这 {count} 个。"],

  "job.name": ["Job", "名称"],
  "job.rule": ["Schedule", "运行周期"],
  "job.chat": ["Posts to", "发送到"],
  "job.next": ["Next run", "下次运行"],
  "job.last": ["Last run", "上次运行"],
  "job.lastSuccess": ["Last success", "上次成功"],
  "job.prompt": ["Prompt", "提示词"],
  "job.created": ["Created", "创建于"],
  "job.runs": ["Runs", "运行记录"],
  "job.noRuns": ["It has not run yet.", "还没有运行过。"],
  "job.neverRan": ["never", "从未运行"],
  "job.noChat": ["no chat", "未指定聊天"],

  "job.missedUnknown": [
    "The console cannot work out when this job is due, so it cannot say whether it missed a run. Only the runs that began are listed.",
    "控制台算不出这个任务该在什么时候运行，所以不知道有没有漏跑。下面只列出实际运行过的。",
  ],
  "job.rule.cron": ["{words} (UTC)", "{words}（UTC）"],
  "job.rule.daily": ["Every day at {time} (UTC)", "每天 {time}（UTC）"],
  "job.rule.once": ["Once, at {at}", "仅一次：{at}"],
  "job.rule.days": ["Every {n, plural, one {day} other {# days}}", "每 {n} 天"],
  "job.rule.hours": ["Every {n, plural, one {hour} other {# hours}}", "每 {n} 小时"],
  "job.rule.minutes": ["Every {n, plural, one {minute} other {# minutes}}", "每 {n} 分钟"],
  "job.rule.seconds": ["Every {n, plural, one {second} other {# seconds}}", "每 {n} 秒"],
  "job.rule.unknown": ["Not recorded", "没有记录"],

  "job.state.overdue": ["overdue", "已逾期"],
  "job.state.not-loaded": ["not read by Hermit", "Hermit 还没读到"],
  "job.state.done": ["no more runs", "不再运行"],
  "job.state.disabled": ["disabled", "已停用"],
  "job.state.removed": ["removed", "已删除"],
  "job.createdBy": ["the task that created it", "创建它的任务"],
} satisfies Messages;
