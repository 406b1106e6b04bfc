import type { Messages } from "./catalog";

/** The problems of a service, of its parts and of the model. A title has no full stop. */
export const serviceProblems = {
  "cannot-verify.title": ["The console cannot see whether Hermit is still running", "控制台看不到 Hermit 是否还在运行"],
  "cannot-verify.detail": [
    "{basis, select, container {It runs in a container} foreign {This folder is a copy} other {The list of running processes cannot be read}}, and its files do not say that it stopped.",
    "{basis, select, container {它运行在容器里} foreign {这个目录是一份副本} other {读不到进程列表}}，文件里也没有它停止的记录。",
  ],
  "never-started.title": [
    "Hermit has never been started for {platform} in this folder",
    "这个目录里从没启动过{platform}机器人",
  ],
  "never-started.detail": [
    "There is no status file or log. If the bot has been answering, it runs from another folder.",
    "这里没有状态文件和日志。如果机器人回复过消息，那它用的是别的目录。",
  ],
  "start-refused.title": ["Hermit could not start: {error}", "Hermit 启动失败：{error}"],
  "start-refused.running": [
    "Hermit would not start, because it wrongly thought that it was already running",
    "Hermit 误以为自己已在运行，拒绝启动",
  ],
  "start-refused.either": [
    "Either another program was using its old process number, {pid}, or a Hermit really was running and has since been killed.",
    "可能是它原来的进程号 {pid} 被别的程序占用了，也可能当时确实有个 Hermit 在运行，后来被强制终止了。",
  ],
  "start-refused.loop": [
    "That has happened {count, number} times in a row, so something keeps trying.",
    "已连续失败 {count, number} 次，说明有程序在不断重试。",
  ],
  "start-refused.schema": [
    "Hermit could not start, because another version of it wrote its database",
    "Hermit 启动失败：数据库是另一个版本写的",
  ],
  "start-refused.schema.detail": ["At {time} it said: {error}.", "它在 {time} 报错：{error}。"],
  "crashed.title": ["Hermit crashed: {error}", "Hermit 崩溃了：{error}"],
  "crashed.detail": ["It crashed at {last}.", "崩溃发生在 {last}。"],
  "crash-loop.title": ["Hermit keeps crashing: {error}", "Hermit 反复崩溃：{error}"],
  "crash-loop.detail": [
    "It crashed {count, number} times in a row between {first} and {last}.",
    "从 {first} 到 {last} 连续崩溃 {count, number} 次。",
  ],
  "crash-loop.restarted": [
    "It was started again at {time}, and it is too early to say that it will last.",
    "它在 {time} 又启动了，但还不能断定已经恢复。",
  ],
  "stopped.title": ["Hermit was stopped", "Hermit 被停止了"],
  "stopped.detail": [
    "{signal, select, none {It was told to stop or to reload at {time}. On this platform “hermit reload” ends Hermit too, and Hermit wrongly records either as a crash.} SIGINT {It was interrupted at {time} (SIGINT), which is usually Ctrl-C in its terminal.} other {Someone or something told it to stop at {time} ({signal}). It does not record who.}}",
    "{signal, select, none {它在 {time} 收到了停止或重新加载的指令。在这个平台上，“hermit reload”也会让它退出，而且两种情况都会被误记成崩溃。} SIGINT {它在 {time} 被中断（SIGINT），一般是有人在终端按了 Ctrl-C。} other {它在 {time} 收到了停止信号（{signal}），但不会记下是谁发的。}}",
  ],
  "adapter-stopped.title": [
    "Hermit quit, because its connection to the chat platform ended",
    "Hermit 因为与聊天平台的连接结束而退出了",
  ],
  "adapter-stopped.detail": [
    "That was at {time}. Nobody told it to stop, and it recorded no error.",
    "它在 {time} 退出。没有人让它停止，它也没有留下报错。",
  ],
  "exit-unknown.title": ["Hermit stopped, and nothing says why", "Hermit 已停止，原因不明"],
  "exit-unknown.detail": ["It recorded its stop at {time}, with no reason.", "它在 {time} 记录了停止，但没写原因。"],
  "exit-unknown.noStatus": [
    "Its status file is {state, select, absent {missing} empty {empty} other {unreadable}}.",
    "它的状态文件{state, select, absent {不存在} empty {是空的} other {无法读取}}。",
  ],
  "exit-unknown.earlier": [
    "The last stop that it recorded ({how}, at {time}) may be from before its latest start.",
    "它最后记下的一次退出（{time}，{how}）可能发生在最近这次启动之前。",
  ],
  "killed.title": ["Hermit was killed", "Hermit 被强制终止了"],
  "killed.title.raised": ["Hermit died of an error that it could not record", "Hermit 因异常退出，没来得及留下记录"],
  "killed.window": ["It died between {from} and {to}.", "它是在 {from} 到 {to} 之间终止的。"],
  "killed.window.doubtful": [
    "Between {from} and {to} it was killed, or only reloaded: nothing is left that tells which.",
    "{from} 到 {to} 之间，它可能被强制终止过，也可能只是重新加载，现在已无法分辨。",
  ],
  "killed.window.open": ["Its last sign of life was at {from}.", "Hermit 最后一次活动是在 {from}。"],
  "killed.window.seen": [
    "The console saw it alive at {from} and gone at {to}.",
    "控制台在 {from} 还看到它在运行，{to} 就不见了。",
  ],
  "killed.causes": [
    "It recorded no reason. The usual causes are kill -9, lack of memory or a power cut.",
    "没有留下退出记录，常见原因是 kill -9、内存不足或断电。",
  ],
  "killed.raised": ["Its log ends with {error}.", "日志的最后是 {error}。"],
  "killed.signalled": [
    "Its log shows that it had been told to stop (SIGTERM), so it was probably killed for taking too long.",
    "日志显示它收到过停止信号（SIGTERM），多半是迟迟没停下来，就被强制终止了。",
  ],
  "killed.rebooted": ["The machine has restarted since, at {time}.", "此后机器在 {time} 重启过。"],
  "not-watched.title": [
    "The exact time of the kill is not known, as the console was not running",
    "当时控制台没在运行，所以不知道终止的确切时间",
  ],
  "not-watched.detail": [
    "{until, select, never {} other {It last watched at {until}. }}Leave “hermit-console watch” running, and it will know the second of the next kill.",
    "{until, select, never {} other {它只监测到 {until}。}}让“hermit-console watch”一直开着，下次就能精确到秒。",
  ],
  "stuck-stopping.title": [
    "Hermit was told to stop, and has not finished stopping",
    "Hermit 收到了停止信号，却一直没有退出",
  ],
  "stuck-stopping.detail": [
    "It has taken no messages since {time}. A command or a model call is probably still running.",
    "它从 {time} 起不再接收消息，多半还有命令或模型调用没结束。",
  ],
  "starting.title": [
    "Hermit is {phase, select, reloading {reloading} other {starting}}",
    "Hermit 正在{phase, select, reloading {重新加载} other {启动}}",
  ],
  "starting.detail": [
    "It began {duration} ago, and takes no messages until it has connected.",
    "已过去 {duration}，连上聊天平台之前不会接收消息。",
  ],
  "stuck-starting.title": [
    "Hermit is stuck while {phase, select, reloading {reloading} other {starting}}",
    "Hermit {phase, select, reloading {重新加载} other {启动}}时卡住了",
  ],
  "stuck-starting.detail": [
    "It began {duration} ago. The end of its log shows how far it got. A large database also slows a start.",
    "已过去 {duration}。日志末尾能看出它走到了哪一步；数据库很大时启动也会慢。",
  ],
  "ledger-unreadable.title": [
    "Hermit is running, but its database cannot be read",
    "Hermit 在运行，但它的数据库无法读取",
  ],
  "wal-deleted.title": [
    "Hermit is writing to a database file that has been deleted or replaced",
    "Hermit 正在写一个已被删除或替换的数据库文件",
  ],
  "wal-deleted.detail": [
    "Its newest records exist only in that open file. They are not shown here, and a restart may lose them.",
    "最新的记录只存在于那个还开着的文件里。这里看不到，重启还可能丢失。",
  ],
  "connection-lost.title": [
    "Hermit is running, but has no connection to {platform}",
    "Hermit 在运行，但连不上{platform}",
  ],
  "connection-lost.conflict": [
    "Hermit is running, but another program is taking its {platform} messages",
    "Hermit 在运行，但{platform}消息被另一个程序收走了",
  ],
  "connection-lost.detail": [
    "{time, select, unknown {} other {It has been disconnected since {time}. }}{count, plural, =0 {The log shows no attempt to reconnect.} one {One attempt to reconnect has failed.} other {# attempts to reconnect have failed.}}",
    "{time, select, unknown {} other {连接从 {time} 起中断。}}{count, plural, =0 {日志里没有重连的记录。} other {重连了 # 次，都没成功。}}",
  ],
  "socket-reconnected.title": [
    "The connection dropped and came back {count, plural, one {once} other {# times}}",
    "连接断开后又恢复了 {count, number} 次",
  ],
  "socket-reconnected.detail": [
    "{time, select, unknown {} other {It last came back at {time}. }}Messages sent meanwhile may be lost. A machine that slept looks like this too.",
    "{time, select, unknown {} other {最近一次恢复在 {time}。}}断开期间的消息可能已丢失。机器休眠过也会这样。",
  ],
  "suspended.title": ["Hermit’s process is suspended, as by Ctrl-Z", "Hermit 的进程被挂起了（比如按了 Ctrl-Z）"],
  "suspended.detail": ["Process {pid} does nothing until it is resumed.", "恢复之前，进程 {pid} 不会做任何事。"],
  "stop-pending.title": [
    "Hermit was told to stop (SIGTERM), and has not finished stopping",
    "Hermit 收到了停止信号（SIGTERM），但一直没停下来",
  ],
  "reload-pending.title": ["Hermit began a reload, and has not finished it", "Hermit 开始了重新加载，却一直没有完成"],
  "signal-pending.detail": ["It takes no more messages.", "它已不再接收消息。"],
  "start-died.title": ["A later start failed at once: {error}", "之后的一次启动随即失败：{error}"],
  "pid-recycled.title": [
    "Hermit will refuse to start, because of an outdated PID file",
    "PID 文件已过期，Hermit 会拒绝启动",
  ],
  "pid-recycled.detail": [
    "That file holds the number of Hermit’s process, {pid}, which now belongs to {program}.",
    "这个文件记着 Hermit 的进程号 {pid}，而它现在被 {program} 占用了。",
  ],
  "menubar-without-serve.title": [
    "Hermit’s menubar app is running without the bot",
    "Hermit 的菜单栏程序还开着，但机器人没在运行",
  ],
  "menubar-without-serve.detail": ["Its icon does not mean that the bot is up.", "看到图标不代表机器人在线。"],
  "unlisted-serve.title": ["Another Hermit process is using this folder", "还有一个 Hermit 进程在使用这个目录"],
  "unlisted-serve.detail": [
    "Process {pids} is just starting, is a second copy, or the clock has been set forward.",
    "进程 {pids} 可能刚启动，可能是多开的一份，也可能是系统时钟被调快过。",
  ],
  "disk-full.title": [
    "Hermit’s disk has {inodes, select, true {no free inodes} other {only {free} free}}",
    "Hermit 所在的磁盘{inodes, select, true {已没有可用的 inode} other {只剩 {free}}}",
  ],
  "disk-full.detail": [
    "On a full disk it can neither work nor record why it stopped.",
    "磁盘写满后，它既无法工作，也无法记录停止的原因。",
  ],
  "disk-was-full.title": ["Hermit found its disk full", "Hermit 遇到过磁盘写满"],
  "disk-was-full.detail": [
    "The log says so {count, plural, one {once} other {# times}}. Records from that time may be missing.",
    "日志里出现了 {count, number} 次，当时的记录可能有缺失。",
  ],
  "own-signal.title": [
    "The bot probably {ended, select, true {did this itself} other {restarted itself}}",
    "{ended, select, true {这多半是机器人自己干的} other {机器人多半是自己重启了自己}}",
  ],
  "own-signal.detail": [
    "At {time} it ran “{command}”, which is aimed at its own process.",
    "它在 {time} 执行了“{command}”，目标正是它自己的进程。",
  ],
  "earlier-kill.title": ["Hermit was killed earlier", "Hermit 此前被强制终止过"],
  "earlier-kill.stale": [
    "The latest start found the PID file of process {pid}, which a normal stop would have removed.",
    "最近一次启动时，进程 {pid} 的 PID 文件还在，而正常停止会删掉它。",
  ],
  "earlier-gap.title": ["Hermit stopped earlier, and nothing says why", "Hermit 之前停过一次，原因不明"],
  "earlier-crash.title": ["Hermit crashed earlier: {error}", "Hermit 此前崩溃过：{error}"],
  "earlier-crash.detail": [
    "{count, plural, one {That was} other {There were # crashes in the past day, the last}} at {time}.",
    "{count, plural, =1 {时间是} other {过去一天崩溃了 # 次，最近一次在}} {time}。",
  ],
  "chat-in-two-homes.title": [
    "The “{home}” Hermit answers in one of these chats too",
    "“{home}”那个 Hermit 也在回复其中一个聊天",
  ],
  "chat-in-two-homes.detail": [
    "It last did at {time}. When two Hermits use one app, each message goes to only one of them.",
    "最近一次在 {time}。两个 Hermit 共用一个应用时，每条消息只会发给其中一个。",
  ],
  "bot-refused.title": ["The bot cannot send anything: {reason}", "机器人什么都发不出去：{reason}"],
  "send-refused.title": ["A message could not be sent: {reason}", "有消息没发出去：{reason}"],
  "send-refused.count": [
    "{count, plural, one {} =2 {That has happened twice.} other {That has happened # times.}}",
    "{count, plural, =1 {} other {已发生 # 次。}}",
  ],
  "unexplained-error.title": [
    "The log has an error that the console does not recognise: {error}",
    "日志里有一个控制台不认识的报错：{error}",
  ],
  "unexplained-error.detail": [
    "Nothing shows that the bot has answered since. The line reads: {error}.",
    "此后没有见到机器人回复过。日志原文：{error}。",
  ],
  "log-error.title": ["The log has an error: {error}", "日志里有报错：{error}"],
  "log-error.detail": [
    "{count, plural, one {The line reads} other {The last of # such lines reads}}: {error}.",
    "{count, plural, =1 {日志原文} other {同类报错共 # 条，最后一条是}}：{error}。",
  ],

  "model.login": ["The model provider rejects Hermit’s API key or login", "Hermit 的密钥或登录凭据被模型服务商拒绝了"],
  "model.credit": [
    "The model account is out of credit, or has reached its spending limit",
    "模型账户余额不足，或已达到消费上限",
  ],
  "model.region": ["The model cannot be used from this region, or through this proxy", "当前地区或代理无法使用模型"],
  "model.rate": ["The model provider is limiting Hermit’s requests", "模型服务商正在对 Hermit 限流"],
  "model.network": ["Hermit has no connection to the model provider", "Hermit 连不上模型服务商"],
  "model.name": ["The provider does not offer the model that Hermit asks for", "服务商那里没有 Hermit 设置的模型"],
  "model.address": ["No model answers at the address that Hermit calls", "Hermit 请求的地址上没有模型服务"],
  "model.overload": ["The model provider is overloaded or down", "模型服务商过载或故障"],
  "model.other": ["The model rejects every request: {error}", "模型拒绝了所有请求：{error}"],
  "model.detail": [
    "{count, plural, one {The last task failed that way, at} other {The last # tasks failed that way, starting at}} {time}.",
    "{count, plural, =1 {最近一个任务（{time}）} other {从 {time} 起，最近 # 个任务都}}因此失败。",
  ],

  "dispatcher-dead.title": ["Hermit has stopped taking tasks from its queue", "Hermit 不再处理排队的任务"],
  "dispatcher-dead.detail": [
    "The part of Hermit that hands out tasks has crashed. Until a restart, only very short messages are answered.",
    "Hermit 里负责分配任务的线程崩溃了。重启之前，只有很短的消息能得到回复。",
  ],
  "dispatcher-idle.title": [
    "Hermit seems to have stopped taking tasks from its queue",
    "Hermit 似乎不再处理排队的任务",
  ],
  "dispatcher-idle.detail": [
    "{queued, plural, one {A task has} other {# tasks have}} been queued for over ten minutes, though Hermit has room for more.",
    "有 {queued} 个任务排队超过十分钟，而 Hermit 并不忙。",
  ],
  "workers-busy.title": ["Stuck tasks are holding up every new request", "卡住的任务挡住了所有新请求"],
  "workers-busy.detail": [
    "Hermit runs four tasks at once by default, and {busy} are open, the oldest idle for {longest}. {queued, plural, =0 {A new request would wait} one {One more waits} other {# more wait}} behind them.",
    "Hermit 默认同时只跑四个任务，现在有 {busy} 个没结束，最久的已 {longest}没有进展。{queued, plural, =0 {新请求只能排队} other {还有 # 个在排队}}。",
  ],
  "thread-died.title": [
    "{name, select, scheduler {Hermit’s scheduler has died, and no job will run} other {A part of Hermit, “{name}”, has died}}",
    "{name, select, scheduler {Hermit 的调度器已退出，定时任务不会再运行} other {Hermit 的“{name}”线程已退出}}",
  ],
  "port-taken.title": [
    "Hermit’s {server} server could not open port {port}",
    "Hermit 的 {server} 服务无法打开端口 {port}",
  ],
  "port-taken.detail": [
    "Nothing can reach that server. The error: {error}.",
    "这个服务收不到任何请求。报错：{error}。",
  ],
  "mcp-failed.title": [
    "{name, select, none {Hermit could not start its MCP servers} other {The MCP server “{name}” did not start}}",
    "{name, select, none {Hermit 没能启动 MCP 服务器} other {MCP 服务器“{name}”没有启动}}",
  ],
  "mcp-gone.title": ["The MCP server “{name}” has closed its connection", "MCP 服务器“{name}”断开了连接"],
  "mcp-failed.detail": ["The bot cannot use its tools.", "机器人用不了它提供的工具。"],
  "plugin-failed.title": ["The plugin “{name}” did not load", "插件“{name}”没有加载成功"],
  "plugin-failed.detail": ["The bot runs without it.", "机器人照常运行，只是用不了这个插件。"],

  "unread.source-unreadable": ["{file} cannot be read", "无法读取 {file}"],
  "unread.source-unreadable.detail": ["The cause: {cause}.", "原因：{cause}。"],
  "unread.source-empty": ["{file} is empty", "{file} 是空的"],
  "unread.source-empty.detail": [
    "That can happen when the disk is full, or when Hermit is killed while writing it.",
    "磁盘写满，或写到一半被终止，都会这样。",
  ],
  "unread.source-absent": ["{file} does not exist", "{file} 不存在"],
  "unread.source-absent.detail": [
    "Hermit has run here, so that file should be there.",
    "Hermit 在这里运行过，本应有这个文件。",
  ],
  "unread.ledger-empty": ["Hermit’s database is empty", "Hermit 的数据库是空的"],
  "unread.ledger-empty.detail": [
    "{file} may have been copied without its -wal file.",
    "复制 {file} 时可能漏掉了 -wal 文件。",
  ],
  "unread.no-log": [
    "There is no log, so a lost connection or a refused message cannot be seen",
    "没有日志，看不到连接是否断开、消息是否被拒",
  ],
  "unread.no-log.detail": [
    "A Hermit that is started by hand writes only to its terminal.",
    "手动启动的 Hermit 只把日志写到终端。",
  ],
  "unread.history-damaged": ["Hermit’s exit history is damaged", "Hermit 的退出记录有损坏"],
  "unread.history-damaged.detail": [
    "{count, plural, one {One line of {file} was} other {# lines of {file} were}} skipped.",
    "跳过了 {file} 中的 {count, number} 行。",
  ],
  "unread.history-cut": ["Hermit’s older stops were not read", "较早的退出记录没有读取"],
  "unread.history-cut.detail": ["Only the last 2 MB of {file} were read.", "只读取了 {file} 的最后 2 MB。"],
  "unread.window-cut": ["Older unanswered tasks are not counted here", "较早的未回复任务没有计入"],
  "unread.window-cut.detail": [
    "There are more than the console reads for this page. The timeline has them all.",
    "数量太多，这里只读了一部分。时间线上可以看到全部。",
  ],
  "unread.schema-newer": ["This Hermit is newer than the console knows", "这个 Hermit 比控制台认识的版本更新"],
  "unread.schema-newer.detail": [
    "Its database has version {schema}. Anything new in it is not understood.",
    "它的数据库版本是 {schema}，其中新增的内容无法解读。",
  ],
  "unread.clock-ahead": ["A clock is wrong, so lengths of time here may be too", "有时钟不准，这里的时长可能有误"],
  "unread.clock-ahead.detail": [
    "Hermit’s records run to {time}, which is later than now, {now}.",
    "Hermit 的记录一直到 {time}，比现在（{now}）还晚。",
  ],
  "unread.wal-missing": ["The newest records may be missing here", "这里可能缺少最新的记录"],
  "unread.wal-missing.detail": [
    "A running Hermit keeps them in state.db-wal, which is gone: it was not copied, or another program merged it in.",
    "运行中的 Hermit 把它们存在 state.db-wal 里，而这个文件不见了：可能复制时漏掉了，也可能已被别的程序合并。",
  ],
  "source.absent": ["{file} does not exist.", "{file} 不存在。"],
  "home-gone.title": ["Hermit’s folder is gone", "Hermit 的目录不见了"],
  "home-unread.title": ["The console could not read Hermit’s folder", "控制台没能读取 Hermit 的目录"],
  "model.allowance": ["The model subscription has used up its allowance for now", "模型订阅的用量暂时用完了"],
  "bad-answers.error": [
    "Every answer is an error from the model’s side: {error}",
    "每条回复都是模型那边的报错：{error}",
  ],
  "bad-answers.markup": [
    "The model writes its tool calls as text, so none of them runs",
    "模型把工具调用写成了文字，一个都没有执行",
  ],
  "bad-answers.nothing": ["Every answer from the model is empty", "模型的每条回复都是空的"],
  "bad-answers.detail": [
    "The last {count} tasks {flaw, select, error {got an error in place of an answer} other {ended that way}}, starting at {time}.",
    "从 {time} 起，最近 {count} 个任务{flaw, select, error {回复的都是报错} other {都是这样}}。",
  ],
  "stop-loop.title": ["Something keeps stopping Hermit", "Hermit 在被反复停止"],
  "stop-loop.job": ["The job “{name}” keeps stopping Hermit", "定时任务“{name}”在反复停止 Hermit"],
  "stop-loop.bot": ["The bot keeps stopping itself", "机器人在反复停止自己"],
  "stop-loop.detail": [
    "That has happened {count} times between {first} and {last}. Messages and work can be lost each time.",
    "{first} 到 {last} 之间已经发生 {count} 次，每次都可能丢消息或中断任务。",
  ],
  "stop-loop.command": ["It runs “{command}”.", "它执行的是“{command}”。"],
  "backlog-dropped.title": ["Any message sent while Hermit was down is lost", "Hermit 停机期间发来的消息都已丢失"],
  "backlog-dropped.detail": [
    "It was down between {from} and {to}, and each start discards the {platform} messages that are waiting.",
    "它在 {from} 到 {to} 之间停过机，而每次启动都会丢弃{platform}上积压的消息。",
  ],
  "unhandled-events.title": [
    "The platform sent events that Hermit has no use for",
    "平台推送了一些 Hermit 用不到的事件",
  ],
  "unhandled-events.detail": [
    "They are harmless, though the log may call them errors: {types}.",
    "日志可能把它们记成错误，其实无害：{types}。",
  ],
  "background-failed.title": [
    "{isMemory, select, true {Hermit failed to save something to its memory} other {A background step failed}}",
    "{isMemory, select, true {Hermit 有一次没能保存记忆} other {有一个后台步骤失败了}}",
  ],
  "background-failed.lasts": [
    "Hermit keeps failing to save its memory, so it learns nothing new",
    "Hermit 一直存不了记忆，学不到新东西",
  ],
  "background-failed.detail": [
    "No answer depends on it. {count, plural, one {The log says} other {The last of # such lines says}}: {error}.",
    "这不影响回复。{count, plural, =1 {日志写道} other {这类日志有 # 条，最后一条是}}：{error}。",
  ],
  "plugin-unset.title": [
    "The “{name}” plugin is not set up, so the bot runs without it",
    "“{name}”插件没有配置，机器人用不了它",
  ],
  "plugin-unset.detail": [
    "If you do not use it, nothing is wrong. To silence its error, list “{name}” under disabled_builtin_plugins in config.toml.",
    "不用它就没有问题。想消除这条报错，可在 config.toml 的 disabled_builtin_plugins 里加上“{name}”。",
  ],
  "connection-doubtful.title": [
    "Hermit lost its connection to {platform}, and nothing shows that it is back",
    "Hermit 与{platform}的连接断过，还看不出是否已恢复",
  ],
  "connection-doubtful.detail": [
    "{count} attempts to reconnect failed, and the log says no more. It logs neither a success nor a timeout, so either may have followed.",
    "连续 {count} 次重连失败后，日志就没有动静了。连上了和一直超时都不会写日志，所以分不清是哪一种。",
  ],
  "socket-reconnecting.title": [
    "The connection has just dropped, and Hermit is about to reconnect",
    "连接刚刚断开，Hermit 马上会重连",
  ],
  "socket-reconnecting.detail": [
    "That takes up to half a minute. If it does not work, this becomes a fault.",
    "这最多需要半分钟。如果没连上，就会报为故障。",
  ],
  "polls-failed.title": [
    "Hermit failed {count, plural, one {once} other {# times}} to fetch new messages from {platform}",
    "Hermit 有 {count} 次没能从{platform}拉取到新消息",
  ],
  "polls-failed.detail": [
    "A few failures are normal, and Hermit tries again at once.",
    "偶尔失败是正常的，Hermit 会立即重试。",
  ],
} satisfies Messages;
