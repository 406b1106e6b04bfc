import type { Messages } from "./catalog";

/** The message check. */
export const probe = {
  "probe.title": ["The unanswered message", "没得到回复的消息"],
  "probe.service": [
    "At {time}, {state, select, up {Hermit was running for {platform}} down {Hermit was not running for {platform}} other {nothing shows whether Hermit was running for {platform}}}.",
    "{time}，{state, select, up {{platform}机器人在运行} down {{platform}机器人没在运行} other {看不出{platform}机器人是否在运行}}。",
  ],
  "probe.socketDown": ["It had been disconnected since {time}.", "它从 {time} 起就断开了连接。"],
  "probe.note": [
    "Hermit received “{request}” at {time}, and started no new task for it.",
    "Hermit 在 {time} 收到了“{request}”，但没有为它新建任务。",
  ],
  "probe.onlyThese": [
    "{more, plural, =0 {Hermit recorded no other {platform} message within {margin} of that time.} other {It recorded # more within {margin} of that time.}}",
    "{more, plural, =0 {前后 {margin}内，Hermit 没有记下其他{platform}消息。} other {前后 {margin}内还有 # 条。}}",
  ],
  "probe.noLedger": [
    "Hermit recorded no {platform} message within {margin} of that time.",
    "前后 {margin}内，Hermit 没有记下任何{platform}消息。",
  ],
  "probe.ledgerUnread": [
    "Hermit’s database cannot be read, so whether the message arrived is not known.",
    "Hermit 的数据库读不了，不知道消息有没有到达。",
  ],
  "probe.logOnly": [
    "The log shows that “{text}” arrived at about that time, but Hermit did nothing with it.",
    "日志显示那前后收到过“{text}”，但 Hermit 没有处理它。",
  ],
  "probe.noLog": [
    "The log shows no message then either. {state, select, up {It never reached Hermit. The connection may have died unnoticed, the machine may have slept, or another Hermit on the same app may have taken it.} other {Send it again once Hermit is running and connected.}}",
    "日志里那时也没有收到消息。{state, select, up {消息没有到达 Hermit：可能是连接断了却没被发现，可能是机器休眠了，也可能被同一个应用下的另一个 Hermit 收走了。} other {等 Hermit 恢复连接后再发一次。}}",
  ],
  "probe.command": [
    "The log shows that “{text}” arrived at about that time. That is a command, for which Hermit starts no task.",
    "日志显示那前后收到过“{text}”。这是一条命令，Hermit 不会为它新建任务。",
  ],
  "probe.notLogged": [
    "On this platform Hermit does not log the messages that arrive. {state, select, up {It either never got this one, or skipped it, as it does a voice message or a file.} other {Send it again once Hermit is running and connected.}}",
    "在这个平台上，Hermit 不会把收到的消息写进日志。{state, select, up {它要么没收到，要么跳过了这条消息（语音和文件就会被跳过）。} other {等 Hermit 恢复连接后再发一次。}}",
  ],
  "probe.socketUndated": [
    "It is disconnected now. The log does not say since when.",
    "它现在没有连接，日志里看不出是什么时候断的。",
  ],
  "probe.logGone": ["No log covers that time.", "没有那个时间的日志。"],
  "probe.future": [
    "{time} is in the future. Check the date, and that times here are in {zone}.",
    "{time} 还没有到。请核对日期，并注意这里的时区是 {zone}。",
  ],
  "probe.ledger": ["“{request}” arrived at {time}: {outcome}.", "{time} 收到了“{request}”：{outcome}。"],
  "probe.skipped": [
    "A message of the type “{text}” arrived at about that time, and Hermit skipped it: it reads only text and images.",
    "那前后收到过一条“{text}”类型的消息，被 Hermit 跳过了：它只读得懂文字和图片。",
  ],
  "probe.discarded": [
    "When it starts, Hermit discards the {platform} messages that are waiting.",
    "Hermit 每次启动都会丢弃{platform}上积压的消息。",
  ],
} satisfies Messages;
