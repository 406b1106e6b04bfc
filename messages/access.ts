import type { Messages } from "./catalog";

export const access = {
  "access.title": ["This console needs a token", "需要访问令牌"],
  "access.needsToken": [
    "The console cannot confirm that you are the user who started it.",
    "控制台无法确认你就是启动它的用户。",
  ],
  "access.wrongToken": ["That token is wrong, or has been replaced.", "令牌不正确，或已被更换。"],
  "access.getToken": [
    "That user can print the token with “hermit-console token”.",
    "启动控制台的用户运行“hermit-console token”即可查看令牌。",
  ],
  "access.inBrowser": [
    "Then open {origin}/?token=TOKEN, and this browser stays signed in for 30 days.",
    "然后打开 {origin}/?token=令牌，此浏览器在 30 天内都无需再次输入。",
  ],
  "access.inScript": [
    "Send it in the header “Authorization: Bearer TOKEN”.",
    "请把它放在请求头“Authorization: Bearer 令牌”中发送。",
  ],
  "access.address": ["If it asks for a token, open {address}", "如果页面要求令牌，请打开 {address}"],
  "access.command": [
    "If it asks for a token, “hermit-console token” prints it.",
    "如果页面要求令牌，可运行“hermit-console token”查看。",
  ],
  "access.opening": ["Open hermit-console", "打开 hermit-console"],
} satisfies Messages;
