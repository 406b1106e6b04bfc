import type { Messages } from "./catalog";

/** What the model was given, the comparison of two runs, and who asked and approved. */
export const given = {
  "given.lead": [
    "Hermit sends the model no chat history. Each request starts afresh, with Hermit’s own instructions and what is listed under “Given”.",
    "Hermit 不会把聊天记录发给模型。每个请求都从头开始，除了 Hermit 自带的指令，模型只看得到“给了模型的”这一栏。",
  ],
  "given.given": ["Given", "给了模型的"],
  "given.notGiven": ["Not given", "没给模型的"],
  "given.unrecoverable": ["What cannot be recovered", "无法还原的部分"],
  "given.nothingMissed": ["No earlier message or memory was left out.", "没有漏掉之前的消息或记忆。"],
  "given.taughtAt": ["taught it at {time}", "{time} 教的"],
  "given.more": ["There are more than these", "不止这些，还有更多"],
  "given.startInferred": [
    "Hermit no longer has a record of which start served this request, so this is the likeliest one.",
    "已经查不到这个请求属于哪一次启动，这里取的是最有可能的一次。",
  ],
  "given.kind.context-file": ["context.md", "context.md"],
  "given.kind.standing": ["Standing memories", "常驻记忆"],
  "given.kind.summary": ["Hermit’s summary of the conversation", "Hermit 对会话的概括"],
  "given.kind.open-task": ["Unfinished requests", "还没完成的请求"],
  "given.kind.earlier": ["One earlier exchange", "之前的一问一答"],
  "given.kind.belief": ["Possible memories", "候选记忆"],
  "given.kind.recalled": ["Memories looked up for this request", "为这个请求查到的记忆"],
  "given.kind.request": ["The request", "请求本身"],
  "given.kind.waiting": ["Memories that were waiting for a restart", "要等重启才生效的记忆"],
  "given.kind.context-edit": ["The edited context.md", "改过的 context.md"],
  "given.kind.surplus": ["Standing memories that did not fit", "放不下的常驻记忆"],
  "given.kind.unreachable": ["Memories that Hermit never sends", "Hermit 从不发送的记忆"],
  "given.kind.message": ["This person’s earlier messages", "这个人之前的消息"],
  "given.kind.group-message": ["What others in the group had said", "群里其他人之前的消息"],
  "given.kind.run": ["Earlier runs of this job", "这个定时任务之前的运行"],
  "given.kind.left-out": ["Memories that Hermit passed over", "Hermit 没选中的记忆"],
  "given.why.context-file": [
    "The file has not been edited since Hermit read it at {started}.",
    "Hermit 在 {started} 读了这个文件，之后没有改过。",
  ],
  "given.why.standing": [
    "Every chat gets these, as they were when Hermit started or reloaded at {started}.",
    "所有聊天都会带上，内容以 {started} 启动或重载时为准。",
  ],
  "given.why.summary": [
    "It names the current task, with at most two recent follow-ups and two rulings on tool calls.",
    "只提到当前任务，外加最多两条最近的补充消息和两条对工具调用的判定。",
  ],
  "given.why.open-task": ["Only their first line or so is sent.", "只发送开头的一小段。"],
  "given.why.earlier": [
    "Hermit carries over one finished request, with at most 280 characters of its answer.",
    "Hermit 只带上一个已完成的请求，回复最多保留 280 字。",
  ],
  "given.why.belief": ["Noted during this task, and not yet kept for good.", "这个任务里记下的，还没转成长期记忆。"],
  "given.why.recalled": ["Hermit picks these anew for each request.", "每个请求都会重新挑选。"],
  "given.why.waiting": [
    "Hermit saved these after it started at {started}. No chat gets them until the next start or reload.",
    "这些是 {started} 启动之后才存下的。下次启动或重载之前，哪个聊天都用不上。",
  ],
  "given.why.context-edit": [
    "The file was edited after Hermit read it at {started}. The model had the older text until the next start or reload.",
    "Hermit 在 {started} 读过之后，文件又被改了。下次启动或重载之前，模型看到的还是旧内容。",
  ],
  "given.why.surplus": [
    "Hermit sends only three standing memories of each category.",
    "每个类别的常驻记忆，Hermit 只发送三条。",
  ],
  "given.why.unreachable": [
    "They belong to one folder or chat. Hermit neither loads such standing memories at a start nor looks them up. Put the instruction in context.md instead.",
    "它们只属于某个目录或聊天。这类常驻记忆，Hermit 启动时不加载，平时也不查。请改写到 context.md 里。",
  ],
  "given.why.message": [
    "Unless Hermit saves it as a memory, an instruction in a message reaches only the request that carries it over, usually the next. To make it last, put it in context.md and restart Hermit.",
    "除非被存成记忆，消息里的要求通常只能再管下一个请求。想让它长期有效，请写进 context.md 并重启 Hermit。",
  ],
  "given.why.group-message": [
    "Hermit keeps a separate conversation for each member of a group.",
    "在群里，Hermit 给每个成员单独开一个会话，互不相通。",
  ],
  "given.why.run": ["A run knows nothing of the runs before it.", "每次运行都不知道之前运行的情况。"],
  "given.why.left-out": ["Hermit had these, and chose not to send them.", "Hermit 存有这些记忆，但这次没有发送。"],
  "given.gap.no-pack": [
    "Hermit did not record what it gave the model. Early versions never do, and none does for its own background tasks, or before a task reaches the model.",
    "Hermit 没有记下给了模型什么。早期版本不记这些；它自己的后台任务、还没轮到模型的任务也没有记录。",
  ],
  "given.gap.damaged": [
    "Hermit’s record of what it gave the model is missing, changed or too large to read.",
    "Hermit 对模型输入的记录已丢失、被改过，或者大得读不了。",
  ],
  "given.gap.start": [
    "No record is left of what Hermit loaded at its start, so the standing memories are unknown.",
    "查不到 Hermit 启动时加载了什么，所以不知道当时有哪些常驻记忆。",
  ],
  "given.gap.context-edited": [
    "context.md has been edited or copied since that start, so its text at the time is unknown.",
    "那次启动之后 context.md 被改过或复制过，当时的内容已无从知道。",
  ],
  "given.gap.context-unreadable": ["context.md cannot be read.", "读不了 context.md。"],
  "given.gap.summary": [
    "Hermit’s summary of the conversation is missing or changed.",
    "Hermit 对会话的概括已丢失或被改过。",
  ],
  "given.gap.prompt": [
    "Hermit does not store the rest of the system prompt: its own instructions, its rules and its skills.",
    "系统提示词的其余部分（Hermit 自带的指令、规则和技能）没有存档。",
  ],
  "given.notInIncident": [
    "The model also had the standing memories and context.md, which all chats share, so an incident leaves them out. It had no chat history.",
    "模型还看到了常驻记忆和 context.md；它们是所有聊天共用的，所以不放进事故记录。模型看不到聊天记录。",
  ],

  "task.compare": ["Compare", "对比"],
  "compare.none": [
    "The same request or job has run at no other time, so there is nothing to compare it with.",
    "同样的请求或定时任务只运行过这一次，没有可对比的。",
  ],
  "compare.noSuchTask": ["There is no task {id} to compare with.", "找不到要对比的任务 {id}。"],
  "compare.choose": ["Compare with", "对比对象"],
  "compare.own": ["This run", "这一次"],
  "compare.other": ["The other run", "另一次"],
  "compare.part.call": ["Call {call, number}", "第 {call, number} 次调用"],
  "compare.part.output": ["Output of call {call, number}", "第 {call, number} 次调用的输出"],
  "compare.part.answer": ["Answer", "回复"],
  "compare.first.given": [
    "The two runs first differ in what the model was given, under “{what}”.",
    "两次运行最先不同的是给模型的内容：“{what}”。",
  ],
  "compare.first.call": [
    "The two runs first differ in call {call, number}, which the model chose.",
    "两次运行最先不同的是模型发起的第 {call, number} 次调用。",
  ],
  "compare.first.output": [
    "The two runs first differ in the output of call {call, number}.",
    "两次运行最先不同的是第 {call, number} 次调用的输出。",
  ],
  "compare.first.answer": ["The two runs differ only in their answers.", "两次运行只有回复不同。"],
  "compare.same": ["Nothing on record differs between the two runs.", "从记录看，两次运行没有区别。"],
  "compare.partly": [
    "Something that Hermit did not keep may have differed too.",
    "Hermit 没有保存的部分也可能不一样。",
  ],
  "compare.cut": ["Only the first 20 calls of each run are compared.", "只对比了每次运行的前 20 次调用。"],
  "compare.firstMark": ["first difference", "最先不同"],
  "compare.state.same": ["same", "相同"],
  "compare.state.differs": ["differs", "不同"],
  "compare.state.unknown": ["cannot be compared", "无法对比"],
  "compare.nothing": ["nothing", "没有"],
  "compare.notKept": ["not on record", "没有记录"],

  "who.askedBy": ["Asked by", "提问人"],
  "who.chat": ["Hermit recorded no name for the asker", "Hermit 没有记下是谁问的"],
  "who.hermit": ["Hermit’s own background task", "Hermit 自己的后台任务"],
  "who.granted": ["{who} approved.", "由 {who} 批准。"],
  "who.denied": ["{who} denied the approval.", "{who} 拒绝了审批。"],
  "who.grantedByOther": ["{who} approved, though {asker} had asked.", "提问的是 {asker}，批准的却是 {who}。"],
  "who.notAsker": ["The request came from someone else: {asker}.", "提问的是另一个人：{asker}。"],
  "who.notAPerson": ["“{id}” is not the id of a person.", "“{id}”不是有效的用户 ID。"],
  "timeline.one.chore": ["Background", "后台任务"],

  "memory.standing.given": ["given with every request", "每个请求都会带上"],
  "memory.standing.waiting": ["not given until Hermit restarts or reloads", "Hermit 重启或重载后才生效"],
  "memory.standing.surplus": ["not given: only three of its category fit", "不会给模型：同类记忆只放得下三条"],
  "memory.standing.unreachable": [
    "never given: Hermit loads no standing memory of one folder or chat",
    "从不给模型：只属于某个目录或聊天的常驻记忆，Hermit 不加载",
  ],
} satisfies Messages;
