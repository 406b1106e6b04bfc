// `status` on a log of 500 MB, when it first reads it and afterwards.
import fs from "node:fs";
import path from "node:path";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { createHome } from "@/lib/demo/builder/home";
import { ROUNDS } from "./commands";
import { medians, newFolder, Program } from "./programs";
import { against, memory } from "./results";
import type { Result } from "./table";

const LOG_SIZE = 500e6;

/** What a busy bot logs for one message: its arrival, and then the work on its memory. */
function busyLines(n: number, at: number): string {
  const [message, chat] = [n, n % 1000].map((id) => id.toString(16).padStart(32, "0"));
  const time = `\x1b[2m${new Date(at).toISOString().slice(11, 19)}\x1b[0m [\x1b[32m\x1b[1minfo     \x1b[0m]`;
  const work = ["memory_extraction_started", "memory_extraction_result", "memory_checkpoint_no_entries"].map(
    (event) => `${time} \x1b[1m${event.padEnd(30)}\x1b[0m \x1b[36msession_id\x1b[0m=\x1b[35moc_${chat}\x1b[0m\n`,
  );
  return `Received msg_id=om_${message} chat=oc_${chat} chat_type=p2p sender=ou_${chat} text=/usage 订单 images=0\n${work.join("")}`;
}

/** The arguments of `status` for a new home whose log has about this many bytes. */
function homeWithLog(size: number): string[] {
  const home = createHome(path.join(newFolder(), ".hermit"), {}).start();
  home.ask("What is in stock today?").answer("Tea");
  const log = path.join(home.path, "logs", "prod-restart-service.out");
  for (let n = 0; fs.statSync(log).size < size; ) {
    const { now } = home.wait(SECOND);
    home.log(Array.from({ length: 100 }, () => busyLines(n++, now)).join(""));
  }
  const { now } = home.dropSocket().close();
  return ["status", "--home", home.path, "--process", "alive", "--now", new Date(now + 15 * MINUTE).toISOString()];
}

export async function measureLargeLog(): Promise<Result[]> {
  const [large, small, store] = [homeWithLog(LOG_SIZE), homeWithLog(1), newFolder()];
  const first = await new Program(large, store).finished();
  const repeats = [large, small].map((args) => () => new Program(args, store, { probed: false }).finished());
  return [
    { what: "Processor time of the first `status` on a log of 500 MB", value: first.cpu(), unit: "time" },
    memory("that `status`", first.memory().own, 150e6),
    against("The next `status`", "on a log of 60 kB", await medians(repeats, ROUNDS), 1.5),
  ];
}
