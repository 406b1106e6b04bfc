import type { Messages } from "./catalog";

/** Verdicts, findings with their steps, and the known cases. */
export const collieFindings = {
  "collie.verdict.waiting": [
    "Agent {name} is waiting for an answer to “{title}”{others, plural, =0 {} one {, and # more question is open} other {, and # more questions are open}}.",
    "智能体 {name} 在等你回答“{title}”{others, plural, =0 {} other {，另外还有 # 个问题没回答}}。",
  ],
  "collie.verdict.asOf.agent": ["That is what it said at {time}.", "这是它在 {time} 报告的情况。"],
  "collie.verdict.asOf.cache": [
    "That is from Collie’s cached copy, last written at {time}.",
    "依据是 Collie 的缓存，最后更新于 {time}。",
  ],
  "collie.verdict.notAsked": [
    "The console has not contacted {names}, since a request by URL may cost money.",
    "控制台还没有检测 {names}，因为通过 URL 发请求可能产生费用。",
  ],
  "collie.verdict.none": [
    "This Collie has no agents: {file} lists none, and COLLIE_MUX is not “durable”.",
    "这个 Collie 没有配置智能体：{file} 里没有，COLLIE_MUX 也不是“durable”。",
  ],
  "collie.verdict.fine": [
    "{count, plural, one {The agent replies and is} other {All # agents reply and are}} ready.",
    "{count, plural, =1 {智能体} other {# 个智能体都}}响应正常，已经就绪。",
  ],
  "collie.verdict.remembered": [
    "For agents reached by URL, that is as of {time}.",
    "通过 URL 连接的智能体，这是 {time} 的情况。",
  ],
  "collie.verdict.unsure": [
    "Collie’s log does not show which agents it has loaded.",
    "从日志看不出 Collie 加载了哪些智能体。",
  ],
  "collie.step.answer": ["Answer it in Collie on your phone.", "在手机上打开 Collie 回答。"],

  "collie.finding.stopped": [
    "Collie failed to start, so the phone shows no agents.",
    "Collie 启动失败，手机上看不到任何智能体。",
  ],
  "collie.finding.willStop": ["Collie cannot start with its present settings.", "按现在的配置，Collie 启动不了。"],
  "collie.finding.fatal": ["Collie failed to start: “{cause}”.", "Collie 启动失败：“{cause}”。"],
  "collie.finding.validNow": ["The file now looks correct.", "这个文件现在已经查不出错误。"],
  "collie.finding.shutDown": ["Collie is not running: it was shut down.", "Collie 已被关闭，现在没有运行。"],
  "collie.finding.deadPid": [
    "Collie seems not to be running: its process ({pid}) is gone.",
    "Collie 似乎没有运行：它的进程（{pid}）已经不在了。",
  ],
  "collie.finding.unusedSetting": [
    "Collie ignores {name} in {file}, because COLLIE_MUX is not “durable”.",
    "COLLIE_MUX 不是“durable”，所以 {file} 里的 {name} 不起作用。",
  ],
  "collie.step.useSetting": [
    "To show the agent beside your terminals, add it to {file}. To show it instead of them, set COLLIE_MUX=durable.",
    "想同时使用智能体和终端，就把它加到 {file}；只用智能体，就设置 COLLIE_MUX=durable。",
  ],

  "collie.finding.unreachable": ["Agent {name} is unreachable.", "连不上智能体 {name}。"],
  "collie.finding.starting": ["Agent {name} is still starting.", "智能体 {name} 还在启动。"],
  "collie.finding.stale": [
    "It has probably crashed: its socket {path} is still there, but nothing listens on it.",
    "它多半是崩溃了：套接字 {path} 还在，却没有程序在监听。",
  ],
  "collie.step.stale": [
    "Start the agent again. If it uses Collie’s SDK, it removes the old socket itself.",
    "重新启动智能体。如果它用的是 Collie SDK，会自己清理旧的套接字。",
  ],
  "collie.finding.staysStarting": [
    "Agent {name} has been starting for at least {duration}, and is still not ready.",
    "智能体 {name} 已经启动了至少 {duration}，仍未就绪。",
  ],
  "collie.finding.notLoaded": [
    "The phone does not show agent {name}: Collie did not load it when it last started.",
    "手机上看不到智能体 {name}：Collie 上次启动时没有加载它。",
  ],
  "collie.finding.changed": [
    "Collie still uses the old settings of agent {name}. The checks here are of the new ones.",
    "智能体 {name} 的配置改过了，但 Collie 还在用旧的。这里检查的是新配置。",
  ],
  "collie.finding.privateTmp": [
    "Collie may not see {path}, the socket of agent {name}: systemd gives Collie a separate /tmp.",
    "Collie 可能看不到智能体 {name} 的套接字 {path}：systemd 给了 Collie 一个独立的 /tmp。",
  ],
  "collie.finding.readFailed": [
    "Agent {name} is up, but some of its conversations could not be read.",
    "智能体 {name} 在运行，但有些会话读不出来。",
  ],
  "collie.finding.discarded": [
    "The phone does not show “{title}”{others, plural, =0 {} other { and # more}}: Collie drops a conversation that agent {name} describes wrongly.",
    "手机上看不到会话“{title}”{others, plural, =0 {} other {和另外 # 个会话}}：智能体 {name} 提供的会话信息不合规，被 Collie 丢弃了。",
  ],
  "collie.step.discarded": [
    "In the agent’s /snapshot reply, give each pane a valid id, a turnId, and a tab and workspace that the reply lists.",
    "检查智能体的 /snapshot 响应：每个 pane 都要有合法的 id 和 turnId，所属的 tab 和 workspace 也要列在响应里。",
  ],
  "collie.finding.returned": [
    "Agent {name} restarted and asked “{title}” again. An answer to the earlier question does not count.",
    "智能体 {name} 重启后又问了一遍“{title}”，对之前那次提问的回答不再算数。",
  ],
  "collie.step.returned": [
    "Answer the newest one. To prevent this, have the agent derive a question’s id from its tool call.",
    "回答最新的那一次。让智能体按工具调用生成问题 ID，就能避免重复提问。",
  ],
  "collie.finding.restarted": [
    "Agent {name} has restarted since Collie last read it, so Collie’s cached copy may be out of date.",
    "智能体 {name} 重启后 Collie 还没读取过它，缓存的会话可能不是最新的。",
  ],

  "collie.finding.earlier.socket-not-private": [
    "Collie refused an agent’s socket earlier: “{reason}”. No socket fails that check now.",
    "Collie 之前拒绝过某个智能体的套接字：“{reason}”。现在已经没有套接字存在这个问题。",
  ],
  "collie.step.earlier.socket-not-private": [
    "If the phone still shows Unreachable, restart Collie.",
    "如果手机上仍显示 Unreachable，重启 Collie。",
  ],
  "collie.finding.earlier.token-refused": [
    "An agent refused Collie’s token earlier: “{reason}”. The log does not say which. Collie may still use an old token.",
    "之前有智能体拒绝了 Collie 的令牌：“{reason}”。日志没有写是哪一个，Collie 可能还在用旧令牌。",
  ],
  "collie.step.earlier.token-refused": [
    "If the phone still says so, set the same token in the agent and in Collie, then restart Collie.",
    "如果手机上仍有这个提示，把两边的令牌改成一致，再重启 Collie。",
  ],
  "collie.finding.hidden": [
    "The phone hides a terminal session that has the same name as an agent: {subject}.",
    "终端会话 {subject} 和智能体重名，所以手机上不显示。",
  ],
  "collie.step.hidden": ["Rename the session or the agent.", "给终端会话或智能体换个名字。"],
  "collie.finding.version": [
    "Collie refused an agent earlier for using protocol {subject}. The log does not say which agent.",
    "之前有智能体因为使用 {subject} 版协议被 Collie 拒绝，日志没有写是哪一个。",
  ],
  "collie.step.version": ["Update whichever is older: Collie or the agent.", "升级 Collie 和智能体中较旧的一方。"],
  "collie.finding.dropped": [
    "The phone does not show parts of conversation {subject}: Collie could not understand them.",
    "会话 {subject} 里有 Collie 无法识别的内容，手机上不会显示。",
  ],
  "collie.step.dropped": [
    "Check what the agent sends against Collie’s protocol.",
    "对照 Collie 的协议检查智能体发出的内容。",
  ],
  "collie.finding.flipped": [
    "Collie lost its connection to an agent or a terminal earlier: “{reason}”. The log does not say which, or whether it came back.",
    "Collie 之前和某个智能体或终端断开过：“{reason}”。日志没有写是哪一个，也没有写是否已经恢复。",
  ],
  "collie.finding.oldLead": [
    "The phone does not show agents’ questions: the lead machine, which it connects to, runs Collie {release}.",
    "手机上看不到智能体的提问：手机连接的主节点还在用旧版 Collie {release}。",
  ],
  "collie.finding.oldMember": [
    "Answers from the phone probably cannot reach this machine: it runs Collie {release}, and needs {needed}.",
    "手机上的回答多半传不到本机：本机的 Collie 是 {release}，至少要 {needed}。",
  ],
  "collie.step.updateMember": ["Update Collie on this machine.", "升级本机的 Collie。"],
  "collie.finding.pushesPaused": [
    "Collie has paused notifications from {name} until {until}, after 30 of them in an hour.",
    "来自 {name} 的通知一小时内超过 30 条，Collie 已暂停推送，{until} 恢复。",
  ],
  "collie.step.openApp": [
    "Open Collie on your phone: the questions are still there.",
    "在手机上打开 Collie，仍然能看到提问。",
  ],

  "collie.damage.unreadable": ["The console cannot read {file}: {cause}.", "无法读取 {file}：{cause}。"],
  "collie.damage.invalid": [
    "The records in {file} are missing here: it is not a JSON object.",
    "文件 {file} 不是有效的 JSON 对象，里面的记录无法显示。",
  ],
  "collie.damage.torn": [
    "Skipped {lines, plural, one {a damaged line} other {# damaged lines}} in {file}. The rest was read.",
    "文件 {file} 有 {lines} 行损坏，已跳过，其余内容正常读取。",
  ],
  "collie.damage.cut": [
    "Only part of {file} was read: it is too large or too damaged.",
    "只读取了 {file} 的一部分：内容太多，或损坏严重。",
  ],
  "collie.damage.absent": [
    "Collie’s state folder {file} does not exist. Collie has never run, or keeps its records elsewhere.",
    "状态目录 {file} 不存在。Collie 可能从没运行过，或者把记录存在了别处。",
  ],
  "collie.damage.not-toml": [
    "The settings in {file} are not used here: it has a TOML error at line {line}, column {column}.",
    "文件 {file} 第 {line} 行第 {column} 列的 TOML 语法不对，这里没有采用其中的配置。",
  ],
  "collie.damage.skipped": [
    "Collie ignores line {line} of {file}. Write it as {name}=value, with no space around the =.",
    "Collie 会忽略 {file} 的第 {line} 行。请写成 {name}=值，等号两边不要有空格。",
  ],
  "collie.damage.more": [
    "{count, plural, one {# more file is} other {# more files are}} damaged.",
    "另有 {count} 个文件损坏。",
  ],

  "collie.tap.subject": [
    "The {act, select, answer {answer} send {message} abort {stop request} other {button press}} sent from the phone {named, select, true {to {agent} } other {}}at {time}",
    "{time} 从手机发{named, select, true {给 {agent} } other {出}}的{act, select, answer {回答} send {消息} abort {停止请求} other {按钮操作}}",
  ],
  "collie.finding.tap.callerRefused": [
    "{subject} was refused (403 caller-refused). The agent refuses programs that it started itself, and takes Collie for one.",
    "{subject}被拒绝了（403 caller-refused）。智能体不接受自己启动的程序发来的操作，而它认为 Collie 就是这样的程序。",
  ],
  "collie.step.tap.callerRefused": [
    "Stop Collie and start it yourself, not through the agent or its tools. Then send it again.",
    "停掉 Collie，自己手动启动（不要通过智能体或它的工具），然后重新发送。",
  ],
  "collie.finding.tap.writeFailed": [
    "{subject} could not be delivered (write_failed). The agent may have refused it: Collie did not record why.",
    "{subject}发送失败（write_failed）。可能是被智能体拒绝了，Collie 没有记下原因。",
  ],
  "collie.step.tap.writeFailed": [
    "Look for caller-refused in the agent’s log. If the agent started Collie, stop Collie and start it yourself.",
    "在智能体的日志里搜索 caller-refused。如果 Collie 是智能体启动的，请停掉后自己手动启动。",
  ],
  "collie.finding.tap.unsure": ["{subject} may or may not have been accepted.", "无法确定 {subject}是否已被受理。"],
  "collie.step.tap.unsure": [
    "Read the conversation first. “Try again” on the phone is safe: the agent will not act on it twice.",
    "先看看会话。手机上的“Try again”可以放心点，智能体不会重复执行。",
  ],
  "collie.finding.tap.landedAfterAll": [
    "{subject} was not confirmed at first, but was accepted.",
    "{subject}起初没有得到确认，但最终已被受理。",
  ],
  "collie.finding.tap.tooLate": [
    "{subject} came too late: the question was gone, perhaps because the agent restarted.",
    "{subject}晚了一步：问题已经不在了，可能是智能体重启过。",
  ],
  "collie.step.tap.tooLate": [
    "If the agent has asked again, answer the new question.",
    "如果智能体又问了一遍，回答新的那一次。",
  ],
  "collie.finding.tap.notLanded": ["{subject} was not accepted.", "{subject}没有被受理。"],
  "collie.step.tap.notLanded": [
    "Read the conversation, and send it again if needed.",
    "先看看会话，有需要再重新发送。",
  ],
  "collie.finding.tap.older": [
    "The same happened {count, plural, one {once} other {# times}} before.",
    "同样的情况之前还有 {count} 次。",
  ],

  "collie.case.sources-typo": ["A mistake in sources.json", "sources.json 写错了"],
  "collie.case.sources-typo.look": ["The console names the entry and the field.", "控制台会指出是哪一项、哪个字段。"],
  "collie.case.not-loaded": ["A new agent is not on the phone", "新加的智能体在手机上看不到"],
  "collie.case.not-loaded.look": [
    "Collie logs each agent that it loads. With no log, run collie durable list.",
    "Collie 会把加载的智能体写进日志。没有日志时，运行 collie durable list。",
  ],
  "collie.case.socket-not-private": ["The socket’s path is not private", "套接字路径不够私密"],
  "collie.case.socket-not-private.look": [
    "The console marks the folder or file at fault.",
    "控制台会标出有问题的那一级。",
  ],
  "collie.case.stale-socket": ["An agent crashed and left its socket", "智能体崩溃，留下了套接字"],
  "collie.case.stale-socket.look": ["The socket exists, but refuses connections.", "套接字还在，但连接被拒绝。"],
  "collie.case.name-clash": ["An agent has a terminal session’s name", "智能体和终端会话重名"],
  "collie.case.name-clash.look": [
    "The console checks sources.json and Collie’s log.",
    "控制台会核对 sources.json 和日志。",
  ],
  "collie.case.stays-starting": ["An agent never gets ready", "智能体一直不就绪"],
  "collie.case.stays-starting.look": [
    "Read the agent’s log to see what it waits for.",
    "查看智能体的日志，看它在等什么。",
  ],
  "collie.case.descendant-check": ["An agent exits as soon as it starts", "智能体一启动就退出"],
  "collie.case.descendant-check.look": [
    "If it exits at once with “the descendant check needs Bun on Linux”, run it with Node, or turn its callerCheck option off.",
    "如果它一启动就退出，并提示“the descendant check needs Bun on Linux”，改用 Node 运行，或者关闭它的 callerCheck 选项。",
  ],
  "collie.case.question-returned": ["A question comes back after a restart", "重启后又问了同一个问题"],
  "collie.case.question-returned.look": [
    "This leaves no record if the question keeps its id. Look for a restart in the agent’s log.",
    "问题 ID 不变时不会留下记录，请到智能体的日志里看它是否重启过。",
  ],
  "collie.case.caller-refused": [
    "The agent refuses the phone (403 caller-refused)",
    "智能体拒绝手机上的操作（403 caller-refused）",
  ],
  "collie.case.caller-refused.look": [
    "This shows only after you send something. Check whether the agent, or one of its tools, started Collie.",
    "发送过操作才能发现。请确认 Collie 是不是由智能体或它的工具启动的。",
  ],
  "collie.case.maybe-applied": ["The phone is not sure that something arrived", "手机提示不确定是否送达"],
  "collie.case.maybe-applied.look": [
    "If Collie’s records cannot tell either, read what the agent did next.",
    "如果 Collie 的记录也无法确定，就看智能体接下来做了什么。",
  ],
  "collie.case.token-refused": ["The token is refused", "令牌被拒绝"],
  "collie.case.token-refused.look": [
    "Contact the agent to test the token in the file. Collie uses the old one until it restarts.",
    "检测一次智能体，就能验证文件里的令牌。Collie 重启前会一直用旧令牌。",
  ],
  "collie.case.flipped": ["The phone shows Unreachable late", "手机上的 Unreachable 显示得晚"],
  "collie.case.flipped.look": [
    "Collie shows and logs a failure only when it happens twice in a row. Look for the first in the agent’s log.",
    "连续失败两次，Collie 才会显示并写日志。第一次失败要到智能体的日志里找。",
  ],
  "collie.case.old-crew": ["An old Collie in a crew (a group of machines)", "多机集群（crew）里有旧版 Collie"],
  "collie.case.old-crew.look": [
    "Run hermit-console collie on the machine that has the agent: the lead machine cannot tell.",
    "主节点上看不出来，请到智能体所在的机器上运行 hermit-console collie。",
  ],
} satisfies Messages;
