import type { Messages } from "./catalog";

/** The message check. */
export const probe = {
  "probe.title": ["The unanswered message", "未获回答的消息"],
  "probe.service": [
    "At {time} {state, select, up {Hermit was running for {platform}} down {Hermit was not running for {platform}} other {nothing shows whether Hermit was running for {platform}}}.",
    "{time}，{state, select, up {{platform} 上的 Hermit 在运行} down {{platform} 上的 Hermit 没有运行} other {无法判断 {platform} 上的 Hermit 是否在运行}}。",
  ],
  "probe.socketDown": ["Its connection had been down since {time}.", "它的连接自 {time} 起处于断开状态。"],
  "probe.note": [
    "“{request}” reached the ledger at {time}, and started no task of its own.",
    "“{request}”在 {time} 进入账本，但没有生成独立的任务。",
  ],
  "probe.onlyThese": [
    "{more, plural, =0 {Hermit recorded no other {platform} message within {margin} of that time.} other {It recorded # more within {margin} of that time.}}",
    "{more, plural, =0 {前后 {margin}内，Hermit 没有记录到其他 {platform} 消息。} other {前后 {margin}内还有 # 条。}}",
  ],
  "probe.noLedger": [
    "Hermit recorded no {platform} message within {margin} of that time.",
    "前后 {margin}内，Hermit 没有记录到任何 {platform} 消息。",
  ],
  "probe.ledgerUnread": [
    "The ledger cannot be read, so it cannot say whether the message arrived.",
    "账本无法读取，无法判断消息是否到达。",
  ],
  "probe.logOnly": [
    "The log shows “{text}” arriving, with no ledger row. The line is undated, but its place in the log fits.",
    "日志显示收到过“{text}”，但账本中没有对应记录。该行没有时间，但它在日志中的位置与此吻合。",
  ],
  "probe.noLog": [
    "The log shows no message arriving then either. {state, select, up {It never reached Hermit: suspect a deaf connection, a sleeping machine, or a second Hermit on the same app.} other {Send it again once the service is up.}}",
    "日志中也没有那时收到消息的记录。{state, select, up {消息没有到达 Hermit：可能是连接假死、机器休眠，或同一应用下还有另一个 Hermit。} other {请在服务恢复后重新发送。}}",
  ],
  "probe.command": [
    "The log shows “{text}” arriving. That is a command, which leaves no ledger row. The line is undated, but its place in the log fits.",
    "日志显示收到过“{text}”。这是一条命令，不会在账本中留下记录。该行没有时间，但它在日志中的位置与此吻合。",
  ],
  "probe.notLogged": [
    "This adapter does not log the messages that arrive. {state, select, up {Hermit either never got it, or skipped it, as it does a voice message or a file.} other {Send it again once the service is up and connected.}}",
    "此适配器不会记录收到的消息。{state, select, up {Hermit 要么没有收到，要么像对待语音和文件那样跳过了它。} other {请在服务恢复连接后重新发送。}}",
  ],
  "probe.socketUndated": [
    "Its connection is down now. The log does not say since when.",
    "它的连接目前处于断开状态，日志没有说明从何时开始。",
  ],
  "probe.logGone": ["No log that was read covers that time.", "已读取的日志没有覆盖那个时间。"],
  "probe.future": [
    "{time} is in the future. Check the date, and that times here are in {zone}.",
    "{time} 还没有到。请核对日期，并注意这里的时区是 {zone}。",
  ],
  "probe.ledger": ["“{request}” arrived at {time}: {outcome}.", "“{request}”在 {time} 到达：{outcome}。"],
  "probe.skipped": [
    "A message of the type “{text}” arrived, and Hermit skipped it: it reads only text and images. The line has no time, but its place in the log fits.",
    "有一条“{text}”类型的消息到达，但被 Hermit 跳过了：它只读文字和图片。这行日志没有时间，但位置对得上。",
  ],
  "probe.discarded": [
    "When it starts, Hermit discards the {platform} messages that are waiting.",
    "Hermit 每次启动都会丢弃积压的 {platform} 消息。",
  ],
} satisfies Messages;
