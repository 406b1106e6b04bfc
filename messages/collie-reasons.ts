import type { Messages } from "./catalog";

/** For each reason: its name, its particulars and its remedy. */
export const collieReasons = {
  "collie.reason.socket-unset": ["No transport is set", "未设置传输方式"],
  "collie.detail.socket-unset": [
    "COLLIE_DURABLE_SOCKET is not set, and neither is a URL.",
    "未设置 COLLIE_DURABLE_SOCKET，也没有设置 URL。",
  ],
  "collie.remedy.socket-unset": [
    "Set the absolute path of the agent’s socket, or a URL and a token.",
    "请设置代理套接字的绝对路径，或设置 URL 和令牌。",
  ],
  "collie.reason.socket-relative": ["The socket’s path is relative", "套接字路径是相对路径"],
  "collie.detail.socket-relative": [
    "“{path}” is not an absolute path. Collie expands neither ~ nor variables.",
    "“{path}”不是绝对路径。Collie 不会展开 ~ 或变量。",
  ],
  "collie.remedy.socket-relative": [
    "Write the socket’s path in full, starting with /.",
    "请写出以 / 开头的完整套接字路径。",
  ],
  "collie.reason.socket-too-long": ["The socket’s path is too long", "套接字路径过长"],
  "collie.detail.socket-too-long": [
    "The socket’s path is longer than {limit} bytes: it has {bytes}.",
    "套接字路径有 {bytes} 字节，超过了 {limit} 字节的上限。",
  ],
  "collie.remedy.socket-too-long": [
    "Move the socket to a shorter path, such as a folder in $XDG_RUNTIME_DIR.",
    "请把套接字移到更短的路径，例如 $XDG_RUNTIME_DIR 下的文件夹。",
  ],
  "collie.reason.socket-unsupported": ["A socket on Windows", "在 Windows 上使用了套接字"],
  "collie.detail.socket-unsupported": ["Sockets are not available on Windows.", "Windows 上不能使用套接字。"],
  "collie.remedy.socket-unsupported": ["Replace the socket with a URL and a token.", "请改用 URL 和令牌。"],
  "collie.reason.transport-conflict": ["Two transports are set", "同时设置了两种传输方式"],
  "collie.detail.transport-conflict": [
    "COLLIE_DURABLE_SOCKET and COLLIE_DURABLE_{other} are both set.",
    "同时设置了 COLLIE_DURABLE_SOCKET 和 COLLIE_DURABLE_{other}。",
  ],
  "collie.remedy.transport-conflict": [
    "Keep the socket alone, or the URL and token alone.",
    "请只保留套接字，或只保留 URL 和令牌。",
  ],
  "collie.reason.transport-incomplete": ["A URL without a token, or the reverse", "URL 和令牌只设置了一个"],
  "collie.detail.transport-incomplete": [
    "COLLIE_DURABLE_{set} is set without COLLIE_DURABLE_{unset}.",
    "设置了 COLLIE_DURABLE_{set}，但没有设置 COLLIE_DURABLE_{unset}。",
  ],
  "collie.remedy.transport-incomplete": ["Set both the URL and the token.", "请同时设置 URL 和令牌。"],

  "collie.reason.url-too-long": ["The URL is too long", "URL 过长"],
  "collie.detail.url-too-long": ["The URL is longer than {limit} bytes.", "URL 超过了 {limit} 字节。"],
  "collie.remedy.url-too-long": ["Give only the agent’s https base address.", "请只填写代理的 https 基础地址。"],
  "collie.reason.url-invalid": ["The URL cannot be parsed", "URL 无法解析"],
  "collie.detail.url-invalid": [
    "The value is not a URL. It is not shown, in case it is a token.",
    "该值不是 URL。它可能是令牌，因此不予显示。",
  ],
  "collie.remedy.url-invalid": [
    "Give the agent’s base address, starting with https://.",
    "请填写代理以 https:// 开头的基础地址。",
  ],
  "collie.reason.url-scheme": ["The URL is not https", "URL 不是 https"],
  "collie.detail.url-scheme": ["The URL must start with https://.", "URL 必须以 https:// 开头。"],
  "collie.remedy.url-scheme": ["Give the agent’s https address.", "请填写代理的 https 地址。"],
  "collie.reason.url-cleartext": ["Plain http to another machine", "以明文 http 连接其他机器"],
  "collie.detail.url-cleartext": [
    "The URL is plain http to {host}. Collie allows that only for 127.0.0.1 and localhost.",
    "该 URL 以明文 http 连接 {host}。Collie 只允许对 127.0.0.1 和 localhost 这样做。",
  ],
  "collie.remedy.url-cleartext": [
    "Serve the agent over https, and give that address.",
    "请通过 https 提供代理，并填写该地址。",
  ],
  "collie.reason.url-no-port": ["Local http with no port", "本机 http 地址没有端口"],
  "collie.detail.url-no-port": [
    "The URL is http to {host} without a port. Port 80 counts as none.",
    "该 URL 以 http 连接 {host}，但没有端口。80 端口视同未填写。",
  ],
  "collie.remedy.url-no-port": ["Add the port that the agent listens on.", "请加上代理监听的端口。"],
  "collie.reason.url-userinfo": ["The URL holds credentials", "URL 中含有凭据"],
  "collie.detail.url-userinfo": ["The URL holds a user name or password.", "URL 中含有用户名或密码。"],
  "collie.remedy.url-userinfo": ["Remove everything between // and @, and the @.", "请删除 // 与 @ 之间的内容以及 @。"],
  "collie.reason.url-query": ["The URL has a query or fragment", "URL 带有查询串或片段"],
  "collie.detail.url-query": ["The URL has a query or a fragment.", "URL 带有查询串或片段。"],
  "collie.remedy.url-query": ["Remove the ? or # and what follows it.", "请删除 ? 或 # 及其后的内容。"],
  "collie.reason.url-prefix": ["The URL includes /session", "URL 中含有 /session"],
  "collie.detail.url-prefix": [
    "The URL has a “session” segment. Give the base only: Collie adds /session/v1.",
    "URL 中含有“session”路径段。只需填写基础地址，Collie 会自行加上 /session/v1。",
  ],
  "collie.remedy.url-prefix": ["End the URL before /session.", "请删除 URL 中从 /session 起的部分。"],

  "collie.reason.token-chars": ["The token has forbidden characters", "令牌含有不允许的字符"],
  "collie.detail.token-chars": [
    "The token has a space, or a character that is not printable ASCII.",
    "令牌中含有空格或可打印 ASCII 以外的字符。",
  ],
  "collie.remedy.token-chars": [
    "Give the agent and Collie the same new token of 64 random hex digits.",
    "请为代理和 Collie 设置同一个由 64 位随机十六进制数字组成的新令牌。",
  ],
  "collie.reason.token-short": ["The token is too short", "令牌过短"],
  "collie.detail.token-short": [
    "The token has {bytes} bytes, and needs at least {limit} bytes.",
    "令牌只有 {bytes} 字节，至少需要 {limit} 字节。",
  ],
  "collie.remedy.token-short": [
    "Give the agent and Collie the same new token of 64 random hex digits.",
    "请为代理和 Collie 设置同一个由 64 位随机十六进制数字组成的新令牌。",
  ],
  "collie.reason.token-long": ["The token is too long", "令牌过长"],
  "collie.detail.token-long": ["The token is longer than {limit} bytes.", "令牌超过了 {limit} 字节。"],
  "collie.remedy.token-long": [
    "Give the agent and Collie the same new token of 64 random hex digits.",
    "请为代理和 Collie 设置同一个由 64 位随机十六进制数字组成的新令牌。",
  ],

  "collie.reason.socket-missing": ["The socket does not exist", "套接字不存在"],
  "collie.detail.socket-missing": ["There is no socket at {socket}.", "{socket} 处没有套接字。"],
  "collie.remedy.socket-missing": [
    "Start the agent. If it is running, correct the path to the one that it listens on.",
    "请启动代理。如果它已在运行，请把路径改为它实际监听的位置。",
  ],
  "collie.reason.socket-unreadable": ["The socket’s path cannot be inspected", "无法检查套接字路径"],
  "collie.detail.socket-unreadable": [
    "The console cannot check {path} ({cause}).",
    "控制台无法检查 {path}（{cause}）。",
  ],
  "collie.remedy.socket-unreadable": [
    "Let Collie’s user enter every folder on the path.",
    "请让运行 Collie 的用户能够进入路径上的每一级文件夹。",
  ],
  "collie.reason.socket-not-private": ["The socket’s path is not private", "套接字路径不是私有的"],
  "collie.detail.socket-not-private": [
    "{why, select, symlink {{path} is a symlink, and Collie follows none.} not_a_directory {{path} is not a folder.} ancestor_open_mode {{path} has mode {mode}, so other users can write in it.} parent_wrong_owner {The socket’s folder {path} belongs to user {owner}, and Collie runs as {uid}.} parent_open_mode {The socket’s folder {path} has mode {mode}, and must have 0700.} not_a_socket {{path} is not a socket.} wrong_owner {The socket {path} belongs to user {owner}, and Collie runs as {uid}.} other {The socket {path} has mode {mode}, which lets other users in.}}",
    "{why, select, symlink {{path} 是符号链接，而 Collie 不跟随任何链接。} not_a_directory {{path} 不是文件夹。} ancestor_open_mode {{path} 的权限是 {mode}，其他用户可以在其中写入。} parent_wrong_owner {套接字所在的文件夹 {path} 属于用户 {owner}，而 Collie 以用户 {uid} 运行。} parent_open_mode {套接字所在的文件夹 {path} 的权限是 {mode}，必须是 0700。} not_a_socket {{path} 不是套接字。} wrong_owner {套接字 {path} 属于用户 {owner}，而 Collie 以用户 {uid} 运行。} other {套接字 {path} 的权限是 {mode}，其他用户也能连接。}}",
  ],
  "collie.remedy.socket-not-private": [
    "Keep a 0600 socket in a 0700 folder, both owned by Collie’s user, with no link on the path.",
    "请把权限为 0600 的套接字放在权限为 0700 的文件夹中，二者都属于运行 Collie 的用户，且路径中没有链接。",
  ],

  "collie.reason.connection-refused": ["Nothing is listening", "没有程序在监听"],
  "collie.detail.connection-refused": [
    "Nothing is listening there: connection refused.",
    "该地址没有程序在监听：连接被拒绝。",
  ],
  "collie.remedy.connection-refused": ["Start the agent again.", "请重新启动代理。"],
  "collie.reason.connection-failed": ["The connection broke", "连接中断"],
  "collie.detail.connection-failed": [
    "The connection failed before a whole reply came: {cause}.",
    "在收到完整应答之前连接失败：{cause}。",
  ],
  "collie.remedy.connection-failed": [
    "Look in the agent’s own log for a crash, and check the network between.",
    "请在代理自己的日志中查找崩溃记录，并检查中间的网络。",
  ],
  "collie.reason.timeout": ["No answer in time", "应答超时"],
  "collie.detail.timeout": ["It gave no answer within {deadline} ms.", "它在 {deadline} 毫秒内没有应答。"],
  "collie.remedy.timeout": [
    "See whether the agent is hung, or still waking from a cold start.",
    "请查看代理是否卡住，或仍在冷启动。",
  ],
  "collie.reason.tls-refused": ["The TLS handshake failed", "TLS 握手失败"],
  "collie.detail.tls-refused": ["The TLS handshake failed: {cause}.", "TLS 握手失败：{cause}。"],
  "collie.remedy.tls-refused": [
    "Serve https with a trusted, current certificate for this host name.",
    "请使用受信任、未过期且与主机名相符的证书提供 https。",
  ],
  "collie.reason.dns-failed": ["The host name does not resolve", "主机名无法解析"],
  "collie.detail.dns-failed": ["The host name does not resolve ({cause}).", "主机名无法解析（{cause}）。"],
  "collie.remedy.dns-failed": [
    "Check the host name’s spelling, and this machine’s network.",
    "请检查主机名的拼写和本机网络。",
  ],
  "collie.reason.token-refused": ["The token was refused", "令牌被拒绝"],
  "collie.detail.token-refused": ["The token was refused with HTTP {status}.", "令牌被拒绝（HTTP {status}）。"],
  "collie.remedy.token-refused": [
    "Give both sides the same token, the agent first. A 403 may also come from a proxy in front of it.",
    "请让两端使用同一个令牌，先更新代理。403 也可能来自它前面的访问网关。",
  ],
  "collie.reason.too-large": ["The reply is too large", "应答过大"],
  "collie.detail.too-large": [
    "Its reply ran past Collie’s cap of {limit} KiB.",
    "它的应答超过了 Collie 的 {limit} KiB 上限。",
  ],
  "collie.remedy.too-large": [
    "Make the agent send less, and check that the address is the agent’s.",
    "请让代理少发送一些内容，并确认该地址确实是代理的地址。",
  ],
  "collie.reason.incompatible": ["Another version, or another service", "版本不符，或不是该服务"],
  "collie.detail.incompatible": [
    "It speaks {range} of the wire protocol, and Collie speaks {own}.",
    "它支持的协议版本是 {range}，而 Collie 支持 {own}。",
  ],
  "collie.detail.foreign": ["What answers there is not a durable agent.", "该地址上应答的不是持久代理。"],
  "collie.detail.wantsToken": [
    "It asks for a token, and Collie sends none over a socket.",
    "它要求提供令牌，而 Collie 不会通过套接字发送令牌。",
  ],
  "collie.remedy.incompatible": [
    "Update the older side, point the entry at a durable agent, or use a URL if it wants a token.",
    "请更新较旧的一方，或把条目指向持久代理；如果它要求令牌，请改用 URL。",
  ],
  "collie.reason.unreadable": ["The reply is not a valid document", "应答不是有效的文档"],
  "collie.detail.unreadable": [
    'Its reply is unreadable: "{field}" is missing or invalid.',
    "它的应答无法解读：字段“{field}”缺失或无效。",
  ],
  "collie.detail.notJson": [
    "Its reply is unreadable: it is {html, select, true {HTML, not JSON} other {not a JSON object}}.",
    "它的应答无法解读：{html, select, true {内容是 HTML 而不是 JSON} other {内容不是 JSON 对象}}。",
  ],
  "collie.detail.notHttp": [
    "Its reply is unreadable: it is not HTTP ({cause}).",
    "它的应答无法解读：内容不是 HTTP（{cause}）。",
  ],
  "collie.remedy.unreadable": [
    "Read the agent’s own log, and check that no proxy or login page answers in its place.",
    "请查看代理自己的日志，并确认没有网关或登录页替它应答。",
  ],
  "collie.reason.unexpected-status": ["An unexpected HTTP status", "意外的 HTTP 状态"],
  "collie.detail.unexpected-status": [
    "It answered {status}{redirect, select, true {, a redirect, which Collie does not follow} other {}}.",
    "它返回了 {status}{redirect, select, true {，这是重定向，Collie 不会跟随} other {}}。",
  ],
  "collie.remedy.unexpected-status": [
    "Read the agent’s own log, and check that the address is the agent’s base.",
    "请查看代理自己的日志，并确认该地址是代理的基础地址。",
  ],
  "collie.reason.starting": ["The agent is not ready", "代理尚未就绪"],
  "collie.detail.starting": ["It answers hello, and says that it is not ready.", "它回应了 hello，但表示尚未就绪。"],
  "collie.detail.unavailable": [
    "It answered 503, which the bridge shows as starting.",
    "它返回了 503，桥接服务会将其显示为正在启动。",
  ],
  "collie.remedy.starting": [
    "Wait, then check again. If it lasts, read the agent’s own log.",
    "请稍后再查。如果一直如此，请查看代理自己的日志。",
  ],
} satisfies Messages;
