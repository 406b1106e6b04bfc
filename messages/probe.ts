import type { Messages } from "./catalog";

/** The message check. */
export const probe = {
  "probe.title": ["The unanswered message", "未获回答的消息"],
  "probe.service": [
    "At {time} {state, select, up {the service was up} down {the service was down} other {the evidence does not say whether the service was up}}.",
    "{time} 时，{state, select, up {服务在运行} down {服务没有运行} other {现有证据无法说明服务是否在运行}}。",
  ],
  "probe.socketDown": ["Its connection had been down since {time}.", "它的连接自 {time} 起处于断开状态。"],
  "probe.note": [
    "“{request}” reached the ledger at {time}, and started no task of its own.",
    "“{request}”在 {time} 进入账本，但没有生成独立的任务。",
  ],
  "probe.onlyThese": [
    "{more, plural, =0 {Nothing else reached the ledger within {margin} of that time. If yours is not above, it did not.} other {# more reached the ledger within {margin} of that time.}}",
    "{more, plural, =0 {该时间前后 {margin}内没有其他消息进入账本。如果上面没有你的消息，说明它没有到达。} other {该时间前后 {margin}内还有 # 条消息进入账本。}}",
  ],
  "probe.noLedger": [
    "No message reached the ledger within {margin} of that time.",
    "该时间前后 {margin}内没有消息进入账本。",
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
} satisfies Messages;
