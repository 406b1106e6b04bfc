import type { Messages } from "./catalog";

const newToken = [
  "Give the agent and Collie the same new token, such as 64 random hex digits.",
  "生成一个新令牌（比如 64 位随机十六进制数），智能体和 Collie 都改用它。",
] as const;

/** For each reason why Collie cannot use an agent: a short name, what exactly was seen, and the remedy. */
export const collieReasons = {
  "collie.reason.socket-unset": ["No address is set", "没有配置地址"],
  "collie.detail.socket-unset": [
    "COLLIE_DURABLE_SOCKET is not set, and neither is a URL.",
    "COLLIE_DURABLE_SOCKET 和 URL 都没有配置。",
  ],
  "collie.remedy.socket-unset": [
    "Set the full path of the agent’s socket, or a URL and a token.",
    "填写智能体套接字的完整路径，或者填写 URL 和令牌。",
  ],
  "collie.reason.socket-relative": ["The socket’s path is relative", "套接字用了相对路径"],
  "collie.detail.socket-relative": [
    "“{path}” is not an absolute path. Collie does not expand ~ or variables.",
    "“{path}”不是绝对路径，Collie 不会展开 ~ 和环境变量。",
  ],
  "collie.remedy.socket-relative": ["Write the socket’s full path, starting with /.", "改成以 / 开头的完整路径。"],
  "collie.reason.socket-too-long": ["The socket’s path is too long", "套接字路径太长"],
  "collie.detail.socket-too-long": [
    "The socket’s path is longer than {limit} bytes: it has {bytes}.",
    "套接字路径长 {bytes} 字节，最多只能有 {limit} 字节。",
  ],
  "collie.remedy.socket-too-long": [
    "Move the socket to a shorter path, such as a folder in $XDG_RUNTIME_DIR.",
    "把套接字换到短一些的路径，比如 $XDG_RUNTIME_DIR 下的目录。",
  ],
  "collie.reason.socket-unsupported": ["A socket on Windows", "在 Windows 上配置了套接字"],
  "collie.detail.socket-unsupported": ["Sockets are not available on Windows.", "Windows 上用不了套接字。"],
  "collie.remedy.socket-unsupported": ["Replace the socket with a URL and a token.", "改用 URL 和令牌。"],
  "collie.reason.transport-conflict": ["Both a socket and a URL or token", "两种连接方式混用"],
  "collie.detail.transport-conflict": [
    "COLLIE_DURABLE_SOCKET and COLLIE_DURABLE_{other} are both set.",
    "COLLIE_DURABLE_SOCKET 和 COLLIE_DURABLE_{other} 不能同时配置。",
  ],
  "collie.remedy.transport-conflict": [
    "Keep only the socket, or only the URL and token.",
    "要么只留套接字，要么只留 URL 和令牌。",
  ],
  "collie.reason.transport-incomplete": ["The URL or the token is missing", "URL 和令牌缺了一个"],
  "collie.detail.transport-incomplete": [
    "COLLIE_DURABLE_{set} is set without COLLIE_DURABLE_{unset}.",
    "配置了 COLLIE_DURABLE_{set}，却没有配置 COLLIE_DURABLE_{unset}。",
  ],
  "collie.remedy.transport-incomplete": ["Set both the URL and the token.", "把 URL 和令牌都填上。"],

  "collie.reason.url-too-long": ["The URL is too long", "URL 太长"],
  "collie.detail.url-too-long": ["The URL is longer than {limit} bytes.", "URL 超过了 {limit} 字节。"],
  "collie.remedy.url-too-long": ["Set only the agent’s base address.", "只填智能体的基础地址。"],
  "collie.reason.url-invalid": ["The URL is not valid", "URL 无效"],
  "collie.detail.url-invalid": [
    "The value is not a URL. It is hidden here, in case it is a token.",
    "填写的内容不是 URL。它有可能是令牌，所以这里不显示。",
  ],
  "collie.remedy.url-invalid": [
    "Set the agent’s address, starting with https://.",
    "填写智能体的地址，以 https:// 开头。",
  ],
  "collie.reason.url-scheme": ["The URL is not https", "URL 不是 https"],
  "collie.detail.url-scheme": ["The URL must start with https://.", "URL 必须以 https:// 开头。"],
  "collie.remedy.url-scheme": ["Set the agent’s https address.", "填写智能体的 https 地址。"],
  "collie.reason.url-cleartext": ["Unencrypted http to another machine", "用明文 http 连接其他机器"],
  "collie.detail.url-cleartext": [
    "The URL is plain http to {host}. Collie allows that only for 127.0.0.1 and localhost.",
    "这个 URL 用明文 http 连接 {host}，而 Collie 只允许 127.0.0.1 和 localhost 使用 http。",
  ],
  "collie.remedy.url-cleartext": [
    "Serve the agent over https, and set that address.",
    "为智能体启用 https，再改填新地址。",
  ],
  "collie.reason.url-no-port": ["The URL has no port", "URL 缺少端口"],
  "collie.detail.url-no-port": [
    "The URL is http to {host} without a port. Collie requires one other than 80.",
    "用 http 连接 {host} 时必须写明端口，而且不能是 80。",
  ],
  "collie.remedy.url-no-port": ["Add the port that the agent listens on.", "加上智能体监听的端口。"],
  "collie.reason.url-userinfo": ["The URL contains a login", "URL 带了登录信息"],
  "collie.detail.url-userinfo": [
    "Collie allows no user name or password in the URL.",
    "Collie 不允许 URL 里带用户名或密码。",
  ],
  "collie.remedy.url-userinfo": ["Remove the user:password@ part of the URL.", "删掉 URL 里的“用户名:密码@”。"],
  "collie.reason.url-query": ["The URL contains ? or #", "URL 带了 ? 或 #"],
  "collie.detail.url-query": [
    "Collie refuses a URL with a query or a fragment.",
    "Collie 不允许 URL 带查询参数或锚点。",
  ],
  "collie.remedy.url-query": ["Remove the ? or # and what follows it.", "删掉 ? 或 # 以及后面的内容。"],
  "collie.reason.url-prefix": ["The URL contains /session", "URL 带了 /session"],
  "collie.detail.url-prefix": [
    "The URL must be the base only: Collie adds /session/v1 itself.",
    "URL 只能是基础地址，/session/v1 由 Collie 自动补上。",
  ],
  "collie.remedy.url-prefix": ["Remove /session and what follows it.", "删掉 /session 以及后面的内容。"],

  "collie.reason.token-chars": ["The token has invalid characters", "令牌含有无效字符"],
  "collie.detail.token-chars": [
    "The token has a space, or a character that is not printable ASCII.",
    "令牌里有空格，或者有可打印 ASCII 之外的字符。",
  ],
  "collie.remedy.token-chars": newToken,
  "collie.reason.token-short": ["The token is too short", "令牌太短"],
  "collie.detail.token-short": [
    "The token has {bytes} bytes, and needs at least {limit} bytes.",
    "令牌只有 {bytes} 字节，至少要 {limit} 字节。",
  ],
  "collie.remedy.token-short": newToken,
  "collie.reason.token-long": ["The token is too long", "令牌太长"],
  "collie.detail.token-long": ["The token is longer than {limit} bytes.", "令牌超过了 {limit} 字节。"],
  "collie.remedy.token-long": newToken,

  "collie.reason.socket-missing": ["The socket does not exist", "套接字不存在"],
  "collie.detail.socket-missing": ["There is no socket at {socket}.", "找不到套接字 {socket}。"],
  "collie.remedy.socket-missing": [
    "Start the agent. If it is already running, check that it listens on this path.",
    "启动智能体。如果它已经在运行，核对它监听的是不是这个路径。",
  ],
  "collie.reason.socket-unreadable": ["The socket’s path cannot be checked", "无法检查套接字路径"],
  "collie.detail.socket-unreadable": [
    "The console cannot check {path} ({cause}).",
    "控制台访问不了 {path}（{cause}）。",
  ],
  "collie.remedy.socket-unreadable": [
    "Give the user who runs Collie access to every folder on the path.",
    "让运行 Collie 的用户有权进入路径上的每一级目录。",
  ],
  "collie.reason.socket-not-private": ["The socket’s path is not private", "套接字路径不够私密"],
  "collie.detail.socket-not-private": [
    "The socket fails Collie’s privacy check: {why}.",
    "套接字没有通过 Collie 的私密性检查：{why}。",
  ],
  "collie.notPrivate.symlink": ["{path} is a symlink", "{path} 是符号链接"],
  "collie.notPrivate.not-a-directory": ["{path} is not a folder", "{path} 不是目录"],
  "collie.notPrivate.not-a-socket": ["{path} is not a socket", "{path} 不是套接字"],
  "collie.notPrivate.ancestor-open-mode": [
    "other users can write in {path} (mode {mode})",
    "其他用户可以写入 {path}（权限 {mode}）",
  ],
  "collie.notPrivate.parent-wrong-owner": [
    "its folder {path} belongs to user {owner}, but Collie runs as user {uid}",
    "所在目录 {path} 属于用户 {owner}，而运行 Collie 的是用户 {uid}",
  ],
  "collie.notPrivate.parent-open-mode": [
    "its folder {path} has mode {mode} instead of 0700",
    "所在目录 {path} 的权限是 {mode}，应为 0700",
  ],
  "collie.notPrivate.wrong-owner": [
    "{path} belongs to user {owner}, but Collie runs as user {uid}",
    "{path} 属于用户 {owner}，而运行 Collie 的是用户 {uid}",
  ],
  "collie.notPrivate.open-mode": ["{path} has mode {mode} instead of 0600", "{path} 的权限是 {mode}，应为 0600"],
  "collie.remedy.socket-not-private": [
    "Keep a 0600 socket in a 0700 folder, both owned by the user who runs Collie, with no symlink on the path.",
    "套接字权限设为 0600，所在目录设为 0700，两者都归运行 Collie 的用户所有，路径中不能有符号链接。",
  ],

  "collie.reason.connection-refused": ["Nothing is listening", "没有程序在监听"],
  "collie.detail.connection-refused": [
    "Nothing is listening at its address: connection refused.",
    "连接被拒绝，这个地址上没有程序在监听。",
  ],
  "collie.remedy.connection-refused": ["Start the agent again.", "重新启动智能体。"],
  "collie.reason.connection-failed": ["The connection broke", "连接中断"],
  "collie.detail.connection-failed": [
    "The connection broke before a whole reply came: {cause}.",
    "还没收到完整响应，连接就断了：{cause}。",
  ],
  "collie.remedy.connection-failed": [
    "Look for a crash in the agent’s log, and check the network.",
    "到智能体的日志里看它是否崩溃过，并检查网络。",
  ],
  "collie.reason.timeout": ["No reply in time", "响应超时"],
  "collie.detail.timeout": ["It gave no answer within {deadline}.", "等了 {deadline}仍没有响应。"],
  "collie.remedy.timeout": [
    "Check whether the agent is stuck or still waking up.",
    "看看智能体是卡住了，还是仍在冷启动。",
  ],
  "collie.reason.tls-refused": ["No secure connection", "无法建立加密连接"],
  "collie.detail.tls-refused": ["The TLS handshake failed: {cause}.", "TLS 握手失败：{cause}。"],
  "collie.remedy.tls-refused": [
    "Serve https with a trusted, unexpired certificate for this host name.",
    "换用受信任、未过期、且与域名一致的 https 证书。",
  ],
  "collie.reason.dns-failed": ["The host name was not found", "找不到域名"],
  "collie.detail.dns-failed": ["Its host name does not resolve ({cause}).", "它的域名解析失败（{cause}）。"],
  "collie.remedy.dns-failed": ["Check the host name, and this machine’s network.", "检查域名拼写和本机网络。"],
  "collie.reason.token-refused": ["The token was refused", "令牌被拒绝"],
  "collie.detail.token-refused": ["The token was refused with HTTP {status}.", "对方拒绝了令牌（HTTP {status}）。"],
  "collie.remedy.token-refused": [
    "Set the same token in the agent and then in Collie. A 403 may also come from a proxy in front of the agent.",
    "让两边使用同一个令牌：先改智能体，再改 Collie。403 也可能是智能体前面的网关返回的。",
  ],
  "collie.reason.too-large": ["The reply is too large", "响应太大"],
  "collie.detail.too-large": [
    "Its reply is over Collie’s limit of {limit} KiB.",
    "响应超过了 Collie 的 {limit} KiB 上限。",
  ],
  "collie.remedy.too-large": [
    "Check that this is the agent’s address, and make the agent send less.",
    "确认地址没有填错，再让智能体少返回一些内容。",
  ],
  "collie.reason.incompatible": ["Wrong version, or not an agent", "版本不兼容，或对方不是智能体"],
  "collie.detail.incompatible": [
    "It speaks version {range} of Collie’s protocol, but Collie speaks version {own}.",
    "它使用的协议版本是 {range}，而 Collie 只支持版本 {own}。",
  ],
  "collie.detail.foreign": [
    "The program at that address is not a Collie agent.",
    "这个地址上的程序不是 Collie 智能体。",
  ],
  "collie.detail.wantsToken": [
    "It asks for a token, but Collie never sends one over a socket.",
    "它要求提供令牌，但 Collie 走套接字时从不发送令牌。",
  ],
  "collie.remedy.incompatible": [
    "Check the address, and update whichever is older: Collie or the agent. Use a URL if the agent wants a token.",
    "核对地址，并升级 Collie 和智能体中较旧的一方。如果智能体要求令牌，就改用 URL。",
  ],
  "collie.reason.unreadable": ["The reply cannot be understood", "响应格式不对"],
  "collie.detail.unreadable": ['In its reply, "{field}" is missing or invalid.', "响应里的“{field}”字段缺失或无效。"],
  "collie.detail.notJson": [
    "Its reply is {html, select, true {HTML, not JSON} other {not a JSON object}}.",
    "它返回的{html, select, true {是 HTML 网页，不是 JSON} other {不是 JSON 对象}}。",
  ],
  "collie.detail.notHttp": ["Its reply is not HTTP ({cause}).", "它返回的不是 HTTP 响应（{cause}）。"],
  "collie.remedy.unreadable": [
    "Read the agent’s log, and check that no proxy or login page replies in its place.",
    "查看智能体的日志，并确认请求没有被网关或登录页拦下。",
  ],
  "collie.reason.unexpected-status": ["Unexpected HTTP status", "HTTP 状态码异常"],
  "collie.detail.unexpected-status": [
    "It answered {status}{redirect, select, true {, a redirect, which Collie does not follow} other {}}.",
    "它返回了 {status}{redirect, select, true {，而 Collie 不会跟随重定向} other {}}。",
  ],
  "collie.remedy.unexpected-status": ["Check the address, and read the agent’s log.", "核对地址，并查看智能体的日志。"],
  "collie.reason.starting": ["Not ready yet", "尚未就绪"],
  "collie.detail.starting": ["It replies, but says that it is not ready.", "它有响应，但表示还没准备好。"],
  "collie.detail.unavailable": ["It answered 503 (unavailable).", "它返回了 503（暂不可用）。"],
  "collie.remedy.starting": [
    "Check again in a moment. If this lasts, read the agent’s log.",
    "稍后再检查一次。如果一直这样，查看智能体的日志。",
  ],
} satisfies Messages;
