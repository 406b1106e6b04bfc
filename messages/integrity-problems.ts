import type { Messages } from "./catalog";

export const integrityProblems = {
  "integrity.problem.event-altered": [
    "Event no. {seq} does not match its checksum: one of the two was changed.",
    "第 {seq} 号事件与校验值对不上：两者之一被改过。",
  ],
  "integrity.problem.hash-missing": [
    "The checksum of event no. {seq} was erased. When Hermit next starts, it may write a new one for the event as it now stands.",
    "第 {seq} 号事件的校验值被清空了。Hermit 下次启动时，可能按现在的内容重新生成。",
  ],
  "integrity.problem.chain-broken": [
    "Event no. {seq} does not follow the one before it: an event was removed, added or given a new checksum.",
    "第 {seq} 号事件和前一个接不上：有事件被删除、插入，或重算过校验值。",
  ],
  "integrity.problem.events-missing": [
    "{n, plural, one {Event no. {first} is} other {# events, nos. {first} to {last}, are}} gone. Hermit never deletes events.",
    "{n, plural, =1 {第 {first} 号事件} other {第 {first} 至 {last} 号共 # 个事件}}不见了。Hermit 从不删除事件。",
  ],
  "integrity.problem.task-cut-short": [
    "Event no. {seq}, straight after this task’s last, is gone. It may have been this task’s.",
    "紧接此任务最后一个事件的第 {seq} 号事件不见了，它可能属于此任务。",
  ],
  "integrity.problem.task-without-events": [
    "Task {id} has a row, but all its events are gone.",
    "任务 {id} 的记录还在，但它的事件全都不见了。",
  ],
  "integrity.problem.task-missing": [
    "Task {id} has events, but its row is gone.",
    "任务 {id} 有事件，但任务记录不见了。",
  ],
  "integrity.problem.task-differs": [
    "The row of task {id} differs from the event that created it in {columns}.",
    "任务 {id} 记录中的 {columns} 与创建它的事件不符。",
  ],
  "integrity.problem.task-status-differs": [
    "The row of task {id} says “{status}”, but its events do not end that way: the row was edited, or the last events were removed.",
    "任务 {id} 的记录显示“{status}”，但其事件并非如此结束：记录被修改，或末尾的事件被删除。",
  ],
  "integrity.problem.hash-tables-differ": [
    "Hermit’s two lists of checksums disagree about event no. {seq}.",
    "Hermit 的两份校验值里，第 {seq} 号事件的不一致。",
  ],
  "integrity.problem.hash-without-event": [
    "Hermit’s second list of checksums has {n, plural, one {an event that is gone: no. {seq}} other {# events that are gone, from no. {seq} on}}.",
    "Hermit 另存的校验值里，有 {n, number} 个对应的事件不见了，从第 {seq} 号起。",
  ],
  "integrity.problem.receipt-missing": [
    "Receipt {id} was issued, but its row is gone.",
    "回执 {id} 已签发，但它的记录不见了。",
  ],
  "integrity.problem.receipt-differs": [
    "Receipt {id} differs from its events in {columns}.",
    "回执 {id} 的 {columns} 与其事件不符。",
  ],
  "integrity.problem.receipt-without-event": [
    "Receipt {id} has a row, but no event issued it.",
    "回执 {id} 有记录，但没有签发它的事件。",
  ],
  "integrity.problem.approval-missing": [
    "Approval {id} was requested, but its row is gone.",
    "审批 {id} 已发起，但它的记录不见了。",
  ],
  "integrity.problem.approval-differs": [
    "Approval {id} differs from its events in {columns}.",
    "审批 {id} 的 {columns} 与其事件不符。",
  ],
  "integrity.problem.approval-without-event": [
    "Approval {id} has a row, but no event requested it.",
    "审批 {id} 有记录，但没有发起它的事件。",
  ],
  "integrity.problem.ingress-missing": [
    "Message {id} arrived, but its row is gone.",
    "消息 {id} 已收到，但它的记录不见了。",
  ],
  "integrity.problem.ingress-differs": [
    "Message {id} differs from its events in {columns}.",
    "消息 {id} 的 {columns} 与其事件不符。",
  ],
  "integrity.problem.artifact-repointed": [
    "The record of stored file {id} points at another file than the one that Hermit wrote.",
    "存档文件 {id} 的记录，指向的不是 Hermit 当初写的那个文件。",
  ],
  "integrity.problem.artifact-row-missing": [
    "Stored file {id} is referred to, but its record is gone.",
    "存档文件 {id} 有地方引用，记录却不见了。",
  ],
  "integrity.problem.artifact-missing": ["Stored file {id} is missing.", "存档文件 {id} 不见了。"],
  "integrity.problem.artifact-altered": [
    "Stored file {id} does not match its checksum.",
    "存档文件 {id} 与校验值对不上。",
  ],
  "integrity.problem.bundle-invalid": [
    "The file that should seal receipt {id} is not a seal.",
    "回执 {id} 的封存文件，内容并不是封存记录。",
  ],
  "integrity.problem.bundle-off-chain": [
    "The seal of receipt {id} holds a checksum that none of the task’s events has: events were removed, or their checksums were recomputed.",
    "回执 {id} 封存的校验值，在任务的事件里找不到：有事件被删除，或校验值被重算过。",
  ],
  "integrity.problem.bundle-differs": [
    "The seal of receipt {id} differs from Hermit’s database in {columns}.",
    "回执 {id} 的封存记录里，{columns} 与 Hermit 的数据库不符。",
  ],
  "integrity.problem.signature-mismatch": [
    "The signature of receipt {id} was made for a different seal than it has now.",
    "回执 {id} 的签名，对应的不是它现在的封存记录。",
  ],
  "integrity.problem.signature-invalid": [
    "The signature of receipt {id} does not verify: it was forged, or made with another secret than the console’s.",
    "回执 {id} 的签名验证失败：签名系伪造，或使用的密钥与控制台的不同。",
  ],
  "integrity.problem.ledger-missing": [
    "Hermit’s database, kernel/state.db, is missing, although {sign} shows that Hermit has run here. It was deleted, or left out of a copy.",
    "Hermit 的数据库 kernel/state.db 不见了，可从 {sign} 看，Hermit 在这里运行过。可能是被删了，也可能是复制时漏了。",
  ],
  "integrity.problem.ledger-damaged": [
    "About {n, number} records could not be read from Hermit’s database: {cause}.",
    "Hermit 的数据库里约有 {n, number} 条记录读不出来：{cause}。",
  ],
} satisfies Messages;
