import type { Messages } from "./catalog";
import { integrityProblems } from "./integrity-problems";

export const integrity = {
  ...integrityProblems,

  "integrity.title": ["Integrity", "完整性"],
  "integrity.state.intact": ["Intact", "完好"],
  "integrity.state.partial": ["Partly checked", "部分已校验"],
  "integrity.state.broken": ["Changed or damaged", "被改动或损坏"],
  "integrity.state.deferred": ["Not checked yet", "尚未校验"],

  "integrity.intact": ["Nothing shows that Hermit’s records were changed.", "没有发现 Hermit 的记录被改动过。"],
  "integrity.empty": ["There are no records to check.", "没有可校验的记录。"],
  "integrity.partial": [
    "Nothing that was checked has been changed, but some of the records could not be checked.",
    "校验过的部分没有被改动，但还有一些记录没能校验。",
  ],
  "integrity.unchained": [
    "The records and files agree. This version of Hermit keeps no checksums of its events, so an edited event would not show.",
    "记录和文件都对得上。不过这个版本的 Hermit 不给事件存校验值，事件被改了也发现不了。",
  ],
  "integrity.broken": [
    "{n, plural, one {# problem} other {# problems}}: Hermit’s records were changed, lost or damaged.",
    "发现 {n, number} 个问题：Hermit 的记录被改动、丢失或损坏了。",
  ],
  "integrity.deferred": [
    "This task is too large to check while the page loads.",
    "这个任务太大，打开页面时来不及校验。",
  ],
  "integrity.omitted": ["… and {n, number} more.", "……另有 {n, number} 个。"],
  "integrity.caveat": [
    "Anyone who can write to Hermit’s database can also recompute its checksums. Only a signature, or a checksum that you saved elsewhere, would show that.",
    "能写 Hermit 数据库的人，也能重算里面的校验值。只有签名，或者你另外保存的校验值，才能发现这种改动。",
  ],
  "integrity.progress": ["Checking… {share, number, percent}", "正在校验…… {share, number, percent}"],
  "integrity.head": ["Latest checksum, which covers all before it", "最新的校验值（涵盖之前的全部事件）"],
  "integrity.headBeforeBreak": ["Last checksum that is still right", "最后一个正确的校验值"],
  "integrity.openRecord": ["Show where", "查看位置"],
  "integrity.details": ["What was checked", "校验了什么"],
  "integrity.checkAll": ["Check all of this task", "完整校验这个任务"],

  "integrity.question": ["Have Hermit’s records been changed since it wrote them?", "Hermit 的记录写下之后被改过吗？"],
  "integrity.invite": [
    "The check reads {n, plural, one {# event} other {# events}} and every file that Hermit stored. It changes nothing, and you can use the other pages meanwhile.",
    "校验会读取 {n, number} 个事件和所有存档文件。它不会改动任何东西，其间可以照常使用其他页面。",
  ],
  "integrity.inviteTask": [
    "The check reads every event and stored file of this task, whatever its size. It changes nothing.",
    "校验会读取这个任务的所有事件和存档文件，不论多大。它不会改动任何东西。",
  ],
  "integrity.subject.events": ["Events", "事件"],
  "integrity.finds.events": ["Were any edited, inserted or deleted?", "有没有被修改、插入或删除"],
  "integrity.subject.rows": ["Receipts and approvals", "回执与审批"],
  "integrity.finds.rows": ["Are any missing, or at odds with their events?", "是否与事件对不上，或者不见了"],
  "integrity.subject.files": ["Stored files", "存档文件"],
  "integrity.finds.files": ["Are any changed or missing?", "有没有被改动或丢失"],
  "integrity.subject.bundles": ["Seals and signatures", "封存记录与签名"],
  "integrity.finds.bundles": [
    "Do they still match? A seal is a checksum saved with each receipt, sometimes with a signature.",
    "现在是否还对得上。封存记录是 Hermit 随每张回执保存的校验值，可以带签名",
  ],
  "integrity.start": ["Check all records", "校验全部记录"],
  "integrity.again": ["Check again", "重新校验"],
  "integrity.wholeHome": ["Check all records instead", "改为校验全部记录"],
  "integrity.waiting": ["Waiting for another check to finish…", "正在等待另一项校验完成……"],
  "integrity.background": [
    "The check goes on if you leave this page, and its result will be here.",
    "离开此页面不会中断校验，结果会显示在这里。",
  ],
  "integrity.finished": ["Checked at {time}, in {took}.", "校验于 {time}，用时 {took}。"],
  "integrity.outdated": [
    "Hermit has written more since this check began. The newer records were not checked.",
    "校验开始后 Hermit 又写入了新记录，它们不在这次校验之内。",
  ],
  "integrity.failed": ["The check did not finish: {cause}", "校验未能完成：{cause}"],
  "integrity.replaced": [
    "Hermit’s database was replaced during the check. Run it again.",
    "校验途中 Hermit 的数据库被替换了，请重新校验。",
  ],
  "integrity.problems": ["Problems", "问题"],
  "integrity.heads": ["Save each task’s latest checksum", "保存各任务最新的校验值"],
  "integrity.noRun": ["These records have not been checked yet.", "这些记录还没有校验过。"],
  "integrity.terminal": ["The same check in a terminal:", "也可以在终端里校验："],

  "integrity.checked": ["Checked", "已校验"],
  "integrity.checked.events": [
    "{n, plural, one {# event} other {# events}}: each one’s checksum, and that it follows the one before",
    "{n, number} 个事件：校验值是否正确，前后是否接得上",
  ],
  "integrity.checked.hashRows": [
    "{n, plural, one {# checksum} other {# checksums}}, against Hermit’s second list of them",
    "{n, number} 个校验值：与 Hermit 另存的一份比对",
  ],
  "integrity.checked.receipts": [
    "{n, plural, one {# receipt against its} other {# receipts against their}} events",
    "{n, number} 张回执：与其事件比对",
  ],
  "integrity.checked.approvals": [
    "{n, plural, one {# approval against its} other {# approvals against their}} events",
    "{n, number} 项审批：与其事件比对",
  ],
  "integrity.checked.bundles": [
    "{n, plural, one {# receipt’s seal} other {# receipts’ seals}}, against the events, the receipt and its stored files",
    "{n, number} 张回执的封存记录：与事件、回执和存档文件比对",
  ],
  "integrity.checked.signatures": [
    "{n, plural, one {# receipt signature} other {# receipt signatures}}",
    "{n, number} 个回执签名",
  ],
  "integrity.checked.artifacts": [
    "{n, plural, one {# stored file} other {# stored files}}, each against its checksum",
    "{n, number} 个存档文件：与各自的校验值比对",
  ],

  "integrity.unchecked": ["Not checked", "未能校验"],
  "integrity.unchecked.unchained": [
    "{n, plural, one {# event has} other {# events have}} no checksum: Hermit keeps them from version 4 of its database on",
    "{n, number} 个事件没有校验值：Hermit 的数据库从第 4 版起才有",
  ],
  "integrity.unchecked.foreignHashes": [
    "{n, plural, one {# event has a checksum} other {# events have checksums}} of a kind that this console does not know",
    "{n, number} 个事件的校验算法，控制台不认识",
  ],
  "integrity.unchecked.unbundled": [
    "{n, plural, one {# receipt has} other {# receipts have}} no readable seal",
    "{n, number} 张回执没有可读的封存记录",
  ],
  "integrity.unchecked.unsigned": [
    "{n, plural, one {# receipt is} other {# receipts are}} not signed: Hermit signs only when it has a signing secret",
    "{n, number} 张回执没有签名：Hermit 只在配置了签名密钥时才签名",
  ],
  "integrity.unchecked.noSecret": [
    "{n, plural, one {# signature needs} other {# signatures need}} HERMIT_PROOF_SIGNING_SECRET in the console’s environment",
    "{n, number} 个签名：需要在控制台的环境中设置 HERMIT_PROOF_SIGNING_SECRET",
  ],
  "integrity.unchecked.otherKey": [
    "{n, plural, one {# signature names} other {# signatures name}} a key other than HERMIT_PROOF_SIGNING_KEY_ID",
    "{n, number} 个签名使用的不是 HERMIT_PROOF_SIGNING_KEY_ID 指定的密钥",
  ],
  "integrity.unchecked.foreignSignatures": [
    "{n, plural, one {# signature is} other {# signatures are}} of a kind that this console does not know",
    "{n, number} 个签名属于本控制台不认识的类型",
  ],
  "integrity.unchecked.unreadableFiles": [
    "{n, plural, one {# stored file} other {# stored files}} that this user has no permission to read",
    "{n, number} 个存档文件：当前用户无权读取",
  ],
  "integrity.unchecked.deferredFiles": [
    "{n, plural, one {# stored file} other {# stored files}}, too much to check while the page loads",
    "{n, number} 个存档文件：数据太多，打开页面时来不及校验",
  ],
  "integrity.unchecked.unnamed": [
    "Stored files and approvals that none of the task’s tool calls or receipts name: finding them in this large database takes too long",
    "任务的工具调用和回执都没提到的存档文件与审批：数据库很大，找起来太慢",
  ],
  "integrity.ofTask": ["the task that is checked", "被校验的任务"],
} satisfies Messages;
