import type { Messages } from "./catalog";

export const integrityProblems = {
  "integrity.problem.event-altered": [
    "Event {id} (no. {seq}) does not match its hash: the event or the hash was changed.",
    "事件 {id}（第 {seq} 号）与其哈希不符：事件或哈希被改动过。",
  ],
  "integrity.problem.hash-missing": [
    "Event {id} (no. {seq}) has had its hash blanked. Hermit may reseal it, as it now stands, when it next starts.",
    "事件 {id}（第 {seq} 号）的哈希被清空。Hermit 下次启动时可能按现有内容重新封存它。",
  ],
  "integrity.problem.chain-broken": [
    "Event {id} (no. {seq}) does not link to the event before it: an event was removed, added or resealed.",
    "事件 {id}（第 {seq} 号）与前一个事件接不上：有事件被删除、插入或重新封存。",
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
    "The ledger’s two tables of hashes disagree about event {id} (no. {seq}).",
    "账本的两张哈希表对事件 {id}（第 {seq} 号）的记载不一致。",
  ],
  "integrity.problem.hash-without-event": [
    "The second table of hashes lists {n, plural, one {an event that is gone: no. {seq}} other {# events that are gone, from no. {seq} on}}.",
    "第二张哈希表中有 {n, number} 个事件已不存在，从第 {seq} 号起。",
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
    "The row of artifact {id} points at another file than the one that Hermit wrote for it.",
    "产物 {id} 的记录指向的不是 Hermit 为它写入的文件。",
  ],
  "integrity.problem.artifact-row-missing": [
    "Artifact {id} is referred to, but its row is gone.",
    "产物 {id} 被引用，但它的记录不见了。",
  ],
  "integrity.problem.artifact-missing": ["The file of artifact {id} is missing.", "产物 {id} 的文件不见了。"],
  "integrity.problem.artifact-altered": [
    "The file of artifact {id} does not match its recorded hash.",
    "产物 {id} 的文件与记录的哈希不符。",
  ],
  "integrity.problem.bundle-invalid": [
    "The artifact that should seal receipt {id} is not a receipt bundle.",
    "本应封存回执 {id} 的产物并不是回执封包。",
  ],
  "integrity.problem.bundle-off-chain": [
    "The bundle of receipt {id} names a hash that is not in the task’s chain: events were removed, or the chain was recomputed.",
    "回执 {id} 的封包所记的哈希不在任务的哈希链中：有事件被删除，或哈希链被重新计算过。",
  ],
  "integrity.problem.bundle-differs": [
    "The bundle of receipt {id} differs from the ledger in {columns}.",
    "回执 {id} 的封包中 {columns} 与账本不符。",
  ],
  "integrity.problem.signature-mismatch": [
    "The signature of receipt {id} was not made over its bundle as it now stands.",
    "回执 {id} 的签名与其封包现在的内容不对应。",
  ],
  "integrity.problem.signature-invalid": [
    "The signature of receipt {id} does not verify: it was forged, or made with another secret than the console’s.",
    "回执 {id} 的签名验证失败：签名系伪造，或使用的密钥与控制台的不同。",
  ],
  "integrity.problem.ledger-missing": [
    "The ledger, kernel/state.db, is missing, although {sign} shows that Hermit has run here. It was deleted, or left out of a copy.",
    "账本 kernel/state.db 不见了，但 {sign} 表明 Hermit 曾在这里运行过。它可能已被删除，或在复制时被遗漏。",
  ],
  "integrity.problem.ledger-damaged": [
    "About {n, number} records could not be read from the ledger: {cause}.",
    "账本中约有 {n, number} 条记录无法读取：{cause}。",
  ],
} satisfies Messages;
