import type { Messages } from "./catalog";

export const common = {
  "unit.milliseconds": ["{n} ms", "{n} 毫秒"],
  "unit.seconds": ["{n} s", "{n} 秒"],
  "unit.minutes": ["{n} min", "{n} 分钟"],
  "unit.hours": ["{n} h{rest, plural, =0 {} other { # min}}", "{n} 小时{rest, plural, =0 {} other { # 分钟}}"],
  "unit.days": ["{n} d{rest, plural, =0 {} other { # h}}", "{n} 天{rest, plural, =0 {} other { # 小时}}"],
  "unit.day": [
    "{month, select, 1 {Jan} 2 {Feb} 3 {Mar} 4 {Apr} 5 {May} 6 {Jun} 7 {Jul} 8 {Aug} 9 {Sep} 10 {Oct} 11 {Nov} 12 {Dec} other {?}} {n}{year, select, none {} other {, {year}}}",
    "{year, select, none {} other {{year}年}}{month}月{n}日",
  ],
  "unit.timeOnDay": ["{time} on {day}", "{day} {time}"],

  "certainty.recorded": ["recorded", "有记录"],
  "certainty.inferred": ["likely", "推测"],
  "certainty.unknown": ["not known", "无法确定"],
  "certainty.recorded.meaning": [
    "Hermit’s files, or the list of running processes, say so.",
    "Hermit 的文件或进程列表里有明确记录。",
  ],
  "certainty.inferred.meaning": [
    "Nothing states it outright, but it follows from what is recorded.",
    "没有直接的记录，是根据现有记录推出来的。",
  ],
  "certainty.unknown.meaning": ["What is recorded does not settle it.", "仅凭现有记录判断不了。"],
  "severity.error": ["Error", "错误"],
  "severity.warning": ["Warning", "警告"],
  "severity.info": ["Note", "提示"],

  "error.time": [
    "“{text}” is not a time. Write it like 14:03, yesterday 2pm or 2026-03-26 14:03.",
    "无法识别时间“{text}”。请写成 14:03、昨天下午2点 或 2026-03-26 14:03。",
  ],
  "error.noTimeOfDay": [
    "“{text}” is a whole day. Add the time, as in “{text} 14:10”.",
    "“{text}”只有日期，请加上时间，例如“{text} 14:10”。",
  ],
  "error.dateOrder": [
    "“{text}” could be day first or month first. Put the year first, like 2026-03-26.",
    "“{text}”无法区分日和月。请把年份写在最前面，如 2026-03-26。",
  ],
  "error.clockChange": [
    "The clocks in {zone} changed around “{text}”. Add an offset, like +02:00.",
    "{zone} 在“{text}”前后调整过时钟。请加上时差，如 +02:00。",
  ],
  "error.homeEmpty": ["The name given for the Hermit folder is empty.", "没有写明 Hermit 目录。"],
  "error.homeMissing": ["{path} does not exist.", "{path} 不存在。"],
  "error.homeGone": [
    "This Hermit folder is gone: there is nothing at {path}. Put it back, or start the console with its new place.",
    "Hermit 目录不见了：{path} 已不存在。请把它放回去，或者用新的位置重新启动控制台。",
  ],
  "error.hostPort": [
    "{flag} takes HOST:PORT, such as 0.0.0.0:8331, not “{text}”.",
    "{flag} 的格式应为 HOST:PORT，如 0.0.0.0:8331，而不是“{text}”。",
  ],
  "error.listen": ["Cannot listen at {address} for {flag}: {cause}.", "无法为 {flag} 监听 {address}：{cause}。"],
  "error.ledgerAlone": [
    "{path} is not inside a Hermit folder. Put it, with its -wal file, in a folder named kernel, and give the folder above that.",
    "{path} 不在 Hermit 目录里。请把它和 -wal 文件一起放进名为 kernel 的目录，再指定 kernel 的上一级。",
  ],
  "error.notAHome": [
    "{path} is not a Hermit folder: it has no kernel or logs folder, and no .hermit.",
    "{path} 不是 Hermit 目录：里面既没有 kernel、logs，也没有 .hermit。",
  ],
  "error.noHome": [
    "No Hermit folder was found. Name one with --home, or try “hermit-console --demo”.",
    "没有找到 Hermit 目录。请用 --home 指定，或者先试试“hermit-console --demo”。",
  ],
  "error.unknownHome": [
    "This console reads no Hermit folder named “{name}”. It reads: {known}.",
    "没有名为“{name}”的 Hermit 目录。可选的有：{known}。",
  ],
  "error.adapter": [
    "This Hermit has no chat platform named “{name}”. It has: {known}.",
    "这个 Hermit 没有名为“{name}”的聊天平台。可选的有：{known}。",
  ],
  "error.zone": [
    "“{name}” is not a time zone, or could be several. Use a city or an offset, like Shanghai or +08:00.",
    "“{name}”不是时区名称，或可能指多个时区。请填写城市或时差，如“北京”或 +08:00。",
  ],
  "error.choice": [
    "“{value}” is not a valid {name}. Use one of: {choices}.",
    "“{value}”不是有效的 {name}。可选值：{choices}。",
  ],
  "error.range": ["The range ends at {to}, before it begins at {from}.", "结束时间 {to} 早于开始时间 {from}。"],
  "error.number": ["{name} must be a whole number, not “{value}”.", "{name} 必须是整数，而不是“{value}”。"],
  "error.notFound": ["Nothing here has the id “{id}”.", "没有找到 ID 为“{id}”的记录。"],
  "error.noPage": ["There is no page at this address.", "没有这个页面。"],
  "error.fault": [
    "The console failed here. The fault is its own, and not Hermit’s: {cause}",
    "控制台出错了。这是它自己的问题，与 Hermit 无关：{cause}",
  ],
  "error.shareUrlAlone": [
    "--share-url needs --share-listen, which opens the port that this address leads to.",
    "--share-url 要和 --share-listen 一起用，后者负责打开这个地址对应的端口。",
  ],
  "error.portInUse": [
    "Port {port} is in use, perhaps by another console. Choose another with --port.",
    "端口 {port} 已被占用，可能是另一个控制台。请用 --port 另选一个。",
  ],
  "error.port": ["Cannot listen on port {port}: {cause}.", "无法监听端口 {port}：{cause}。"],
  "error.sqliteAddon": [
    "SQLite’s addon is not built for this Node: use Node 22 or later, or run “{command}”, which needs Python, make and a C++ compiler.",
    "SQLite 的原生模块尚未针对当前的 Node 编译：请改用 Node 22 及以上版本，或运行“{command}”（需要 Python、make 和 C++ 编译器）。",
  ],
  "error.sqliteNotInstalled": [
    "SQLite’s addon was not installed: use Node 22 or later, or install Python, make and a C++ compiler and then install hermit-console again.",
    "SQLite 的原生模块未能安装：请改用 Node 22 及以上版本，或先安装 Python、make 和 C++ 编译器，再重新安装 hermit-console。",
  ],
  "error.sqliteBinary": [
    "SQLite’s addon does not load ({cause}): install hermit-console again, on Linux or macOS with an x64 or arm64 processor.",
    "无法加载 SQLite 的原生模块（{cause}）：请在 x64 或 arm64 的 Linux 或 macOS 上重新安装 hermit-console。",
  ],
  "error.store": [
    "The console’s own data in {path} cannot be opened: {cause}.",
    "无法打开控制台自己的数据 {path}：{cause}。",
  ],
  "error.storeInHome": [
    "HERMIT_CONSOLE_DIR ({path}) is inside a folder that the console must not change. Choose another.",
    "HERMIT_CONSOLE_DIR（{path}）位于控制台不得改动的目录中。请另选一个目录。",
  ],
  "error.archive": [
    "{path} is an archive. Unpack it first, and give the folder that comes out.",
    "{path} 是压缩包。请先解压，再指定解压出来的目录。",
  ],

  "source.unreadable": ["{file} cannot be read: {cause}.", "无法读取 {file}：{cause}。"],
  "source.ledgerEmpty": [
    "Hermit’s database, {file}, holds nothing: it is empty, or was copied without its -wal file.",
    "Hermit 的数据库 {file} 里没有内容：可能本来就是空的，也可能复制时漏了 -wal 文件。",
  ],

  "serve.reading": ["Reading {name}: {path}", "正在读取 {name}：{path}"],
  "serve.ready": ["hermit-console is at", "hermit-console 地址："],
  "serve.sharing": [
    "Shared incidents, and nothing else, are served at {address}",
    "{address} 只提供已分享的事故记录，别的都看不到",
  ],
  "serve.demo": [
    "Serving a demo with invented data. To read your own Hermit, give --home DIR.",
    "现在是演示模式，数据都是虚构的。想看自己的 Hermit，请加上 --home 目录。",
  ],
  "serve.onlyCollie": [
    "No Hermit was found, so the console opens on Collie.",
    "没有找到 Hermit，控制台将显示 Collie。",
  ],

  "kit.copy": ["Copy", "复制"],
  "kit.copied": ["Copied", "已复制"],
  "kit.cut": ["… cut short", "……已截断"],
  "kit.around": [
    "{time} ({zone}). See what happened around this moment.",
    "{time}（{zone}）。点击查看前后发生了什么。",
  ],
  "kit.filters": ["Filters", "筛选"],
  "kit.from": ["From", "从"],
  "kit.to": ["To", "到"],
  "kit.timeExample": ["e.g. 09:00", "如 09:00"],
  "kit.now": ["now", "现在"],
  "kit.any": ["Any", "全部"],
  "kit.apply": ["Apply", "确定"],
  "kit.showing": ["Showing only {filters}.", "仅显示 {filters}。"],
  "kit.ignored": ["It was ignored.", "这一项没有生效。"],
  "kit.clear": ["Show all", "显示全部"],
  "kit.pages": ["Pages", "分页"],
  "kit.newest": ["Newest", "最新"],
  "kit.older": ["Older", "更早"],
  "kit.loading": ["Loading…", "正在加载…"],

  "cite.event": ["event", "事件"],
} satisfies Messages;
