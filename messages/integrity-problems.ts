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
    "紧跟在这个任务后面的第 {seq} 号事件不见了，它可能也属于这个任务。",
  ],
  "integrity.problem.task-without-events": [
    "Task {id} is still listed, but all its events are gone.",
    "任务 {id} 的记录还在，但它的事件全都不见了。",
  ],
  "integrity.problem.task-missing": [
    "Task {id} is gone, though its events are still there.",
    "任务 {id} 有事件，但任务记录不见了。",
  ],
  "integrity.problem.task-differs": [
    "Task {id} disagrees with the event that created it about {columns}.",
    "任务 {id} 记录中的 {columns} 与创建它的事件不符。",
  ],
  "integrity.problem.task-status-differs": [
    "Task {id} is marked “{status}”, but its events do not end that way: the task was edited, or its last events were removed.",
    "任务 {id} 标着“{status}”，可它的事件并不是这样结束的：要么任务被改过，要么最后几个事件被删了。",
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
    "Receipt {id} was written, and is now gone.",
    "回执 {id} 写下过，现在却不见了。",
  ],
  "integrity.problem.receipt-differs": [
    "Receipt {id} disagrees with its events about {columns}.",
    "回执 {id} 的 {columns} 和事件对不上。",
  ],
  "integrity.problem.receipt-without-event": [
    "Receipt {id} is listed, but no event says that Hermit wrote it.",
    "有回执 {id}，却没有写下它的事件。",
  ],
  "integrity.problem.approval-missing": [
    "Approval {id} was asked for, and is now gone.",
    "审批 {id} 已发起，但它的记录不见了。",
  ],
  "integrity.problem.approval-differs": [
    "Approval {id} disagrees with its events about {columns}.",
    "审批 {id} 的 {columns} 和事件对不上。",
  ],
  "integrity.problem.approval-without-event": [
    "Approval {id} is listed, but no event says that Hermit asked for it.",
    "审批 {id} 有记录，但没有发起它的事件。",
  ],
  "integrity.problem.ingress-missing": [
    "Message {id} arrived, and is now gone.",
    "消息 {id} 已收到，但它的记录不见了。",
  ],
  "integrity.problem.ingress-differs": [
    "Message {id} disagrees with its events about {columns}.",
    "消息 {id} 的 {columns} 和事件对不上。",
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
    "The signature of receipt {id} is not valid: it was forged, or made with a different secret from the console’s.",
    "回执 {id} 的签名无效：要么是伪造的，要么用的密钥和控制台的不一样。",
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
