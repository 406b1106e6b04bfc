import type { Messages } from "./catalog";
import { integrityProblems } from "./integrity-problems";

export const integrity = {
  ...integrityProblems,

  "integrity.title": ["Integrity", "完整性"],
  "integrity.state.intact": ["Intact", "完好"],
  "integrity.state.partial": ["Partly checked", "部分已校验"],
  "integrity.state.broken": ["Broken", "有问题"],
  "integrity.state.deferred": ["Not checked yet", "尚未校验"],

  "integrity.intact": ["No sign of change to the evidence.", "没有发现证据被改动的迹象。"],
  "integrity.empty": ["There are no records to check.", "没有可校验的记录。"],
  "integrity.partial": [
    "No sign of change in what was checked, but some of the evidence was not.",
    "已校验的部分没有改动迹象，但还有证据未经校验。",
  ],
  "integrity.unchained": [
    "Rows and files agree, but this Hermit keeps no hash chain, so an edited event would not show.",
    "记录与文件相符，但此版本的 Hermit 没有哈希链，事件被修改也无法发现。",
  ],
  "integrity.broken": [
    "{n, plural, one {# problem} other {# problems}}: the evidence was changed, lost or damaged.",
    "发现 {n, number} 个问题：证据被改动、丢失或已损坏。",
  ],
  "integrity.deferred": ["This task is too large to check while the page loads.", "此任务太大，无法在页面加载时校验。"],
  "integrity.omitted": ["… and {n, number} more.", "……另有 {n, number} 个。"],
  "integrity.caveat": [
    "The chain uses no key: anyone who can write the ledger can recompute it. Only a signature, or a head hash kept elsewhere, shows that.",
    "哈希链不使用密钥：任何能写入账本的人都可以重新计算它。只有签名，或另行保存的链头哈希，才能发现这种情况。",
  ],
  "integrity.progress": ["Checking… {share, number, percent}", "正在校验…… {share, number, percent}"],
  "integrity.head": ["Head of the chain", "链头哈希"],
  "integrity.headBeforeBreak": ["Last sound hash", "最后一个完好的哈希"],
  "integrity.openRecord": ["Show where", "查看位置"],
  "integrity.details": ["What was checked", "校验了什么"],
  "integrity.checkAll": ["Check all of this task", "完整校验此任务"],

  "integrity.question": ["Can this evidence be trusted?", "这些证据可信吗？"],
  "integrity.invite": [
    "A full check reads {n, plural, one {# event} other {# events}} and every artifact file. It changes nothing, and the other pages keep working meanwhile.",
    "完整校验会读取 {n, number} 个事件和每个产物文件。它不会改动任何内容，其间其他页面照常可用。",
  ],
  "integrity.inviteTask": [
    "A full check reads every event and artifact file of this task, whatever its size. It changes nothing.",
    "完整校验会读取此任务的每个事件和产物文件，不论大小。它不会改动任何内容。",
  ],
  "integrity.subject.events": ["Events", "事件"],
  "integrity.finds.events": [
    "Edited, inserted or deleted, even from the end or wholesale; hashes blanked",
    "是否被修改、插入或删除（包括从末尾删除和整体删除），哈希是否被清空",
  ],
  "integrity.subject.rows": ["Receipts and approvals", "回执与审批"],
  "integrity.finds.rows": ["Rows that disagree with their events, or are gone", "记录是否与其事件不符，或已不见"],
  "integrity.subject.files": ["Artifacts", "产物"],
  "integrity.finds.files": ["Files that were changed, or are missing", "文件是否被改动或丢失"],
  "integrity.subject.bundles": ["Bundles and signatures", "封包与签名"],
  "integrity.finds.bundles": [
    "A chain recomputed after a receipt was sealed; a signature that does not verify",
    "回执封存之后哈希链是否被重算，签名能否通过验证",
  ],
  "integrity.start": ["Check the whole home", "校验整个主目录"],
  "integrity.again": ["Check again", "重新校验"],
  "integrity.wholeHome": ["The whole home", "整个主目录"],
  "integrity.waiting": ["Waiting for another check to finish…", "正在等待另一项校验完成……"],
  "integrity.background": [
    "The check goes on if you leave this page, and its result will be here.",
    "离开此页面不会中断校验，结果会显示在这里。",
  ],
  "integrity.finished": ["Checked at {time}, in {took}.", "校验于 {time}，用时 {took}。"],
  "integrity.outdated": [
    "The ledger has been written to since this check began. What is newer is not covered.",
    "此次校验开始后账本又有写入，新的内容不在校验范围内。",
  ],
  "integrity.failed": ["The check did not finish: {cause}", "校验未能完成：{cause}"],
  "integrity.replaced": ["The ledger was replaced during the check. Run it again.", "校验期间账本被替换，请重新校验。"],
  "integrity.problems": ["Problems", "问题"],
  "integrity.heads": ["Save each task’s head hash", "保存各任务的链头哈希"],
  "integrity.noRun": ["This home has not been checked yet.", "此主目录尚未校验。"],
  "integrity.terminal": ["The same check in a terminal:", "在终端中执行同样的校验："],

  "integrity.checked": ["Checked", "已校验"],
  "integrity.checked.events": [
    "{n, plural, one {# event} other {# events}}: each hash, and each link within a task",
    "{n, number} 个事件：各自的哈希，以及任务内的前后链接",
  ],
  "integrity.checked.hashRows": [
    "{n, plural, one {# hash} other {# hashes}} against the ledger’s second table of hashes",
    "{n, number} 个哈希：与账本的第二张哈希表比对",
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
    "{n, plural, one {# receipt bundle} other {# receipt bundles}} against the chain, the receipt and its artifacts",
    "{n, number} 个回执封包：与哈希链、回执及其产物比对",
  ],
  "integrity.checked.signatures": [
    "{n, plural, one {# receipt signature} other {# receipt signatures}}",
    "{n, number} 个回执签名",
  ],
  "integrity.checked.artifacts": [
    "{n, plural, one {# artifact} other {# artifacts}}: each file against its recorded hash",
    "{n, number} 个产物：文件内容与记录的哈希比对",
  ],

  "integrity.unchecked": ["Not checked", "未能校验"],
  "integrity.unchecked.unchained": [
    "{n, plural, one {# event has} other {# events have}} no hash: Hermit chains events from schema 4 on",
    "{n, number} 个事件没有哈希：Hermit 从 schema 4 起才有哈希链",
  ],
  "integrity.unchecked.foreignHashes": [
    "{n, plural, one {# event is} other {# events are}} hashed in a way that this console does not know",
    "{n, number} 个事件使用了本控制台不认识的哈希算法",
  ],
  "integrity.unchecked.unbundled": [
    "{n, plural, one {# receipt has} other {# receipts have}} no readable bundle",
    "{n, number} 张回执没有可读的封包",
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
    "{n, plural, one {# artifact} other {# artifacts}} that this user has no permission to read",
    "{n, number} 个产物：当前用户无权读取",
  ],
  "integrity.unchecked.deferredFiles": [
    "{n, plural, one {# artifact} other {# artifacts}}, too much to hash while the page loads",
    "{n, number} 个产物：数据量太大，无法在页面加载时计算哈希",
  ],
  "integrity.unchecked.unnamed": [
    "Artifacts and approvals that none of the task’s calls or receipts name: finding them takes a scan of this large ledger",
    "任务的调用和回执都未提及的产物与审批：账本很大，找出它们需要全表扫描",
  ],
} satisfies Messages;
