import type { Messages } from "./catalog";

export const audience = {
  "audience.question": ["Who should be able to open it?", "谁可以打开链接？"],
  "audience.local": ["Only this machine", "仅限本机"],
  "audience.network": ["Teammates on this network", "同一网络里的同事"],
  "audience.public": ["Anyone, through my own tunnel or proxy", "任何人，经由我自己的隧道或代理"],
  "audience.local.about": [
    "A teammate cannot open such a link. Choose another way, or send a file.",
    "同事打不开这样的链接。请换一种方式，或者发送文件。",
  ],
  "audience.network.about": [
    "This opens a port on this machine. Whoever can reach it and has a link can read that incident, and nothing else. It is not encrypted, so use a network that you trust.",
    "这会在本机开放一个端口。能访问该端口并持有链接的人可以阅读对应的事故记录，看不到其他任何内容。传输不加密，请只在可信的网络里使用。",
  ],
  "audience.network.none": ["This machine is on no network.", "本机没有连接任何网络。"],
  "audience.public.about": [
    "Point your tunnel or proxy at 127.0.0.1 and the port below, never at the console’s own port. Whoever has a link can read that incident, and nothing else.",
    "请把隧道或代理指向 127.0.0.1 和下面的端口，千万不要指向控制台自己的端口。持有链接的人可以阅读对应的事故记录，看不到其他任何内容。",
  ],
  "audience.everyLink": [
    "The choice holds for the links of all your incidents.",
    "这个选择对所有事故记录的链接都有效。",
  ],
  "audience.host": ["This machine’s address", "本机地址"],
  "audience.host.private": ["{host} ({device})", "{host}（{device}）"],
  "audience.host.public": ["{host} ({device}, open to the Internet)", "{host}（{device}，公网可访问）"],
  "audience.url": ["The address that teammates use", "同事访问的地址"],
  "audience.port": ["Port", "端口"],
  "audience.apply": ["Apply to existing links", "应用到已有链接"],
  "audience.listening": ["Listening at {address}.", "正在监听 {address}。"],
  "audience.whileRunning": ["Links open only while the console runs.", "控制台运行期间链接才能打开。"],
  "audience.close": ["Stop listening", "停止监听"],
  "audience.idle": ["Not listening. The port opens when you create a link.", "尚未监听。创建链接后端口才会开放。"],
  "audience.fault.port-taken": [
    "Not listening: another program is using the port. Choose another.",
    "未能监听：端口已被其他程序占用，请换一个。",
  ],
  "audience.fault.address-gone": [
    "Not listening: this machine no longer has the address {cause}. Choose another, and send the link again.",
    "未能监听：本机已不再使用地址 {cause}。请另选一个，并重新发送链接。",
  ],
  "audience.fault.other": ["Not listening: {cause}", "未能监听：{cause}"],
  "audience.fixed": [
    "The option --share-listen decides who can open links. Start the console without it to choose here.",
    "链接的访问范围由 --share-listen 选项决定。启动时去掉它，就可以在这里选择。",
  ],
  "audience.fixed.local": ["A link works on this machine only.", "链接只能在本机打开。"],
  "audience.fixed.network": [
    "Anyone on your network who has the link can open it. It is not encrypted.",
    "同一网络里持有链接的人都能打开，传输不加密。",
  ],
  "audience.fixed.public": ["Anyone who has the link can open it.", "持有链接的人都能打开。"],
  "audience.error.port": [
    "A port is a number from 1 to 65535, and not the console’s own.",
    "端口应为 1 到 65535 之间的数字，且不能是控制台自己的端口。",
  ],
  "audience.error.host": ["This machine does not have that address.", "本机没有这个地址。"],
  "audience.error.url": [
    "Give an address such as https://incidents.example.",
    "请填写类似 https://incidents.example 的地址。",
  ],
} satisfies Messages;
