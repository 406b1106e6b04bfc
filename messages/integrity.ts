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
  "integrity.openRecord": ["Open the record", "查看记录"],
  "integrity.details": ["What was checked", "校验了什么"],
  "integrity.checkAll": ["Check all of this task", "完整校验此任务"],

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
