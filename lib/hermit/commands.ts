// Recognises chat commands, such as `approve` or `help`, which Hermit handles itself. They never reach the model, and
// leave no row in the ledger.

/** Patterns, separated by whitespace, for the commands that are followed by one id. */
const CHAT_COMMANDS_TAKING_AN_ID = `approve approve_once approve[_-]mutable[_-]workspace 批准(?:一次|可变工作区)? rollback 回滚 撤销(?:能力授权|授权|capability)?
  (?:task|show)\\s+(?:case|task|events|receipts|proof|rollback) export\\s+proof (?:focus|switch|continue)\\s+task
  revoke\\s+capability schedule\\s+(?:history|enable|disable|remove) 切换?到(?:任务)? 继续任务 (?:任务|task)详情
  (?:查看|看看|显示|导出)(?:任务|task)?(?:事件|收据|证明|proof)? (?:启用|禁用|删除|移除)(?:定时任务|调度) 查看(?:定时|调度)历史`;

const CHAT_COMMANDS_WITHOUT_ARGUMENTS = `approve deny help history show\\scase schedule\\s(?:list|history) plan\\s(?:off|current\\stask)
  (?:run|execute)\\sthe\\splan rollback\\s(?:this|latest) 通过 批准 同意 (?:开始|确认|继续|按计划)执行 执行吧
  (?:看看|显示)?帮助 (?:有哪些|有什么|可用)命令 (?:新开|开启新|新建|重置|清空当前)会话 (?:查看|看看|会话|当前会话|调度|查看定时|查看调度)历史
  (?:看看|查看)?任务列表 列出任务 最近(?:任务|收据) (?:看看|看下|查看|导出)(?:这个|当前)任务(?:的?(?:事件|收据|证明|proof))?
  当前任务(?:详情|事件|收据|证明) 看[下看](?:case|事件|proof) (?:进入|退出|关闭|结束)规划模式 开始规划 先(?:规划一下|计划一下|给个计划)
  (?:回滚|撤销)(?:这次|最近一次)(?:操作|写入) 查看(?:授权|能力授权|capability|定时任务|调度) (?:能力授权|capability|定时任务|调度)列表
  重建(?:这个任务的?|当前任务|所有)(?:projection|投影)`;

const wordListToRegexAlternation = (list: string): string => `(?:${list.split(/\s+/).join("|")})`;

const COMMAND_PATTERN = new RegExp(
  String.raw`^(?:/|(?:deny|拒绝)\s+\w+(?:\s|$)|${wordListToRegexAlternation(CHAT_COMMANDS_TAKING_AN_ID)}\s+\w+$|${wordListToRegexAlternation(CHAT_COMMANDS_WITHOUT_ARGUMENTS)}$)`,
  "i",
);

export const isHermitChatCommand = (text: string): boolean => COMMAND_PATTERN.test(text.trim());

const APPROVE_BY_ID_COMMAND_PATTERN =
  /^(?:(?:\/task\s+)?approve|approve_once|approve[_-]mutable[_-]workspace|批准(?:一次|可变工作区)?)\s+(\w+)$/i;
const DENY_COMMAND = /^(?:(?:\/task\s+)?deny|拒绝)\s+(\w+)(?:\s|$)/i;
const APPROVE_WITHOUT_ID_COMMAND_PATTERN = /^(?:approve|通过|批准|同意|(?:开始|确认|继续)执行|执行吧)$/;

/**
 * Parses a chat command that approves or denies a tool call. An approval with no id applies to the request pending in
 * the sender's conversation.
 */
export function parseApprovalCommand(text: string): { action: "granted" | "denied"; approvalId: string | null } | null {
  const typed = text.trim();
  const denied = DENY_COMMAND.exec(typed)?.[1];
  if (denied) return { action: "denied", approvalId: denied };
  const approvalId = APPROVE_BY_ID_COMMAND_PATTERN.exec(typed)?.[1] ?? null;
  return approvalId || APPROVE_WITHOUT_ID_COMMAND_PATTERN.test(typed) ? { action: "granted", approvalId } : null;
}
