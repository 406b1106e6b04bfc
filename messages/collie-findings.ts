import type { Messages } from "./catalog";

/** Verdicts, findings with their steps, and the known cases. */
export const collieFindings = {
  "collie.verdict.waiting": [
    "{name} is waiting for an answer to “{title}”{others, plural, =0 {} one {, and # more question is open} other {, and # more questions are open}}.",
    "{name} 正在等待对“{title}”的回答{others, plural, =0 {} other {，另有 # 个问题未答}}。",
  ],
  "collie.verdict.asOf.agent": ["That is what it said at {time}.", "这是它在 {time} 的应答。"],
  "collie.verdict.asOf.cache": [
    "That is from Collie’s cached copy, last written at {time}.",
    "这来自 Collie 的缓存副本，最后写入于 {time}。",
  ],
  "collie.verdict.notAsked": [
    "{names} {count, plural, one {has} other {have}} not been asked, since a request by URL may be billed.",
    "尚未询问 {names}，因为通过 URL 发出的请求可能计费。",
  ],
  "collie.verdict.none": [
    "This Collie has no durable agent: none is listed in {file}, and it is not durable-only.",
    "此 Collie 没有持久代理：{file} 中没有列出任何代理，它也不是仅持久代理模式。",
  ],
  "collie.verdict.fine": [
    "{count, plural, one {The agent answers and is} other {All # agents answer and are}} ready.",
    "{count, plural, =1 {代理} other {全部 # 个代理}}均有应答并已就绪。",
  ],
  "collie.verdict.remembered": [
    "By URL, that rests on an answer from {time}.",
    "对于 URL 代理，依据的是 {time} 的应答。",
  ],
  "collie.verdict.unsure": [
    "No boot line says which entries the bridge has loaded.",
    "没有启动日志能说明桥接服务加载了哪些条目。",
  ],
  "collie.step.answer": ["Answer it on the phone.", "请在手机上回答。"],

  "collie.finding.stopped": [
    "Collie stopped as it started, and every agent is down with it.",
    "Collie 在启动时中止，所有代理随之不可用。",
  ],
  "collie.finding.willStop": ["Collie cannot start with this file.", "使用这个文件，Collie 将无法启动。"],
  "collie.finding.fatal": ["Collie’s latest start was aborted: “{cause}”.", "Collie 最近一次启动被中止：“{cause}”。"],
  "collie.finding.validNow": [
    "The console finds no broken rule in the file now.",
    "控制台现在没有在该文件中发现违反规则之处。",
  ],
  "collie.finding.shutDown": [
    "Collie is not running: its log ends with a shutdown.",
    "Collie 没有在运行：它的日志以关闭记录结尾。",
  ],
  "collie.finding.deadPid": [
    "Collie seems not to be running: no process on this machine has its PID, {pid}.",
    "Collie 似乎没有在运行：本机没有 PID 为 {pid} 的进程。",
  ],
  "collie.step.readLog": [
    "Read the lines before it in Collie’s log, and remove the cause.",
    "查看 Collie 日志中此前的几行，并排除原因。",
  ],

  "collie.finding.unusedSetting": [
    "{name} in {file} has no effect, since COLLIE_MUX is not “durable”.",
    "{file} 中的 {name} 不起作用，因为 COLLIE_MUX 不是“durable”。",
  ],
  "collie.step.useSetting": [
    "To have that agent beside your terminals, list it in {file}. To have it in their place, set COLLIE_MUX=durable.",
    "要让该代理与终端并存，请把它列入 {file}；要用它取代终端，请设置 COLLIE_MUX=durable。",
  ],

  "collie.finding.unreachable": ["{name} is unreachable.", "无法连接 {name}。"],
  "collie.finding.starting": ["{name} is starting.", "{name} 正在启动。"],
  "collie.finding.stale": [
    "{name} is unreachable. Its socket file {path} is there and nothing listens on it, as after a crash.",
    "无法连接 {name}。它的套接字文件 {path} 还在，但没有程序在监听，这通常发生在崩溃之后。",
  ],
  "collie.step.stale": [
    "Start the agent again. One built with Collie’s SDK clears the old socket file by itself.",
    "重新启动代理。用 Collie SDK 构建的代理会自行清除旧的套接字文件。",
  ],
  "collie.finding.staysStarting": [
    "{name} is not getting ready: the same start has said so for at least {duration}.",
    "{name} 一直未就绪：同一次启动已持续至少 {duration}。",
  ],
  "collie.finding.descendant": [
    "If {name} stops as soon as it is started, its descendant check may be why. From outside, that looks like any missing socket.",
    "如果 {name} 一启动就退出，原因可能是它的后代进程检查。从外部看，这与普通的套接字缺失没有区别。",
  ],
  "collie.finding.notLoaded": [
    "The bridge has not loaded {name}, so the phone does not show it: its latest start wrote no line for this entry.",
    "桥接服务没有加载 {name}，所以手机上看不到它：最近一次启动没有写下该条目的日志。",
  ],
  "collie.finding.changed": [
    "The bridge loaded {name} with other settings than it has now. The rows here judge the new ones.",
    "桥接服务加载 {name} 时的设置与现在不同。这里各行检查的是新设置。",
  ],
  "collie.finding.privateTmp": [
    "The bridge may not see {name}’s socket {path}: under systemd it has a /tmp of its own.",
    "桥接服务可能看不到 {name} 的套接字 {path}：在 systemd 下它有自己独立的 /tmp。",
  ],
  "collie.finding.readFailed": [
    "{name} answers hello, but its conversations could not all be read.",
    "{name} 回应了 hello，但未能完整读取它的会话。",
  ],
  "collie.finding.discarded": [
    "The phone does not show {name}’s “{title}”{others, plural, =0 {} other { and # more}}: Collie discards a pane that lacks a valid id, a turnId, or a tab and a workspace that the snapshot lists.",
    "手机上看不到 {name} 的“{title}”{others, plural, =0 {} other {和另外 # 个会话}}：缺少有效 ID 或 turnId，或者所属标签页、工作区不在快照中的窗格会被 Collie 丢弃。",
  ],
  "collie.finding.returned": [
    "After a restart, {name} asked “{title}” again under a new id, for the same tool call. An answer to the earlier card does not count.",
    "重启之后，{name} 就同一次工具调用以新的 ID 再次提问“{title}”。对旧卡片的回答不再有效。",
  ],
  "collie.step.returned": [
    "Answer the newest card. An agent that derives a question’s id from its tool call avoids this.",
    "请回答最新的卡片。如果代理根据工具调用生成问题 ID，就不会出现这种情况。",
  ],
  "collie.finding.restarted": [
    "{name} has restarted since Collie last read its newest conversation, so the cached copy may be behind.",
    "Collie 上次读取 {name} 最新的会话之后，它重启过，因此缓存副本可能已落后。",
  ],

  "collie.finding.earlier.socket-not-private": [
    "Since it started, the bridge has refused a socket: “{reason}”. The line names no agent, and no path fails the check now.",
    "桥接服务启动以来曾拒绝过一个套接字：“{reason}”。该行没有指明代理，目前也没有路径未通过检查。",
  ],
  "collie.step.earlier.socket-not-private": [
    "If the phone still shows Unreachable, restart Collie so that it uses the present path.",
    "如果手机上仍显示无法连接，请重启 Collie，使其使用现在的路径。",
  ],
  "collie.finding.earlier.token-refused": [
    "Since it started, the bridge has had a token refused: “{reason}”. The line names no agent, and the bridge may hold an older token than the file.",
    "桥接服务启动以来曾有令牌被拒绝：“{reason}”。该行没有指明代理；桥接服务持有的令牌可能比文件中的旧。",
  ],
  "collie.step.earlier.token-refused": [
    "If the phone still reports it, give both sides the same token, then restart Collie.",
    "如果手机上仍有此提示，请让两端使用同一个令牌，然后重启 Collie。",
  ],
  "collie.finding.hidden": [
    "The phone hides a terminal session that has an agent’s name: {subject}.",
    "有终端会话与代理同名，手机上不会显示该会话：{subject}。",
  ],
  "collie.step.hidden": ["Rename the session or the entry.", "请给该会话或该条目改名。"],
  "collie.finding.version": [
    "Since it started, the bridge has refused an agent that speaks wire {subject}. The line names no agent.",
    "桥接服务启动以来曾拒绝过使用协议 {subject} 的代理。该行没有指明代理。",
  ],
  "collie.step.version": ["Update the older side.", "请更新较旧的一方。"],
  "collie.finding.dropped": [
    "The bridge dropped invalid or unknown items of {subject}, so the phone does not show them.",
    "桥接服务丢弃了 {subject} 中无效或未知的内容，手机上不会显示它们。",
  ],
  "collie.step.dropped": ["Compare what the agent sends with the wire format.", "请对照协议格式检查代理发送的内容。"],
  "collie.finding.flipped": [
    "Since it started, the bridge has marked a session as disconnected, most recently for “{reason}”. The line names no agent and may be about a terminal. One failed read before it is never logged, and neither is a recovery.",
    "桥接服务启动以来曾把某个会话标记为断开，最近一次的原因是“{reason}”。该行没有指明代理，也可能与终端有关。此前的第一次读取失败和之后的恢复都不会记入日志。",
  ],
  "collie.finding.oldLead": [
    "The crew’s lead runs {release}. Before {needed}, a lead shows an agent’s conversations without their questions.",
    "集群主节点的版本是 {release}。低于 {needed} 的主节点只显示代理的会话，不显示其中的提问。",
  ],
  "collie.finding.oldMember": [
    "This member of the crew runs {release}, older than {needed}, so it probably cannot take answers from the lead.",
    "此集群成员的版本是 {release}，低于 {needed}，很可能无法接收来自主节点的回答。",
  ],
  "collie.step.updateMember": ["Update Collie on this machine.", "请更新本机的 Collie。"],
  "collie.finding.breaker": [
    "{name} passed 30 pushes in an hour, so Collie sends no more for it until {until}.",
    "{name} 一小时内的推送超过了 30 条，Collie 在 {until} 之前不再为它推送。",
  ],
  "collie.step.breaker": [
    "Open Collie on the phone: the questions are still shown there.",
    "请在手机上打开 Collie，提问仍会显示在那里。",
  ],

  "collie.damage.invalid": [
    "{file} is not a JSON object, so what it records is missing here.",
    "{file} 不是 JSON 对象，其中的记录在此缺失。",
  ],
  "collie.damage.torn": [
    "{file} has {lines, plural, one {a torn line, which is} other {# torn lines, which are}} skipped. The other lines are read.",
    "{file} 中有 {lines} 行残缺，已跳过。其余各行已读取。",
  ],
  "collie.damage.cut": [
    "{file} is too large or too damaged to read whole, so some of it is left out.",
    "{file} 过大或损坏过多，无法完整读取，部分内容未包含在内。",
  ],
  "collie.damage.absent": [
    "The state folder {file} does not exist, so no tap or cached conversation can be read. Collie has never run, or keeps its state elsewhere.",
    "状态目录 {file} 不存在，因此读不到任何点按或缓存的会话。Collie 从未运行过，或者把状态保存在别处。",
  ],
  "collie.damage.not-toml": [
    "{file} is not TOML from line {line}, column {column}, so none of its settings is used here.",
    "{file} 从第 {line} 行第 {column} 列起不是有效的 TOML，因此这里没有采用其中的任何设置。",
  ],
  "collie.damage.skipped": [
    "Collie skips line {line} of {file}. Write it as {name}=value, with no space around the =.",
    "Collie 会跳过 {file} 的第 {line} 行。请写成 {name}=值，等号两侧不要留空格。",
  ],
  "collie.damage.more": [
    "{count, plural, one {# more file is} other {# more files are}} damaged.",
    "另有 {count} 个文件受损。",
  ],

  "collie.tap.subject": [
    "The {act, select, answer {answer} send {message} abort {stop} other {button tap}} sent {named, select, true {to {name} } other {}}at {time}",
    "{time} 发{named, select, true {给 {name} } other {出}}的{act, select, answer {回答} send {消息} abort {停止请求} other {按钮操作}}",
  ],
  "collie.finding.tap.callerRefused": [
    "{subject} was refused with 403 caller-refused: the agent takes Collie for a process that it started itself.",
    "{subject}被拒绝（403 caller-refused）：代理认为 Collie 是它自己启动的进程。",
  ],
  "collie.step.tap.callerRefused": [
    "Stop Collie and start it from outside the agent and its tools, then tap again.",
    "停止 Collie，在代理及其工具之外重新启动它，然后再点一次。",
  ],
  "collie.finding.tap.writeFailed": [
    "{subject} failed with write_failed. That may be a 403 caller-refused, but other faults are recorded in the same way.",
    "{subject}以 write_failed 失败。这可能是 403 caller-refused，但其他故障也会留下同样的记录。",
  ],
  "collie.step.tap.writeFailed": [
    "Look for caller-refused in the agent’s own log. If the agent started Collie, start Collie from outside it.",
    "请在代理自己的日志中查找 caller-refused。如果 Collie 是由代理启动的，请改为从外部启动。",
  ],
  "collie.finding.tap.unsure": ["{subject} may or may not have been applied.", "{subject}可能已生效，也可能没有。"],
  "collie.step.tap.unsure": [
    "Read the conversation first. “Try again” on the phone reuses the request id, so it cannot apply twice.",
    "请先查看会话。手机上的“重试”沿用同一个请求 ID，不会重复生效。",
  ],
  "collie.finding.tap.landedAfterAll": [
    "{subject} was in doubt at first, and did land.",
    "{subject}起初结果不明，最终已送达。",
  ],
  "collie.finding.tap.tooLate": [
    "{subject} found its question gone, with no record of who closed it. A restart of the agent does that.",
    "{subject}到达时问题已不存在，也没有记录表明是谁关闭的。代理重启会造成这种情况。",
  ],
  "collie.step.tap.tooLate": [
    "If the question has come back, answer its new card.",
    "如果问题再次出现，请回答新的卡片。",
  ],
  "collie.finding.tap.notLanded": ["{subject} did not land.", "{subject}没有送达。"],
  "collie.step.tap.notLanded": [
    "Read the conversation, and tap again if it is still needed.",
    "请查看会话，如仍有需要再点一次。",
  ],
  "collie.finding.tap.older": [
    "{count, plural, one {# earlier tap} other {# earlier taps}} went the same way.",
    "此前还有 {count} 次点按也是如此。",
  ],

  "collie.case.sources-typo": ["A mistake in sources.json", "sources.json 写错了"],
  "collie.case.sources-typo.look": ["The sources row names the entry and the field.", "sources 一行会指出条目和字段。"],
  "collie.case.not-loaded": ["An attached agent is not on the phone", "已添加的代理没有出现在手机上"],
  "collie.case.not-loaded.look": [
    "The bridge’s boot lines tell. Without a log, run collie durable list.",
    "可从桥接服务的启动日志判断。没有日志时，请运行 collie durable list。",
  ],
  "collie.case.socket-not-private": ["The socket’s path is not private", "套接字路径不是私有的"],
  "collie.case.socket-not-private.look": [
    "The agent’s path has the failing part marked.",
    "代理的路径中会标出未通过的一级。",
  ],
  "collie.case.stale-socket": ["A socket file outlived its agent", "代理退出后留下了套接字文件"],
  "collie.case.stale-socket.look": ["The path passes, and the connection is refused.", "路径检查通过，但连接被拒绝。"],
  "collie.case.name-clash": ["An agent has a terminal session’s name", "代理与终端会话同名"],
  "collie.case.name-clash.look": ["The entries and the bridge’s log tell.", "可从条目和桥接服务的日志判断。"],
  "collie.case.stays-starting": ["An agent never gets ready", "代理一直未就绪"],
  "collie.case.stays-starting.look": [
    "What it waits for cannot be seen from outside. Read the agent’s own log.",
    "从外部看不出它在等待什么。请查看代理自己的日志。",
  ],
  "collie.case.descendant-check": ["The descendant check stops an agent’s start", "后代进程检查使代理无法启动"],
  "collie.case.descendant-check.look": [
    "Look in the agent’s own output for “the descendant check needs Bun on Linux”. If it is there, run the agent with Node, or turn its callerCheck off.",
    "请在代理自己的输出中查找“the descendant check needs Bun on Linux”。如果有，请改用 Node 运行代理，或关闭它的 callerCheck。",
  ],
  "collie.case.question-returned": ["A question comes back after a restart", "重启后问题再次出现"],
  "collie.case.question-returned.look": [
    "One that returns under the same id leaves no record. See whether the agent’s own log has a start at that time.",
    "以相同 ID 再次出现的问题不会留下记录。请查看代理自己的日志中当时是否有启动记录。",
  ],
  "collie.case.caller-refused": ["A tap gets 403 caller-refused", "点按得到 403 caller-refused"],
  "collie.case.caller-refused.look": [
    "Only a tap’s receipt shows it. See whether the agent, or one of its tools, started Collie.",
    "只有点按的回执能反映这一点。请查看 Collie 是否由代理或其工具启动。",
  ],
  "collie.case.maybe-applied": ["A tap may already be applied", "点按可能已经生效"],
  "collie.case.maybe-applied.look": [
    "Receipts are joined with the conversation. Where they cannot tell, read what the agent did next.",
    "回执会与会话相互对照。仍无法判断时，请看代理接下来做了什么。",
  ],
  "collie.case.token-refused": ["The token is refused", "令牌被拒绝"],
  "collie.case.token-refused.look": [
    "Ask the agent. The bridge keeps the token that it started with, which may be older than the file’s.",
    "请询问代理。桥接服务使用的是启动时的令牌，可能比文件中的旧。",
  ],
  "collie.case.flipped": ["Unreachable shows one read late", "“无法连接”晚一次读取才显示"],
  "collie.case.flipped.look": [
    "Collie hides the first failed read and logs only the second. Look for the first in the agent’s own log.",
    "Collie 会隐藏第一次读取失败，只记录第二次。请在代理自己的日志中查找第一次。",
  ],
  "collie.case.old-crew": ["An old Collie in the crew", "集群中有旧版 Collie"],
  "collie.case.old-crew.look": [
    "A lead keeps no record of an old member. Run hermit-console collie on the member that has the agent.",
    "主节点不会记录成员版本过旧。请在代理所在的成员上运行 hermit-console collie。",
  ],
} satisfies Messages;
