import type { Messages } from "./catalog";

/** What changed in a service's settings. A clause says what a restart did, and stands inside a sentence. */
export const changes = {
  "setting.model": ["the model", "模型"],
  "setting.provider": ["the provider", "模型服务商"],
  "setting.profile": ["the profile", "配置档"],
  "setting.credentials": ["the source of the model’s credentials", "模型凭据的来源"],
  "setting.schema": ["the database’s schema", "数据库结构的版本"],
  "setting.inFile": ["{name} in {file}", " {file} 里的 {name} "],

  "change.changed": ["changed {name} from {from} to {to}", "把{name}从 {from} 改成了 {to}"],
  "change.set": ["set {name} to {to}", "把{name}设成了 {to}"],
  "change.added": ["added {name}", "新增了{name}"],
  "change.removed": ["removed {name}", "去掉了{name}"],
  "change.replaced": ["changed {name}", "改动了{name}"],
  "change.plugins.added": ["added the {count, plural, one {plugin} other {plugins}} {names}", "多加载了插件 {names}"],
  "change.plugins.gone": [
    "left out the {count, plural, one {plugin} other {plugins}} {names}",
    "没有再加载插件 {names}",
  ],
  "change.mcp.added": [
    "added the MCP {count, plural, one {server} other {servers}} {names}",
    "新连上了 MCP 服务器 {names}",
  ],
  "change.mcp.gone": [
    "did not connect the MCP {count, plural, one {server} other {servers}} {names} again",
    "没有再连上 MCP 服务器 {names}",
  ],
  "change.file": ["picked up an edit made to {file} at {time}", "加载了新的 {file}（{time} 修改）"],
  "change.fileGone": ["found {file} gone", "没有再找到 {file}"],
  "change.more": ["made {count, plural, one {one more change} other {# more changes}}", "另有 {count} 处改动"],
  "change.and": ["{first}{isLast, select, true { and} other {,}} {second}", "{first}，{second}"],

  "change.start": [
    "the {isReload, select, true {reload} other {restart}} at {time}",
    "{time} 的{isReload, select, true {重新加载} other {重启}}",
  ],
  "change.sentence": ["{start} {clause}.", "{start}{clause}。"],
  "change.began": [
    "{kind, select, job {The job last worked before} part {This run began with} other {The failures began with}} {start}, which {clauses}.",
    "{kind, select, job {这个任务上次成功是在 {start}之前} part {本次运行始于 {start}} other {故障出现在 {start}之后}}，当时 Hermit {clauses}。",
  ],
  "change.began.several": [
    "It last worked before {start}. That and later restarts {clauses}.",
    "上次正常是在 {start}之前。那一次和之后的重启{clauses}。",
  ],
  "change.coincidence": [
    "Only the timing links the two, but check that change first.",
    "两者时间吻合，建议先查这处改动。",
  ],
  "change.since": ["Later restarts {clauses}.", "之后的重启又{clauses}。"],
  "change.unread": [
    "{file} was edited at {time}, and Hermit will not use that edit until it is {needsRestart, select, true {restarted} other {reloaded or restarted}}.",
    "{file} 在 {time} 被修改过，要等 Hermit {needsRestart, select, true {重启} other {重新加载或重启}}后才会生效。",
  ],
  "change.unread.clause": ["{file} was edited, and Hermit has not read it yet", "{file} 已修改，Hermit 还没有读入"],

  "changes.title": ["Settings", "设置"],
  "changes.list": ["What changed", "改动记录"],
  "changes.none": ["No change of settings is known.", "没有发现设置的改动。"],
  "changes.unread": ["Not in use yet", "尚未生效"],
  "changes.more": ["Earlier changes are on the timeline", "更早的改动见时间线"],
  "changes.unknown": ["The log does not show what this run was started with.", "日志里看不出本次运行用的是什么设置。"],
  "changes.label.model": ["Model", "模型"],
  "changes.label.provider": ["Provider", "服务商"],
  "changes.label.profile": ["Profile", "配置档"],
  "changes.label.credentials": ["Credentials from", "凭据来源"],
  "changes.label.plugins": ["Plugins", "插件"],
  "changes.label.mcp": ["MCP servers", "MCP 服务器"],
  "changes.edited": ["edited {time}", "{time} 修改"],
  "timeline.lane.change": ["Settings", "设置"],
  "timeline.one.change": ["Settings", "设置"],
  "timeline.change.changed": ["Changed", "已改动"],
  "timeline.change.unread": ["Not in use yet", "尚未生效"],
} as const satisfies Messages;
