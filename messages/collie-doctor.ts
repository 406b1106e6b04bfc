import type { Messages } from "./catalog";

/** The mistakes that `sources.json` can have, the doctor's rows and their remedies. */
export const collieDoctor = {
  "collie.file.tooLarge": ["it is larger than 1 MiB", "文件超过了 1 MiB"],
  "collie.file.utf16": ["it is not UTF-8 text, and may be saved as UTF-16", "它不是 UTF-8 文本，可能存成了 UTF-16"],
  "collie.rule": ["{file}: {fault}", "{file}：{fault}"],
  "collie.rule.unreadable": ["it cannot be read ({cause}).", "无法读取（{cause}）。"],
  "collie.rule.empty": ["it is empty. Write [] for no agents.", "文件是空的。没有智能体时应写 []。"],
  "collie.rule.bom": [
    "it starts with a byte-order mark (BOM), which Collie rejects. Save it as UTF-8 without one.",
    "开头有 BOM（字节顺序标记），Collie 无法识别。请另存为不带 BOM 的 UTF-8。",
  ],
  "collie.rule.json": [
    "it is not JSON from line {line}, column {column}.",
    "第 {line} 行第 {column} 列的 JSON 语法不对。",
  ],
  "collie.rule.array": ["it must be an array of entries.", "最外层必须是数组。"],
  "collie.rule.object": [
    "entry {index}: must be an object (the first entry is 0).",
    "第 {index} 项（从 0 数起）必须是对象。",
  ],
  "collie.rule.field": [
    "entry {index}: unknown field {field} (the first entry is 0). Use only name, kind, socket, url and token.",
    "第 {index} 项（从 0 数起）有未知字段 {field}，只能使用 name、kind、socket、url 和 token。",
  ],
  "collie.rule.name": [
    'entry {index}: "name" must be 1 to 32 lower-case letters, digits or hyphens, with no hyphen first (the first entry is 0).',
    '第 {index} 项（从 0 数起）的 "name" 须为 1 到 32 个小写字母、数字或连字符，且不能以连字符开头。',
  ],
  "collie.rule.kind": ['entry "{name}": "kind" must be "durable".', '"{name}" 的 "kind" 必须是 "durable"。'],
  "collie.rule.blank": [
    'entry "{name}": "{field}" must be a non-empty string.',
    '"{name}" 的 "{field}" 必须是非空字符串。',
  ],
  "collie.rule.both": [
    'entry "{name}": set "socket" or "url", not both.',
    '"{name}" 的 "socket" 和 "url" 只能留一个。',
  ],
  "collie.rule.neither": ['entry "{name}": set "socket" or "url".', '"{name}" 没有地址，要填 "socket" 或 "url"。'],
  "collie.rule.socketToken": [
    'entry "{name}": a "token" is only sent to a "url", not to a "socket".',
    '"{name}" 用的是 "socket"，不能再填 "token"。',
  ],
  "collie.rule.noToken": ['entry "{name}": a "url" needs "token" as well.', '"{name}" 填了 "url"，还缺 "token"。'],
  "collie.rule.twice": ['entry "{name}": this "name" is used twice.', '"{name}" 这个名字用了两次。'],
  "collie.rule.clash": [
    'entry "{name}": this "name" belongs to {durableOnly, select, true {the agent set by COLLIE_MUX=durable} other {Collie’s own terminal session}}.',
    '"{name}" 这个名字已被{durableOnly, select, true { COLLIE_MUX=durable 配置的智能体} other { Collie 自己的终端会话}}占用。',
  ],

  "collie.sources.ok": [
    "Found {count, plural, one {# agent} other {# agents}} in {file}.",
    "{file} 里配置了 {count} 个智能体。",
  ],
  "collie.sources.mode": [
    "Other users may be able to read the tokens in {file}: its mode is {mode}.",
    "{file} 的权限是 {mode}，其他用户可能读到里面的令牌。",
  ],
  "collie.sources.off": [
    "COLLIE_PROGRAMS is off, so Collie ignores every agent in sources.json.",
    "COLLIE_PROGRAMS 设成了 off，Collie 会忽略 sources.json 里的所有智能体。",
  ],
  "collie.summary.off": ["Switched off", "已停用"],
  "collie.summary.broken": ["Collie cannot use sources.json", "sources.json 无法使用"],
  "collie.summary.open": ["Other users can read sources.json", "sources.json 权限过宽"],

  "collie.ok.socketEnv": ["Connects by the socket {path}", "通过套接字 {path} 连接"],
  "collie.ok.urlEnv": ["Connects by URL, with a token", "通过 URL 和令牌连接"],
  "collie.ok.url": ["{url}", "{url}"],
  "collie.ok.socket": ["No other user can reach the socket.", "其他用户访问不到这个套接字。"],
  "collie.ok.token": ["Set, {bytes} bytes", "已配置，{bytes} 字节"],
  "collie.ok.hello": ["It replies, with protocol version {range}.", "响应正常，协议版本 {range}。"],
  "collie.ok.ready": [
    "Ready{named, select, true { · host {host}} other {}} · run id {epoch}",
    "已就绪{named, select, true { · 主机 {host}} other {}} · 运行标识 {epoch}",
  ],
  "collie.ok.lead": ["The lead machine runs Collie {release}", "主节点的 Collie 版本是 {release}"],
  "collie.askedAt": ["Checked at {time}.", "检测于 {time}。"],
  "collie.asOf": ["{what} (at {time})", "{what}（{time}）"],

  "collie.skip.first": ["fix the row above first", "先解决上面的问题"],
  "collie.skip.nothing": ["nothing to do", "无需处理"],
  "collie.skip.blocked": ["Not checked", "未检查"],
  "collie.skip.noSocket": ["No socket is used", "没有使用套接字"],
  "collie.skip.noUrl": ["No URL is used", "没有使用 URL"],
  "collie.skip.justAsked": ["Not contacted: the last request was under 10 s ago", "未检测：距上次请求不到 10 秒"],
  "collie.skip.solo": ["This Collie is not in a crew (a group of machines)", "本机没有加入多机集群（crew）"],
  "collie.skip.lead": ["This machine leads its crew (a group of machines)", "本机就是集群（crew）的主节点"],
  "collie.skip.noRelease": ["The lead machine’s version is unknown", "还不知道主节点的版本"],

  "collie.step.restart": ["Restart Collie: it reads its settings only as it starts.", "重启 Collie，配置才会生效。"],
  "collie.step.start": ["Start Collie.", "启动 Collie。"],
  "collie.step.logs": ["Find the cause in Collie’s log, and fix it.", "到 Collie 的日志里找出原因并排除。"],
  "collie.step.where": [
    '{durableOnly, select, true {The settings are in {file}.} other {Edit the entry "{name}" in {file}.}}',
    '{durableOnly, select, true {配置在 {file} 里。} other {要改的是 {file} 里的 "{name}"。}}',
  ],
  "collie.step.move": [
    "Move the socket into its own folder with mode 0700, such as one in $XDG_RUNTIME_DIR.",
    "给套接字单独建一个权限为 0700 的目录，比如放在 $XDG_RUNTIME_DIR 下。",
  ],
  "collie.step.closeFolder": [
    "Make the folder private. If other programs use it too, move the socket to its own folder instead.",
    "收紧目录权限。如果别的程序也在用这个目录，就改为把套接字移到单独的目录。",
  ],
  "collie.step.closeSocket": [
    "Make the socket private, and have the agent create it that way.",
    "收紧套接字权限，并让智能体以后也按这个权限创建。",
  ],
  "collie.step.closeAncestor": [
    "Stop other users from writing in that folder. If they need to, move the socket under $XDG_RUNTIME_DIR instead.",
    "取消其他用户对这个目录的写权限。如果不能取消，就把套接字移到 $XDG_RUNTIME_DIR 下。",
  ],
  "collie.step.sameUser": [
    "Run the agent as the same user as Collie, with its socket in a folder that this user owns.",
    "用同一个用户运行智能体和 Collie，并把套接字放在这个用户自己的目录里。",
  ],
  "collie.step.realPath": ["Set the socket’s real path, {realPath}.", "改填套接字的真实路径 {realPath}。"],
  "collie.step.pointAtAgent": ["Set the address that the agent really listens on.", "改填智能体实际监听的地址。"],
  "collie.step.useUrl": [
    "Connect by URL with the token, or have the agent accept its socket without one.",
    "改用 URL 和令牌连接，或者让智能体在套接字上不再要求令牌。",
  ],
  "collie.step.update": [
    "Update {newer, select, true {Collie} other {the agent}}.",
    "升级{newer, select, true { Collie} other {智能体}}。",
  ],
  "collie.step.ask": [
    "Choose “Contact agent” on the page, or run hermit-console collie. Each agent gets at most one request in 10 s.",
    "在页面上点“检测智能体”，或者运行 hermit-console collie。每个智能体 10 秒内最多请求一次。",
  ],
  "collie.step.switchOn": ["Remove COLLIE_PROGRAMS=off from Collie’s settings.", "从配置里删掉 COLLIE_PROGRAMS=off。"],
  "collie.step.fixFile": ["Correct sources.json.", "改正 sources.json。"],
  "collie.step.rename": ["Give that agent another name in sources.json.", "在 sources.json 里给这个智能体换个名字。"],
  "collie.step.closeFile": ["Make the file private.", "收紧文件权限。"],
  "collie.step.updateLead": [
    "Update Collie on the lead machine to {needed} or later.",
    "把主节点的 Collie 升级到 {needed} 或更高版本。",
  ],
} satisfies Messages;
