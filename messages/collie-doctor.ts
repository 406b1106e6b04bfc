import type { Messages } from "./catalog";

/** The rules of `sources.json`, the doctor's rows and their remedies. */
export const collieDoctor = {
  "collie.rule": ["{file}: {fault}", "{file}：{fault}"],
  "collie.rule.unreadable": ["it cannot be read ({cause}).", "无法读取（{cause}）。"],
  "collie.rule.empty": [
    "it is empty, which is not JSON. Write [] for no agents.",
    "文件为空，不是 JSON。没有代理时请写 []。",
  ],
  "collie.rule.bom": [
    "it starts with a byte-order mark (BOM), so to Collie it is not JSON. Save it as UTF-8 without one.",
    "文件以字节顺序标记（BOM）开头，Collie 不会把它当作 JSON。请另存为不带 BOM 的 UTF-8。",
  ],
  "collie.rule.json": [
    "it is not JSON from line {line}, column {column}.",
    "从第 {line} 行第 {column} 列起不是有效的 JSON。",
  ],
  "collie.rule.array": ["it must be an array of entries.", "内容必须是条目数组。"],
  "collie.rule.object": [
    "entry {index}: must be an object (entries count from 0).",
    "条目 {index}（从 0 起计）必须是对象。",
  ],
  "collie.rule.field": [
    "entry {index}: unknown field {field} (entries count from 0). The fields are name, kind, socket, url and token.",
    "条目 {index}（从 0 起计）含有未知字段 {field}。可用字段为 name、kind、socket、url 和 token。",
  ],
  "collie.rule.name": [
    'entry {index}: "name" must match {pattern} (entries count from 0).',
    '条目 {index}（从 0 起计）的 "name" 必须匹配 {pattern}。',
  ],
  "collie.rule.kind": ['entry "{name}": "kind" must be "durable".', '条目 "{name}" 的 "kind" 必须是 "durable"。'],
  "collie.rule.blank": [
    'entry "{name}": "{field}" must be a non-empty string.',
    '条目 "{name}" 的 "{field}" 必须是非空字符串。',
  ],
  "collie.rule.both": [
    'entry "{name}": it needs "socket" or "url", not both.',
    '条目 "{name}" 只能设置 "socket" 和 "url" 中的一个。',
  ],
  "collie.rule.neither": [
    'entry "{name}": it has no address, so set "socket" or "url".',
    '条目 "{name}" 没有地址，请设置 "socket" 或 "url"。',
  ],
  "collie.rule.socketToken": [
    'entry "{name}": it has a "socket", and a "token" is only sent to a "url".',
    '条目 "{name}" 使用 "socket"，而 "token" 只会发给 "url"。',
  ],
  "collie.rule.noToken": [
    'entry "{name}": its "url" needs "token" beside it.',
    '条目 "{name}" 的 "url" 需要配上 "token"。',
  ],
  "collie.rule.twice": ['entry "{name}": this "name" is used twice.', '条目 "{name}" 的 "name" 重复了。'],
  "collie.rule.clash": [
    'entry "{name}": this "name" is the {durableOnly, select, true {durable-only} other {terminal}} session’s own, so the bridge refuses to start.',
    '条目 "{name}" 的 "name" 与{durableOnly, select, true {仅持久代理模式的} other {终端}}会话同名，桥接服务会拒绝启动。',
  ],

  "collie.sources.ok": [
    "{file} lists {count, plural, one {# agent} other {# agents}}.",
    "{file} 列出了 {count} 个代理。",
  ],
  "collie.sources.mode": [
    "{file} has mode {mode}, so other users may read any token in it.",
    "{file} 的权限是 {mode}，其他用户可能读到其中的令牌。",
  ],
  "collie.sources.off": [
    "COLLIE_PROGRAMS is off, so Collie ignores sources.json and every agent in it.",
    "COLLIE_PROGRAMS 为 off，Collie 会忽略 sources.json 及其中的所有代理。",
  ],

  "collie.ok.socketEnv": ["Private socket {path}", "私有套接字 {path}"],
  "collie.ok.urlEnv": ["A URL with a bearer token", "URL 加 Bearer 令牌"],
  "collie.ok.socket": ["Every part of the path is private.", "路径的每一级都是私有的。"],
  "collie.ok.token": ["Set, {bytes} bytes", "已设置，{bytes} 字节"],
  "collie.ok.hello": [
    "It answers, and speaks {range} of the wire protocol.",
    "它作出了应答，支持的协议版本为 {range}。",
  ],
  "collie.ok.ready": [
    "Ready{named, select, true { · host {host}} other {}} · epoch {epoch}",
    "已就绪{named, select, true { · 主机 {host}} other {}} · 纪元 {epoch}",
  ],
  "collie.ok.lead": ["The lead runs {release}, which shows questions.", "主节点的版本是 {release}，可以显示提问。"],
  "collie.askedAt": ["Asked at {time}.", "询问于 {time}。"],

  "collie.skip.first": ["fix the row above first", "请先修复上面的一行"],
  "collie.skip.nothing": ["nothing to do", "无需处理"],
  "collie.skip.blocked": ["Not checked", "未检查"],
  "collie.skip.noSocket": ["No socket is used", "未使用套接字"],
  "collie.skip.noUrl": ["No URL is used", "未使用 URL"],
  "collie.skip.notAsked": [
    "Not asked, since a request by URL may be billed",
    "未询问，因为通过 URL 发出的请求可能计费",
  ],
  "collie.skip.justAsked": [
    "Not asked: another request went out less than 10 s ago",
    "未询问：不到 10 秒前刚发出过一次请求",
  ],
  "collie.skip.solo": ["This Collie is not in a crew", "此 Collie 不在集群中"],
  "collie.skip.lead": ["This Collie is the lead", "此 Collie 就是主节点"],
  "collie.skip.noRelease": ["The lead has not said which release it runs", "主节点尚未告知其版本"],

  "collie.step.restart": [
    "Restart Collie, which reads its settings only as it starts.",
    "重启 Collie，它只在启动时读取设置。",
  ],
  "collie.step.start": ["Start Collie.", "启动 Collie。"],
  "collie.step.where": [
    '{env, select, true {The settings are in {file}.} other {The entry is "{name}" in {file}.}}',
    '{env, select, true {相关设置在 {file} 中。} other {该条目是 {file} 中的 "{name}"。}}',
  ],
  "collie.step.move": [
    "Move the socket into a 0700 folder of its own, such as one in $XDG_RUNTIME_DIR.",
    "把套接字移到权限为 0700 的专用文件夹中，例如 $XDG_RUNTIME_DIR 下的文件夹。",
  ],
  "collie.step.closeFolder": [
    "Make the folder private. If other programs share it, move the socket to a folder of its own instead.",
    "把该文件夹设为私有。如果还有其他程序使用它，请改为把套接字移到专用文件夹。",
  ],
  "collie.step.closeSocket": [
    "Make the socket private, and have the agent create it that way.",
    "把套接字设为私有，并让代理今后以该权限创建它。",
  ],
  "collie.step.closeAncestor": [
    "Stop other users from writing in that folder. If they need to, move the socket under $XDG_RUNTIME_DIR instead.",
    "禁止其他用户写入该文件夹。如果他们需要写入，请改为把套接字移到 $XDG_RUNTIME_DIR 下。",
  ],
  "collie.step.sameUser": [
    "Run the agent as Collie’s user, with its socket in a folder that this user owns.",
    "以运行 Collie 的用户运行代理，并把套接字放在该用户拥有的文件夹中。",
  ],
  "collie.step.realPath": [
    "Give the socket’s real path{known, select, true {, {path}} other {}}.",
    "请填写套接字的真实路径{known, select, true { {path}} other {}}。",
  ],
  "collie.step.pointAtSocket": ["Give the path that the agent listens on.", "请填写代理实际监听的路径。"],
  "collie.step.pointAtAgent": ["Give the durable agent’s own address.", "请填写持久代理自己的地址。"],
  "collie.step.useUrl": [
    "Reach it by URL with its token, or have it accept the socket without one.",
    "请通过 URL 和令牌连接它，或让它在套接字上不要求令牌。",
  ],
  "collie.step.update": [
    "Update {newer, select, true {Collie} other {the agent}}, which is the older side.",
    "请更新较旧的一方，即{newer, select, true { Collie} other {代理}}。",
  ],
  "collie.step.ask": [
    "Choose “Ask now” on the page, or run hermit-console collie. Each agent gets at most one request in 10 s.",
    "请在页面上点击“立即询问”，或运行 hermit-console collie。每个代理 10 秒内最多收到一次请求。",
  ],
  "collie.step.switchOn": [
    "Remove COLLIE_PROGRAMS=off from Collie’s settings.",
    "从 Collie 的设置中删除 COLLIE_PROGRAMS=off。",
  ],
  "collie.step.fixFile": ["Correct {file}.", "修正 {file}。"],
  "collie.step.rename": ["Give that entry another name in {file}.", "在 {file} 中给该条目换一个名称。"],
  "collie.step.closeFile": ["Make the file private.", "把该文件设为私有。"],
  "collie.step.updateLead": [
    "Update the crew’s lead to {needed} or later.",
    "把集群的主节点更新到 {needed} 或更高版本。",
  ],
} satisfies Messages;
