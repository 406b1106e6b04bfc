import type { Messages } from "./catalog";

/** The problems of a chat’s message, a job’s run or a webhook’s call. A title has no full stop. */
export const requestProblems = {
  "request.of": [
    "{kind, select, job {The job “{name}”} webhook {The webhook “{name}”} other {A request from {name}}}",
    "{kind, select, job {定时任务“{name}”} webhook {Webhook“{name}”} other {“{name}”的请求}}",
  ],
  "approval.title": ["{request} is waiting for approval", "{request}在等待审批"],
  "approval.detail": [
    "It has waited {duration} to run “{command}”. {shown, select, card {The approval card was posted: nobody clicked it, or the click was lost.} nobody {Hermit posts no card for this, so nobody was asked.} other {Nothing shows that the chat was asked.}}",
    "它要执行“{command}”，已等了 {duration}。{shown, select, card {审批卡片已发出：要么没人点，要么点击丢了。} nobody {这种情况 Hermit 不发审批卡片，所以没人知道。} other {没有记录表明聊天里收到过审批请求。}}",
  ],
  "plan.title": ["{request} is waiting for its plan to be confirmed", "{request}在等人确认计划"],
  "plan.detail": [
    "It has waited {duration}. Hermit may never have sent the plan to the chat.",
    "已等了 {duration}。Hermit 可能根本没把计划发到聊天里。",
  ],
  "failed.title": ["{request} failed: {error}", "{request}失败了：{error}"],
  "failed.noReason": ["{request} failed, and Hermit did not keep the error", "{request}失败了，Hermit 没有保留报错"],
  "failed.told": [
    "{delivery, select, confirmed {The error was posted in the chat.} undelivered {The error did not reach the chat.} unknown {} other {Nobody was told.}}",
    "{delivery, select, confirmed {报错已发到聊天里。} undelivered {报错也没能发到聊天里。} unknown {} other {没有人收到通知。}}",
  ],
  "over-context.title": [
    "The conversation in {name} has grown too long for the model",
    "“{name}”的会话太长，超出了模型的上限",
  ],
  "over-context.detail": [
    "Every new message in that chat will fail. Other chats are not affected. The error: {error}.",
    "这个聊天之后的每条消息都会失败，其他聊天不受影响。报错：{error}。",
  ],
  "cut-off.title": ["{request} was cut off when Hermit stopped", "{request}因 Hermit 退出而中断"],
  "cut-off.detail": ["It was {where}, and nothing will finish it.", "当时它{where}，之后不会再继续。"],
  "cut-off.restart": ["Hermit gave it up when it next started.", "Hermit 再次启动后放弃了它。"],
  "stalled.title": ["{request} is stuck", "{request}卡住了"],
  "stalled.detail": [
    "It has made no progress for {duration}, and is {where}.",
    "已有 {duration}没有进展，一直{where}。",
  ],
  "stalled.reason": ["Hermit’s reason: {reason}.", "Hermit 记录的原因：{reason}。"],
  "stalled.followUps": [
    "{count, plural, one {One later message was} other {# later messages were}} added to it instead of being answered.",
    "之后的 {count} 条消息都被并入了这个任务，没有得到回复。",
  ],
  "lost.title": [
    "{kind, select, job {The result of the job “{name}” was not delivered} webhook {The result of the webhook “{name}” was not delivered} other {An answer never reached {name}}}",
    "{kind, select, job {定时任务“{name}”的结果没有送达} webhook {Webhook“{name}”的结果没有送达} other {给“{name}”的回复没有送达}}",
  ],
  "lost.target": ["It was meant for {chat}.", "它本应发到“{chat}”。"],
  "empty.title": ["{request} got an empty answer", "{request}只得到了空回复"],
  "empty.detail": [
    "The model gave no text, so {kind, select, job {only the job’s name was posted} other {nothing was sent}}.",
    "模型没有给出任何文字，所以{kind, select, job {只发出了任务名称} other {什么也没发}}。",
  ],
  "turn-limit.title": [
    "{request} reached Hermit’s limit of steps before it was done",
    "{request}还没做完，就到了步数上限",
  ],
  "turn-limit.detail": [
    "Hermit lets a task call the model {turns} times, and stopped it there{wasLost, select, true {. Its closing answer was not delivered} other {}}.",
    "Hermit 规定一个任务最多调用模型 {turns} 次，到了就会叫停{wasLost, select, true {；最后的总结也没有送达} other {}}。",
  ],
  "call-loop.detail": [
    "{repeats, plural, one {Its last call was} other {It made the same call {atLeast, select, true {at least } other {}}# times in a row:}} “{call}”.",
    "{repeats, plural, =1 {最后一次调用是} other {它{atLeast, select, true {至少} other {}}连续 # 次发出同一个调用：}}“{call}”。",
  ],
  "call-loop.title": ["{request} went round in a loop", "{request}陷入了循环"],
  "dropped.title": [
    "Hermit ignored a message from {name} that it cannot read",
    "Hermit 忽略了“{name}”发来的一条它读不了的消息",
  ],
  "dropped.detail": ["Its type is “{type}”. The sender was not told.", "消息类型是“{type}”，发送者没有收到任何提示。"],
  "no-answer.title": ["{name} got no answer", "“{name}”没有得到回复"],
  "no-task.title": [
    "Hermit received a message from {name}, and did nothing with it",
    "Hermit 收到了“{name}”的消息，却没有处理",
  ],
  "no-task.detail": ["The message was “{text}”.", "消息内容是“{text}”。"],
  "webhook-no-task.title": ["{request} was called, and started no task", "{request}收到了调用，却没有生成任务"],

  "job-overdue.title": ["{request} did not run when it was due", "{request}到点没有运行"],
  "job-overdue.detail": ["It was due at {time}.", "它本应在 {time} 运行。"],
  "job-not-loaded.title": ["{request} is probably not going to run", "{request}多半不会运行"],
  "job.cause.serve-down": ["Jobs run only while Hermit does.", "Hermit 不运行，定时任务就不会运行。"],
  "job.cause.unverified": ["Whether Hermit is running cannot be seen from here.", "从这里看不出 Hermit 是否在运行。"],
  "job.cause.skipped": ["Hermit started too late for it, and gave it up.", "Hermit 启动时已经过了时间，于是放弃了它。"],
  "job.cause.not-loaded": [
    "It was added or enabled by a command or a file edit while Hermit was running. Hermit has not read it, and will erase it the next time it saves its job list.",
    "它是在 Hermit 运行期间，通过命令行等方式添加或启用的。Hermit 没有读到它，下次保存定时任务时还会把它删掉。",
  ],
  "job.cause.late": [
    "Hermit is running, and its files do not say why. It may be stuck, the machine may have slept, or the job was changed from outside.",
    "Hermit 在运行，从文件里看不出原因。可能是它卡住了、机器休眠过，或者任务被从外部改过。",
  ],
  "job.cause.scheduler-off": ["Scheduled jobs are turned off in Hermit’s settings.", "Hermit 的设置里关闭了定时任务。"],
  "job.cause.scheduler-dead": ["The scheduler died of {error}.", "调度器因 {error} 退出了。"],
  "job.missed": [
    "By its present schedule it was due then, and {unsure, select, true {nothing shows that Hermit was} other {Hermit was not}} running. Its next run began {late} later.",
    "按现在的运行周期，它本该在这时运行，但{unsure, select, true {看不出 Hermit 当时在运行} other { Hermit 当时没在运行}}。下一次运行晚了 {late}。",
  ],

  platform: [
    "{adapter, select, feishu {Feishu} slack {Slack} telegram {Telegram} other {{adapter}}}",
    "{adapter, select, feishu {飞书} slack { Slack } telegram { Telegram } other { {adapter} }}",
  ],
  "refusal.words": [
    "{reached, select, true {{platform} said} other {The error}}: {error}.",
    "{reached, select, true {{platform}返回} other {报错}}：{error}。",
  ],
  "refusal.token": ["{platform} refuses its credentials", "{platform}不接受它的凭据"],
  "refusal.scope": ["its app lacks the permission to send", "应用没有发消息的权限"],
  "refusal.quota": ["its app has used up its monthly quota", "应用本月的 API 额度已用完"],
  "refusal.removed": ["the bot is no longer in that chat", "机器人已不在这个聊天里"],
  "refusal.muted": ["the bot may not post there", "机器人在那里被禁言了"],
  "refusal.flood": ["the bot was sending too fast", "发送太频繁，被平台限流"],
  "refusal.audit": ["the platform’s content check blocked it", "内容没有通过平台审核"],
  "refusal.format": ["it was too long, or in a form that the platform rejects", "内容太长，或格式不被平台接受"],
  "refusal.recalled": ["the question had been deleted", "提问的那条消息已被撤回"],
  "refusal.network": ["{platform} could not be reached", "连不上{platform}"],

  "problem.sentence": ["{title}.", "{title}。"],
  "problem.because": ["{title}: {reason}", "{title}：{reason}"],
  "problem.error": ["The error: {error}.", "报错：{error}。"],
  "problem.errorAdds": ["The error also says: {error}.", "报错还提示：{error}。"],
  "problem.errorAfter": ["An error follows it in the log: {error}.", "日志里随后有报错：{error}。"],
  "problem.more": [
    "{count, plural, one {One more request} other {# more requests}} went unanswered too.",
    "此外还有 {count} 个请求也没得到回复。",
  ],
  "problem.quoted": ["{text}", "{text}"],
  "request.asked": ["The request at {time} was “{text}”.", "{time} 的请求是“{text}”。"],
  "problem.earlier": ["Earlier: {title}", "此前：{title}"],
  "problem.errorCode": ["Error code: {code}.", "错误码：{code}。"],
  "unusable.error": ["{request} got an error in place of an answer", "{request}得到的是报错，不是正常回复"],
  "unusable.markup": [
    "{request} got a raw tool call in place of an answer",
    "{request}得到的是一段工具调用代码，不是正常回复",
  ],
  "unusable.markup.detail": [
    "The model wrote the call as text, so it never ran.",
    "模型把调用写成了文字，所以它并没有执行。",
  ],
  "answer-cut.title": ["An answer in {name} was probably cut short", "“{name}”里有一条回复很可能被截断了"],
  "answer-cut.detail": [
    "The model has written exactly {tokens, number} tokens in that conversation, which matches Hermit’s limit for one answer. A tool call that is cut this way never runs.",
    "模型在这段对话里恰好输出了 {tokens, number} 个 token，正好对上 Hermit 的单次输出上限。被这样截断的工具调用不会执行。",
  ],
  "keeps-failing.title": [
    "Every request from {name} fails, while other chats are answered",
    "“{name}”的请求次次失败，其他聊天却正常",
  ],
  "keeps-failing.detail": [
    "The cause is probably in that conversation, such as something too large in it.",
    "原因多半在这段对话本身，比如其中有过大的内容。",
  ],
  "stalled.holdsAll": [
    "{request} is stuck, and every other chat waits behind it",
    "{request}卡住了，其他所有聊天都被它堵着",
  ],
  "stalled.oneAtATime": [
    "On {platform}, Hermit handles one message at a time.",
    "在{platform}上，Hermit 一次只处理一条消息。",
  ],
  "ran-twice.title": [
    "One message from {name} was carried out {count, plural, =2 {twice} other {# times}}",
    "“{name}”的同一条消息被执行了 {count} 次",
  ],
  "ran-twice.detail": [
    "The platform delivered “{text}” at {first} and again at {again}, and Hermit took it for a new message.",
    "平台在 {first} 和 {again} 两次推送了“{text}”，Hermit 把它当成了新消息。",
  ],
  "ran-twice.calls": ["The second time it ran “{calls}”.", "第二次它执行了“{calls}”。"],
  "ran-twice.noCalls": ["No command was repeated.", "没有命令被重复执行。"],
  "runaway.title": [
    "The bot and another bot are probably answering each other endlessly in {name}",
    "机器人很可能在“{name}”里和另一个机器人没完没了地互相回复",
  ],
  "runaway.detail": [
    "It got at least {count} messages in a row, about one every {seconds} s. The last, at {time}, was “{text}”.",
    "它连续收到至少 {count} 条消息，大约每 {seconds} 秒一条。最后一条在 {time}：“{text}”。",
  ],
  "problem.also": ["Before that: {title}.", "在此之前：{title}。"],
} satisfies Messages;
