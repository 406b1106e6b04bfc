import type { Messages } from "./catalog";

export const watch = {
  "verdict.gone": ["Folder is gone", "目录不见了"],
  "verdict.unread": ["Could not be read", "读取失败"],

  "watch.watching": ["Watching {name}: {path}", "正在监视 {name}：{path}"],
  "watch.begun": ["Times are in {zone}. Press Ctrl-C to stop.", "时间均为 {zone} 时区。按 Ctrl-C 停止。"],
  "watch.seen.process": [
    "{value, select, alive {Hermit is running as PID {pid}} dead {Hermit is not running} other {The process cannot be seen from here}}",
    "{value, select, alive {Hermit 正在运行，PID 为 {pid}} dead {Hermit 没有在运行} other {从这里看不到进程}}",
  ],
  "watch.seen.ended": ["PID {pid} ended between {from} and {to}", "PID {pid} 在 {from} 至 {to} 之间终止"],
  "watch.seen.endedUnwatched": [
    "PID {pid} ended while the console was not watching",
    "PID {pid} 在控制台未监视期间终止",
  ],
  "watch.seen.status": [
    "{value, select, absent {There is no status file} empty {The status file is empty} unreadable {The status file cannot be read} other {The status says “{value}”}}{pid, select, none {} other { for PID {pid}}}",
    "{value, select, absent {没有状态文件} empty {状态文件为空} unreadable {状态文件无法读取} other {状态为“{value}”}}{pid, select, none {} other {（PID {pid}）}}",
  ],
  "watch.seen.socket": [
    "The connection to the chat platform is {value, select, up {up} other {down}}",
    "与聊天平台的连接{value, select, up {已建立} other {已断开}}",
  ],
  "watch.notice": ["Notice: {headline}", "通知：{headline}"],
  "watch.metrics": ["Metrics are served at {address}", "指标地址：{address}"],
  "watch.testTaken": ["The webhook at {host} took the test notice.", "{host} 的 webhook 已接收测试通知。"],
  "watch.storeFailed": ["Changes cannot be recorded: {cause}", "无法记录变化：{cause}"],
  "watch.queueFailed": [
    "Notices cannot be queued in the store, so a restart of the console may lose or repeat one: {cause}",
    "通知无法存入队列，重启控制台可能丢失或重复通知：{cause}",
  ],
  "watch.incidentFailed": ["No incident could be kept of {home}: {cause}", "未能为 {home} 保存事故记录：{cause}"],
  "watch.webhookRetrying": [
    "The webhook at {host} did not take a notice, which will be tried again: {cause}",
    "{host} 的 webhook 没有接收通知，稍后将重试：{cause}",
  ],
  "watch.givenUp": [
    "{count, plural, one {A notice} other {# notices}} to {host} could not be sent, and will not be tried again.",
    "有 {count} 条发往 {host} 的通知未能送出，将不再重试。",
  ],
  "watch.heartbeatFailed": ["The heartbeat to {host} failed: {cause}", "发往 {host} 的心跳失败：{cause}"],
  "watch.noSuchCheck": [
    "it answered “OK (not found)”. No check has this address, so nobody will be told if the heartbeat stops",
    "对方返回“OK (not found)”。此地址没有对应的检查项，心跳停止时不会有人收到告警",
  ],
  "watch.webhookFailed": [
    "The webhook at {host} did not take a notice: {cause}",
    "{host} 的 webhook 没有接收通知：{cause}",
  ],
  "watch.refused": ["it answered HTTP {status}", "对方返回 HTTP {status}"],
  "watch.redirected": [
    "it answered HTTP {status}, and a redirect is never followed",
    "对方返回 HTTP {status}，而控制台从不跟随重定向",
  ],
  "watch.error.address": [
    "{flag} takes a whole http:// or https:// address, with no user name or password in it.",
    "{flag} 必须是完整的 http:// 或 https:// 地址，且不能包含用户名或密码。",
  ],
  "watch.error.needsWebhook": [
    "There is nowhere to send it. Give --webhook, or set HERMIT_CONSOLE_WEBHOOK.",
    "没有可发送的地址。请指定 --webhook，或设置 HERMIT_CONSOLE_WEBHOOK。",
  ],
  "watch.error.proxy": [
    "{variable} is not an address, such as http://proxy.example:3128",
    "{variable} 不是有效的地址，应类似 http://proxy.example:3128",
  ],
  "watch.error.secret": [
    "Only a Feishu bot checks a webhook secret. Give --webhook-format feishu, or leave the secret out.",
    "只有飞书机器人会校验 webhook 密钥。请指定 --webhook-format feishu，或去掉密钥。",
  ],

  "live.live": ["Live", "实时"],
  "live.paused": ["Paused", "已暂停"],
  "live.offline": ["Offline", "已离线"],
  "live.pause": ["Pause live updates", "暂停实时更新"],
  "live.resume": ["Resume live updates", "恢复实时更新"],
  "live.unreachable": [
    "The console is not answering, so this page may be out of date.",
    "控制台没有响应，此页面可能已经过时。",
  ],
  "live.reachable": ["The console is answering again.", "控制台已恢复响应。"],
  "live.notify": ["Notify me when something needs attention or recovers", "有事需要处理或已恢复时通知我"],
  "live.blocked": [
    "This browser blocks notifications from the console. Allow them in its site settings.",
    "浏览器已禁止控制台发送通知，请在网站设置中允许。",
  ],
} satisfies Messages;
