import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { DAY, HOUR } from "@/lib/base/durations";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncident, MAX_TASKS_PER_INCIDENT } from "@/lib/incidents/capture";
import { captureCollieIncident } from "@/lib/incidents/capture-collie";
import { MAX_TOOL_CALLS_PER_INCIDENT } from "@/lib/incidents/capture-tasks";
import { describeChangesSinceCapture } from "@/lib/incidents/changes";
import { prepareTextEdit, withRowPinned } from "@/lib/incidents/edits";
import { redactIncident } from "@/lib/incidents/freeze";
import { fromJson, toJson } from "@/lib/incidents/json";
import { maskText } from "@/lib/incidents/masks";
import { listMaskedSecrets } from "@/lib/incidents/review";
import { listIncidentRows } from "@/lib/incidents/rows";
import { changeIncident, deleteIncident, saveIncident } from "@/lib/incidents/store";
import { setChatName } from "@/lib/store/chat-names";
import { EXPORT_FORMATS } from "@/server/incidents/files";
import { newHome, repliedThenKilled, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { diagnose } from "../collie/diagnose";
import { makeCollie, socketAgent } from "../collie/world";
import { inOwnLanguage, teammateCopy } from "./copy";
import { leaksIn, leakyHome, SECRETS } from "./support";

const t = createTranslator("en", "Asia/Shanghai");
const capture = (story, tasks = [], stated = "dead") =>
  captureIncident({ home: story.home, adapter: story.adapter, now: story.now + 900_000, stated, t }, tasks);
const filesOf = (incident, sharing = {}) =>
  Object.values(EXPORT_FORMATS).map(({ write }) => write(teammateCopy(incident, sharing)));
const withWords = async (incident, words) => (await prepareTextEdit(words))(incident).incident;
const taskIds = ({ evidence }) => evidence.tasks.map(({ exchange }) => exchange.taskId);

function storedBytes() {
  const folder = process.env.HERMIT_CONSOLE_DIR;
  const names = fs.readdirSync(folder).filter((name) => /^console\.db(-wal)?$/.test(name));
  return names.map((name) => fs.readFileSync(path.join(folder, name), "latin1")).join();
}

describe("a capture", () => {
  test("holds the verdict, the service's records, the last task, and where the ledger stood", async () => {
    const { home, last } = repliedThenKilled();
    const incident = await capture(home);
    expect(incident).toMatchObject({ version: 2, zone: "Asia/Shanghai" });
    expect(inOwnLanguage(incident).evidence).toMatchObject({
      verdict: { code: "killed", headline: expect.stringContaining("14:03:22") },
      status: { record: { phase: "running", pid: home.pid } },
      ledger: { state: "ok", schema: 7, position: { seq: expect.any(Number) } },
      tasks: [
        {
          exchange: { taskId: last.id, answer: { text: { text: "缓存目录已经空了 ✅" } } },
          calls: [{ action: { receiptId: expect.stringMatching(/^receipt_/) }, output: { stdout: { text: "0\n" } } }],
          integrity: { state: "intact" },
        },
        { exchange: { answer: { delivery: { state: "undelivered" } } }, questions: { deleted: { reply: "yes" } } },
      ],
    });
  });

  test("takes the last reply's task beside the last task, or else only the tasks asked for", async () => {
    const home = newHome().start();
    const [first, answered] = [home.ask("One").answer("1"), home.ask("Two").answer("2")];
    const open = home.ask("Three");
    home.kill();
    expect(taskIds(await capture(home))).toEqual([open.id, answered.id]);
    expect(taskIds(await capture(home, [first.id, ` ${first.id}`]))).toEqual([first.id]);
    await expect(capture(home, ["task_none"])).rejects.toThrow(/task_none/);
    await expect(
      capture(
        home,
        Array.from({ length: MAX_TASKS_PER_INCIDENT + 1 }, (_, n) => `t${n}`),
      ),
    ).rejects.toThrow(/at most 100/);
  });

  test("holds every task that a finding cites, and links to it", async () => {
    const home = newHome().start();
    const cleanup = home.ask("Clean up").run("rm cache/a.bin").answer("Deleted", { delivery: "refused" });
    home.ask("How many are left?").answer("None");
    const incident = await capture(home.kill());
    const cited = inOwnLanguage(incident)
      .evidence.findings.flatMap(({ evidence }) => evidence)
      .filter(({ label }) => label.startsWith("task_"));
    expect(cited).toContainEqual(expect.objectContaining({ label: cleanup.id, row: "task-2" }));
    expect(filesOf(incident)[1]).toContain("rm cache/a.bin");
  });

  test("holds the open attention items, with the tasks and job runs that they cite", async () => {
    const home = newHome().start();
    const briefing = home.schedule("Morning briefing", { every: DAY });
    home.wait(DAY);
    const run = briefing.fire().fail("Private failure of the briefing");
    const waiting = home.ask("Private request", { chat: "other" }).run("rm old.log", { approval: "pending" });
    home.wait(HOUR).ask("Hello").answer("Hi");
    setChatName(waiting.conversationId, "仓库");
    const incident = await capture(home.close(), [], "alive");
    const { verdict, attention, jobs } = inOwnLanguage(incident).evidence;
    expect(verdict.headline).toContain("Morning briefing");
    expect(attention.map(({ subject }) => subject.name)).toEqual(["仓库"]);
    expect(jobs).toMatchObject([{ name: "Morning briefing", runs: [{ outcome: "failed", taskId: run.id }] }]);
    expect(taskIds(incident)).toEqual(expect.arrayContaining([run.id, waiting.id]));
    expect(verdict.evidence.slice(0, 2).map(({ row }) => row)).toEqual(["job-1", expect.stringMatching(/^task-/)]);
    for (const file of filesOf(incident)) expect(file).toMatch(/Morning briefing.*仓库.*rm old\.log/s);
    for (const file of filesOf(incident, { withoutMessages: true, aliases: true })) {
      expect(file.match(/Private request|仓库/g)).toBeNull();
    }
    setChatName(waiting.conversationId, "");
  });

  test("keeps a cited line however far back it is, and links to it", async () => {
    const home = newHome().start().dropSocket({ retries: 0 });
    home.log(...Array.from({ length: 3000 }, (_, n) => `routine line number ${n} of this long log`)).close();
    const incident = await capture(home, [], "alive");
    const cited = incident.evidence.verdict.evidence.map(
      ({ row }) => listIncidentRows(inOwnLanguage(incident), t).find(({ anchor }) => anchor === row)?.text,
    );
    expect(cited.join()).toMatch(/\[Lark\]/);
    expect(incident.evidence.logs[0].lines.length).toBeLessThan(150);
    expect(filesOf(incident)[0]).toContain("lines not kept");
  });

  test("of a home whose ledger is unreadable says so, and keeps the rest", async () => {
    const home = newHome().start().stop();
    fs.writeFileSync(path.join(home.path, "kernel/state.db"), "not a database".repeat(100));
    expect((await capture(home)).evidence).toMatchObject({
      verdict: { code: "stopped" },
      ledger: { state: "unreadable" },
      tasks: [],
    });
  });

  test("of a task with too many calls keeps the newest, and says so", async () => {
    const home = newHome({ generation: 0 }).start();
    home.batch(() => {
      const task = home.ask("Count");
      for (let n = 0; n < MAX_TOOL_CALLS_PER_INCIDENT + 2; n++) task.run(`echo ${n}`);
    });
    const incident = await capture(home.kill());
    expect(incident.evidence.tasks[0].calls.at(-1).action.command).toBe(`echo ${MAX_TOOL_CALLS_PER_INCIDENT + 1}`);
    expect(filesOf(incident)[1]).toContain("2 earlier calls were not kept");
  });
});

describe("redaction", () => {
  test.each(SUPPORTED_SCHEMA_VERSIONS)(
    "leaves no secret in the store or a file, in generation %i",
    async (generation) => {
      const incident = await capture(leakyHome({ generation }).home);
      saveIncident(incident);
      const [html, ...others] = filesOf(incident);
      expect(leaksIn([html, ...others, storedBytes()].join())).toEqual([]);
      expect(html).not.toMatch(/<script|<img|href="http/);
      expect(html).toContain("OUTPUT-MARKER");
      expect(await redactIncident(fromJson(toJson(incident)))).toEqual(incident);
    },
  );

  test("gives a key one placeholder in the message, the log that cut it, a file and the traceback", async () => {
    const incident = await capture(leakyHome().home);
    const { tasks, logs, status } = incident.evidence;
    const [placeholder] = /\[masked-\w+\]/.exec(tasks[0].exchange.request.text);
    expect(logs[0].lines.find(({ kind }) => kind === "received").text).toContain(placeholder);
    expect(JSON.stringify(tasks[0].calls[1].change)).toContain(placeholder);
    expect(status.record.exception.traceback).toContain(placeholder);
    expect(listMaskedSecrets(incident)).toContainEqual(expect.objectContaining({ placeholder, kind: "key" }));
  });

  test("reads on past the cut of a long output, and covers the owner's notes", async () => {
    const home = newHome().start();
    const stdout = `logged in with ${SECRETS.password}\n${"word ".repeat(6000)}\npassword=${SECRETS.password}`;
    home.ask("Dump").run("dump", { stdout }).answer("Done");
    const incident = await withWords(await capture(home.kill()), {
      title: `About ${SECRETS.key}`,
      notes: `Bearer ${SECRETS.bearer}`,
    });
    expect(incident.evidence.tasks[0].calls[0].output.stdout.cut).toBe(true);
    expect(leaksIn(toJson(incident))).toEqual([]);
  });

  test("covers a secret of the evidence, or an owner's mask, that notes repeat later with no label", async () => {
    const incident = maskText(await capture(leakyHome().home), "Greenhouse");
    const { notes } = await withWords(incident, { notes: `It used (${SECRETS.password}). See GREENHOUSE, too.` });
    const [placeholder] = /\[masked-\w+\]/.exec(incident.evidence.tasks[0].calls[0].output.stdout.text);
    expect(notes).toBe(`It used (${placeholder}). See ${incident.masked.at(-1).placeholder}, too.`);
  });

  test("an owner's mask holds where the log cut the text, and loses no pin", async () => {
    const home = newHome().start();
    home.ask(`${"task ".repeat(14)}Quillon Orchards`).answer("Done");
    const pinned = withRowPinned(await capture(home.kill()), "task-1", true, t);
    const incident = ["quillon orchards", "task"].reduce(maskText, pinned);
    expect(toJson(incident)).not.toMatch(/quillon/i);
    expect(incident.pins).toEqual(["task-1"]);
  });

  test("an owner's mask holds in any letter case, and neither it nor a deleted incident stays in the store's files", async () => {
    const home = newHome().start();
    home.ask("Ask Quillon Orchards about it").run("echo QUILLON  orchards").answer("Xylograph sent");
    const id = saveIncident(await capture(home.kill()));
    changeIncident(id, ({ incident }) => ({ incident: maskText(incident, " quillon orchards ") }));
    expect(/quillon/i.test(storedBytes())).toBe(false);
    expect(storedBytes().includes("Xylograph")).toBe(true);
    expect(() => changeIncident(id, ({ incident }) => ({ incident: maskText(incident, "masked") }))).toThrow(
      /does not occur/,
    );
    deleteIncident(id);
    expect(storedBytes().includes("Xylograph")).toBe(false);
  });
});

describe("the teammate's copy", () => {
  test.each([0, 7, 20])("can lack every message, wherever it is quoted, in generation %i", async (generation) => {
    const home = newHome({ generation }).start();
    home.ask("Private one\nPrivate second line", { chat: "other" }).answer("Private answer", { delivery: "refused" });
    home.ask("机密", { chat: "third" }).answer("Private answer", { delivery: "refused" });
    home.dropMessage("Private message that was lost on the way in");
    home.ask(`Private ${"and long ".repeat(30)}Private`).run("ls");
    const incident = await capture(home.kill().wait(3_600_000), [], "alive");
    expect(inOwnLanguage(incident).evidence.verdict.detail).toContain("Private");
    for (const file of filesOf(incident, { withoutMessages: true })) {
      expect(file.match(/.{0,60}(Private|机密|and long).{0,20}/g)).toBeNull();
      expect(file).toContain("Received msg_id=");
    }
  });

  test("can lack a message that an exception quotes, and an answer that is also why a task failed", async () => {
    const home = newHome().start();
    const task = home.ask("Private one\nPrivate second line").followUp("Private").fail("boom");
    home.tamper("UPDATE events SET payload_json = replace(payload_json, '[API Error] boom', 'Private no')");
    const incident = await capture(home.crash("ValueError: neither 'Private second line' nor 'Private'"), [task.id]);
    expect(incident.evidence.tasks[0].exchange.answer.text.text).toBe("Private no");
    for (const file of filesOf(incident, { withoutMessages: true })) expect(file.match(/.{0,60}Private/g)).toBeNull();
  });

  test("keeps a provider's error when messages are left out", async () => {
    const home = newHome().start();
    home.ask("Hello there, bot").fail("[API Error] Error code: 529 - Overloaded");
    const copy = teammateCopy(await capture(home.close(), [], "alive"), { withoutMessages: true });
    expect(inOwnLanguage(copy).evidence.verdict.headline).toContain("Overloaded");
  });

  test("can lack output and file contents, and still shows the commands", async () => {
    for (const file of filesOf(await capture(leakyHome().home), { withoutOutput: true })) {
      expect(file.match(/OUTPUT-MARKER|FILE-MARKER|db\.internal/g)).toBeNull();
      expect(file).toContain("shop.example");
    }
  });

  test.each(["feishu", "slack", "telegram"])("can have aliases that stay the same, for %s", async (adapter) => {
    const home = newHome({ name: "my private home" }).withAdapter(adapter).start();
    const task = home.ask("Look", { sender: "operator" }).run("ls /Users/quillon/code").answer("Done");
    const ids = task.conversationId.split(":").filter((part) => !["slack", "tg"].includes(part));
    const incident = await capture(home.kill());
    for (const file of filesOf(incident, { aliases: true })) {
      expect([...ids, "quillon", "private home"].filter((id) => file.replaceAll("\\", "").includes(id))).toEqual([]);
    }
    const chats = async () => teammateCopy(await capture(home), { aliases: true }).evidence.chats;
    expect(await chats()).toEqual([expect.stringMatching(/chat-[0-9a-f]{6}/)]);
    expect(await chats()).toEqual(await chats());
  });

  test("of a Collie report is redacted and withheld alike", async () => {
    const agent = await socketAgent();
    const { judged: report } = await diagnose(makeCollie([agent.entry()]));
    report.agents[0].conversations.shown.items[0].text.text += ` ${SECRETS.key}`;
    const incident = await captureCollieIncident(report, t);
    for (const file of filesOf(incident)) {
      expect(file).toContain("Water the tomatoes");
      expect(leaksIn(file)).toEqual([]);
    }
    for (const file of filesOf(incident, { withoutMessages: true, withoutOutput: true, aliases: true })) {
      expect(file.match(/tomatoes|Open valve 3|Watering|11 %/g)).toBeNull();
      expect(file.includes(report.folders.config)).toBe(false);
    }
  });
});

test("the owner is told what has changed since", async () => {
  const home = newHome().start();
  const task = home.ask("Clean up").run("rm old.log", { approval: "pending" });
  const { evidence } = await captureIncident({ home: home.stop().home, adapter: "feishu", now: Date.now(), t }, []);
  const changes = () => describeChangesSinceCapture(evidence, home.home, t).join(" ");
  expect(changes()).toBe("");
  home.start();
  task.resolve("granted").answer("Done");
  home.kill();
  expect(changes()).toMatch(/now “Killed”.*started again.*new events.*from blocked to completed/);
  fs.rmSync(path.join(home.path, "kernel"), { recursive: true });
  expect(changes()).toContain("database can no longer be read");
  fs.cpSync(path.join(repliedThenKilled().home.path, "kernel"), path.join(home.path, "kernel"), { recursive: true });
  expect(changes()).toContain("replaced");
  fs.rmSync(home.path, { recursive: true });
  expect(changes()).toContain("is gone");
});

test("masking the adapter's name does not make the verdict seem to have changed", async () => {
  const { home } = repliedThenKilled();
  const { evidence } = maskText(await capture(home), "feishu");
  expect(evidence.adapter).not.toBe("feishu");
  expect(describeChangesSinceCapture(evidence, home.home, t)).toEqual([]);
});
