import type { Messages } from "./catalog";

export const steps = {
  "step.keep": [
    "Keep the evidence first, in case Hermit restarts and overwrites it.",
    "先保留证据，Hermit 重启后可能会覆盖。",
  ],
  "step.open": ["Open", "查看"],
  "step.kept": ["The evidence was kept as an incident at {time}.", "证据已在 {time} 保存为事故记录。"],
  "step.script": [
    "{verb, select, restart {Restart} other {Start}} Hermit, from the folder with its source code.",
    "在 Hermit 的源码目录下运行这条命令来{verb, select, restart {重启} other {启动}}。",
  ],
  "step.launchd": [
    "{verb, select, restart {Restart} other {Start}} Hermit through launchd.",
    "通过 launchd {verb, select, restart {重启} other {启动}} Hermit。",
  ],
  "step.container": [
    "{verb, select, restart {Restart} other {Start}} Hermit’s container, from the folder with its compose file.",
    "到 compose 文件所在的目录里{verb, select, restart {重启} other {启动}} Hermit 的容器。",
  ],
  "step.menubar": [
    "{verb, select, restart {Restart Hermit from its menubar app, or stop it and} other {Start Hermit from its menubar app, or}} run this.",
    "{verb, select, restart {从菜单栏重启 Hermit，或者先停掉它再} other {从菜单栏启动 Hermit，或者}}运行这条命令。",
  ],
  "step.byHand": [
    "{verb, select, restart {Stop Hermit, and then start it again} other {Start Hermit}}.",
    "{verb, select, restart {先停掉 Hermit，再重新启动} other {启动 Hermit}}。",
  ],
  "step.disk": ["Free some disk space.", "清理一些磁盘空间。"],
  "step.pidFile": [
    "Remove the outdated PID file, in which Hermit keeps its process number, or it will refuse to start.",
    "删掉过期的 PID 文件（里面记着旧的进程号），否则 Hermit 启动不了。",
  ],
  "step.resume": ["Resume the suspended process.", "让被挂起的进程继续运行。"],
  "step.supervised": [
    "{verb, select, restart {Restart} other {Start}} Hermit the way you usually do, such as with systemd. Or {verb, select, restart {stop it and } other {}}run this.",
    "按平时的方式（比如 systemd）{verb, select, restart {重启} other {启动}} Hermit，或者{verb, select, restart {先停掉它再} other {}}运行这条命令。",
  ],
  "step.model.login": [
    "Renew the model provider’s key, or log in again (“codex login” for Codex). Hermit reads a new key only when it starts.",
    "更新模型服务商的密钥，或重新登录（Codex 用“codex login”）。Hermit 只在启动时读取新密钥。",
  ],
  "step.model.credit": [
    "Add credit, or raise the spending limit, in the provider’s billing settings. The key is fine, and no restart is needed.",
    "到服务商的账单设置中充值或提高消费上限。密钥没有问题，也不需要重启。",
  ],
  "step.model.region": [
    "Check the proxy or VPN that Hermit reaches the model through, and the region that its traffic leaves from. A new key will not help.",
    "检查 Hermit 访问模型所用的代理或 VPN，以及流量的出口地区。更换密钥没有用。",
  ],
  "step.model.rate": [
    "Wait for the limit to reset. If it keeps happening, spread out the jobs, or raise the limit with the provider.",
    "等待限额重置。如果反复出现，可错开定时任务，或向服务商申请更高的限额。",
  ],
  "step.model.overload": [
    "Wait, and look at the provider’s status page. Nothing on this machine will help.",
    "先等一等，可以看看服务商的状态页。问题不在这台机器上。",
  ],
  "step.model.network": [
    "Check this machine’s network, DNS, proxy and certificates, and the model’s address in Hermit’s settings.",
    "检查本机的网络、DNS、代理和证书，以及 Hermit 设置中的模型地址。",
  ],
  "step.model.address": [
    "Check the model’s address in Hermit’s settings, such as HERMIT_CLAUDE_BASE_URL. For Claude it must not end in /v1, which Hermit adds.",
    "检查 Hermit 设置里的模型地址，如 HERMIT_CLAUDE_BASE_URL。Claude 的地址不要以 /v1 结尾，Hermit 会自己加上。",
  ],
  "step.model.name": [
    "Set the model (in config.toml, or HERMIT_MODEL) to one that your provider offers.",
    "把模型名（config.toml 或 HERMIT_MODEL）改成服务商或中转站支持的。",
  ],
  "step.network": [
    "Check this machine’s network and DNS, and the platform’s status page. Hermit keeps trying, and reconnects by itself once it can.",
    "检查本机的网络和 DNS，并查看平台的状态页。Hermit 会不断重试，网络恢复后会自行重连。",
  ],
  "step.model.other": ["Fix what the model provider’s error describes.", "按模型服务商的报错排查。"],
  "step.lasting.conflict": [
    "Another program is receiving this bot’s messages. Stop it, or give this Hermit a token of its own. This one then goes on by itself.",
    "另一个程序正在接收这个机器人的消息。把它停掉，或者给这个 Hermit 单独申请一个令牌，之后会自动恢复。",
  ],
  "step.lasting.proxy": [
    "Fix the proxy first: install what the error asks for, or take the proxy variables out of Hermit’s environment. Until then, every start fails the same way.",
    "先解决代理问题：装上报错里要求的包，或者去掉 Hermit 环境里的代理变量。否则每次启动都会同样失败。",
  ],
  "step.lasting.certificate": [
    "Check this machine’s clock and trusted certificates, and whether a proxy intercepts the connection. Until then, every start fails the same way.",
    "检查本机的时间和根证书，看看有没有代理在拦截连接。否则每次启动都会同样失败。",
  ],
  "step.lasting.token": [
    "The chat platform refuses the bot’s token or secret. Get a new one, put it in Hermit’s settings, and start Hermit again.",
    "聊天平台不认机器人的令牌或密钥。重新申请一个，填进 Hermit 的设置，再启动 Hermit。",
  ],
  "step.plan": [
    "Read the plan on the task’s page. To run it, send this in the chat.",
    "到任务页面看一下计划。确认执行的话，在聊天里发送这句话。",
  ],
  "step.runaway": [
    "The task did not get its work done. See what its tool calls kept running into, and fix that before the user asks again.",
    "任务没做完。看看它的工具调用一直卡在哪里，解决之后再让用户重新提问。",
  ],
  "step.dropped": [
    "Ask the user to send it again as text or an image, which is all that Hermit reads.",
    "请用户改发文字或图片，Hermit 只读得懂这两种。",
  ],
  "step.address": [
    "Give that server an address that this machine has, and a port that Hermit’s user may open.",
    "给这个服务换一个本机的地址，端口也要是运行 Hermit 的用户有权使用的。",
  ],
  "step.port": [
    "See what is using port {port}. Stop it, or give Hermit another port.",
    "看看是谁占用了 {port} 端口。停掉它，或者给 Hermit 换个端口。",
  ],
  "step.part": [
    "Fix what the error describes. Hermit tries again only when it starts.",
    "按报错排查。Hermit 要到下次启动才会重试。",
  ],
  "step.readLog": [
    "Read the log around that line, and send the bot a message. If it answers, this problem closes.",
    "看看这一行前后的日志，再给机器人发条消息。它能回复的话，这个问题会自动关闭。",
  ],
  "step.checkHome": ["Check that the folder is there and can be read.", "确认这个目录还在，并且有权限读取。"],
  "step.startDied": [
    "Fix that error first, or the next start will fail the same way.",
    "先解决这个报错，否则下次启动还会失败。",
  ],
  "step.getWal": [
    "Copy Hermit’s whole kernel folder, with state.db-wal, and look again before you act on what this page says.",
    "把 Hermit 的整个 kernel 目录连同 state.db-wal 一起复制过来，重新查看之后再下结论。",
  ],
  "step.refused": ["Fix what the error above describes.", "按上面的报错改正。"],
  "step.schema": [
    "Run the version of Hermit that wrote this database, or move the whole kernel folder aside. Do not delete it: it holds all of the bot’s history.",
    "换回写入这个数据库的 Hermit 版本，或者把整个 kernel 目录移到别处。不要删除，机器人的全部历史都在里面。",
  ],
  "step.cause": [
    "Read the crash’s traceback, and fix its cause. If you only restart Hermit, it may crash again.",
    "看看崩溃时的调用栈，先解决原因。只重启的话可能还会崩溃。",
  ],
  "step.lingering": [
    "Wait for what it is running, or end its process. Hermit will not record the result of a command that is ended this way.",
    "等它把手头的事做完，或者直接结束进程。强行结束的话，正在执行的命令不会留下结果。",
  ],
  "step.deletedWal": [
    "Do not restart yet. Find the deleted files among those that Hermit has open, and copy them from /proc while it runs.",
    "先别重启。在 Hermit 还开着的文件里找到被删的那几个，趁进程还在，从 /proc 复制出来。",
  ],
  "step.checkLedger": [
    "Check a copy of the database. Opening the original with sqlite3 can change it.",
    "复制一份数据库再检查。直接用 sqlite3 打开原文件可能会改动它。",
  ],
  "step.resend": [
    "Once the cause is fixed, {inChat, select, true {ask the user to send the message again} other {send the request again}}. Hermit does not retry it.",
    "解决之后，{inChat, select, true {请用户重发消息} other {重新发送请求}}。Hermit 不会自动重试。",
  ],
  "step.passOn": [
    "The work is done, so do not ask for it again. Copy the answer from the task’s page, and pass it on yourself.",
    "任务已经做完，不要重跑。到任务页面复制回复，转给对方即可。",
  ],
  "step.wait": ["Wait, and look again. A restart now would cut it off.", "等一会儿再看。现在重启会打断它。"],
  "step.probe": [
    "If a message went unanswered, give the time at which it was sent, to see how far it got.",
    "如果有消息没得到回复，填上发送时间，就能查到它走到了哪一步。",
  ],
  "step.look": [
    "To find out, run this on Hermit’s machine. Then tell the console what you found.",
    "到 Hermit 所在的机器上运行这条命令，再把结果告诉控制台。",
  ],
  "step.new": [
    "To start a fresh conversation, ask the user to send this in that chat.",
    "请用户在那个聊天里发送这句话，开始新会话。",
  ],
  "step.newInWords": [
    "Have the user send these Chinese words in that chat, whatever language the bot speaks. They start a fresh conversation, as /new does on other platforms.",
    "请用户在那个聊天里发送这句话，开始新会话。在这个平台上 /new 不起作用。",
  ],
  "step.shorten": ["Shorten its prompt, or have it read less at a time.", "缩短它的提示词，或让它每次少读一些内容。"],
  "step.seeWhatItDid": ["See what the task has already done.", "看看这个任务已经做了什么。"],
  "step.approve": [
    "Check what the task wants to do. To allow it, {shown, select, card {use the card, or } other {}}send this to the bot in a chat. To refuse, change “approve” to “deny”.",
    "先看清任务要做什么。同意的话，{shown, select, card {点卡片上的按钮，没反应就} other {}}把这句话发给机器人；要拒绝就把 approve 换成 deny。",
  ],
  "step.lasting.openFiles": [
    "Hermit has used up its open files. Raise its limit (“ulimit -n”), or the same will happen again.",
    "Hermit 用尽了可打开的文件数。请调高上限（“ulimit -n”），否则还会再发生。",
  ],
  "step.refusal.token": [
    "{adapter, select, feishu {Copy the app’s current secret from Feishu’s developer console into HERMIT_FEISHU_APP_SECRET} slack {Copy the app’s current bot token from Slack into HERMIT_SLACK_BOT_TOKEN} other {Get the bot’s current token, and put it in Hermit’s settings}}. Hermit reads it only when it starts.",
    "{adapter, select, feishu {到飞书开发者后台复制应用当前的 App Secret，填入 HERMIT_FEISHU_APP_SECRET} slack {到 Slack 复制应用当前的 Bot Token，填入 HERMIT_SLACK_BOT_TOKEN} other {取得机器人当前的令牌，填入 Hermit 的设置}}。Hermit 只在启动时读取它。",
  ],
  "step.refusal.scope": [
    "{adapter, select, feishu {In Feishu’s developer console, give the app the permission that the error names, such as im:message:send_as_bot, and publish a new version} other {Give the app the scope that it lacks, such as chat:write, and reinstall it}}.",
    "{adapter, select, feishu {到飞书开发者后台为应用开通报错里提到的权限（如 im:message:send_as_bot），并发布新版本} other {为应用加上缺少的权限（如 chat:write），再重新安装}}。",
  ],
  "step.refusal.quota": [
    "Check the app’s API usage in Feishu’s admin console. No restart helps until the quota is raised or renewed.",
    "到飞书管理后台查看应用的 API 用量。额度提升或重置之前，重启没有用。",
  ],
  "step.refusal.removed": [
    "Add the bot to that chat again. If it is a direct chat, ask the person whether they blocked the bot or lost access to it.",
    "把机器人重新拉进那个聊天。如果是私聊，说明对方屏蔽了机器人，或已没有使用权限。",
  ],
  "step.refusal.muted": ["Ask that chat’s admin to let the bot post.", "请那个聊天的管理员允许机器人发言。"],
  "step.refusal.flood": [
    "The limit lifts by itself, but Hermit does not wait for it. A long answer may have arrived only in part.",
    "限流会自行解除，但 Hermit 不会等着重发。长回复可能只送达了一部分。",
  ],
  "step.refusal.audit": [
    "The answer holds something that the platform or your company blocks, such as a phone number or a link. Sending it again will not help.",
    "回复里有平台或公司不允许的内容，比如手机号或链接。原样重发没有用。",
  ],
  "step.refusal.format": [
    "Ask for a shorter or plainer answer next time, with fewer tables.",
    "下次让机器人回复得短一些、简单一些，少用表格。",
  ],
  "step.refusal.recalled": [
    "There is nothing to repair: the platform takes no reply to a deleted message.",
    "不需要修复：消息撤回后，平台不允许再回复它。",
  ],
  "step.refusal.network": ["Check this machine’s network, DNS and proxy.", "检查本机的网络、DNS 和代理。"],
  "step.refusal.other": [
    "Look up that error in the platform’s documentation, and fix what it describes.",
    "到平台文档里查这个错误，按说明处理。",
  ],
  "job.step.reload": [
    "Reload Hermit. It reads its jobs again, and by default runs those that are overdue.",
    "重新加载 Hermit。它会重新读取定时任务，默认还会补跑逾期的。",
  ],
  "job.step.start": [
    "Get Hermit running again. By default it then runs each overdue job once.",
    "先让 Hermit 恢复运行。默认情况下，逾期的任务会各补跑一次。",
  ],
  "job.step.verify": ["On Hermit’s machine, check that it is running.", "到 Hermit 所在的机器上，确认它在运行。"],
  "job.step.turnOn": [
    "Turn HERMIT_SCHEDULER_ENABLED back on in Hermit’s settings.",
    "在 Hermit 的设置中重新打开 HERMIT_SCHEDULER_ENABLED。",
  ],
  "job.step.again": [
    "This job does not run again by itself. Ask for it again in a chat.",
    "这个定时任务不会再自动运行，请在聊天中重新发起。",
  ],
  "job.step.nextRun": [
    "Hermit does not retry this run. If the cause lasts, the job’s next run will fail too.",
    "Hermit 不会补跑这一次。如果到时问题还在，下次运行也会失败。",
  ],
  "job.step.giveChat": [
    "Ask the bot to give the job a Feishu chat, or set HERMIT_SCHEDULER_FEISHU_CHAT_ID. Hermit posts jobs to no other platform.",
    "让机器人给这个任务指定一个飞书聊天，或者设置 HERMIT_SCHEDULER_FEISHU_CHAT_ID。定时任务的结果只能发到飞书。",
  ],
  "step.model.allowance": [
    "Wait: the subscription’s allowance resets by itself, at the time that the error gives. No new key, credit or restart is needed.",
    "等一等：订阅的用量会在报错所说的时间自动恢复，不需要换密钥、充值或重启。",
  ],
  "step.lasting.missingPackage": [
    "Install the missing package in the Python environment that runs Hermit, and start it again.",
    "在运行 Hermit 的 Python 环境里装上缺少的包，再启动。",
  ],
  "step.lasting.newerSdk": [
    "The anthropic package is too new for this Hermit. Install an older one in the Python environment that runs Hermit, and start it again.",
    "anthropic 包的版本对这个 Hermit 来说太新了。在运行 Hermit 的 Python 环境里装回旧版，再启动。",
  ],
  "step.lasting.otherVersion": [
    "A package is probably newer or older than Hermit expects. Install the versions in Hermit’s lock file (“uv sync --frozen” in its checkout), and start it again.",
    "多半是某个包的版本与 Hermit 不匹配。按 Hermit 的锁文件重装依赖（在其源码目录运行“uv sync --frozen”），再启动。",
  ],
  "step.lasting.lark": [
    "This app belongs to Lark, and Hermit has no setting for that: it only calls Feishu. Create the app at open.feishu.cn, and put its id and secret in HERMIT_FEISHU_APP_ID and HERMIT_FEISHU_APP_SECRET.",
    "这个应用建在 Lark（国际版）上，而 Hermit 只连飞书，也没有切换的设置。请到 open.feishu.cn 创建应用，再把它的 ID 和密钥填入 HERMIT_FEISHU_APP_ID 和 HERMIT_FEISHU_APP_SECRET。",
  ],
  "step.memory": ["Check whether it ran out of memory.", "查查是不是内存不足。"],
  "step.dropsWaiting": [
    "{step} It then discards the messages that are waiting, so ask people to send theirs again.",
    "{step}启动时它会丢弃积压的消息，记得请大家重发。",
  ],
  "step.bad-answer.error": [
    "A relay (a service between Hermit and the model) sent that error as if it were an answer. Fix it at the relay, such as by logging in there again or adding credit.",
    "是 Hermit 和模型之间的中转站把这个报错当成回复发了回来。请到中转站处理，例如重新登录或充值。",
  ],
  "step.bad-answer.markup": [
    "The model, or a relay in front of it, does not handle tool calls. Set HERMIT_MODEL to one that does, or turn tool calling on at the relay.",
    "这个模型或它前面的中转站不支持工具调用。把 HERMIT_MODEL 换成支持的模型，或在中转站开启工具调用。",
  ],
  "step.bad-answer.nothing": [
    "Check that the model’s address in Hermit’s settings leads to the model, and not to a gateway’s sign-in or error page. If the model thinks before it answers, raise HERMIT_MAX_TOKENS.",
    "检查 Hermit 设置里的模型地址是否真的通向模型，而不是网关的登录页或错误页。如果模型会先思考再回答，请调大 HERMIT_MAX_TOKENS。",
  ],
  "step.maxTokens": [
    "The model used up its limit of output tokens. Raise HERMIT_MAX_TOKENS, which is 2048 by default, and restart Hermit.",
    "模型用完了输出 token 的上限。请调大 HERMIT_MAX_TOKENS（默认 2048）并重启 Hermit。",
  ],
  "step.undoRepeat": [
    "Open the second task, see what it repeated, and undo that if needed.",
    "打开第二次的任务，撤销不该重复执行的操作。",
  ],
  "step.explainRepeat": [
    "Nothing needs repair. Tell the chat why it was answered twice.",
    "不需要修复，向对方解释一下为什么收到两次回复即可。",
  ],
  "step.breakLoop": [
    "Read the chat. If the other side is a bot, remove one of the two from the chat, or stop it from replying: every turn costs tokens.",
    "看一下这个聊天。如果对方是机器人，把其中一个移出聊天或让它停止回复：每一轮都在消耗 token。",
  ],
  "step.disableJob": [
    "Turn the job off. A Hermit that is running notices only when it is restarted.",
    "停用这个定时任务。正在运行的 Hermit 要重启后才会知道。",
  ],
  "step.stopAsking": [
    "Open the task to see who asks for this, and why the bot does it.",
    "打开任务，看看是谁在要求、机器人为什么这么做。",
  ],
  "step.findStopper": [
    "Find what stops it, such as a health check, a cron entry, a file watcher or a second supervisor.",
    "找出是什么在停止它，例如健康检查、cron、文件监视器或另一个守护程序。",
  ],
  "step.sendOne": [
    "Send the bot a message. If it answers, this is over, and closes. If not, go on to the next step.",
    "给机器人发一条消息。如果它回复了，说明已经恢复，此问题会自动关闭；否则继续下一步。",
  ],
  "step.readError": ["Read the error in the log, and fix what it describes.", "看看日志里的报错，照着排查。"],
} satisfies Messages;
