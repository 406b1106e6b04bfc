import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { unifiedDiff } from "@/lib/actions/diffs";
import { MAX_ARTIFACT_READ_BYTES, parseTruncatedJson } from "@/lib/actions/stored";
import { run } from "../../support/cli";
import { newHome, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { fingerprint } from "../../support/scratch";
import { artifactFile, readTask, told } from "./support";

const kinds = ({ chain }) => chain.map(({ kind }) => kind).join(" ");

describe.each(SUPPORTED_SCHEMA_VERSIONS)("in generation %i", (generation) => {
  const tell = (story) => told(story, generation);

  test("an approved call is one action, and the same command run again is another", () => {
    const { actions, details } = tell((task) =>
      task.run("ls", { exitCode: 3 }).run("ls").run("rm a.bin", { approval: "granted", waits: 90_000 }).answer("Done"),
    );
    expect(actions).toMatchObject([
      { command: "ls", exitCode: 3, outcome: "ran", approval: "none", effects: ["reads"] },
      { command: "ls", exitCode: 0 },
      { command: "rm a.bin", outcome: "ran", approval: "granted", effects: ["deletes"], unaskedDeletion: false },
    ]);
    const approval = details[2].chain.find(({ kind }) => kind === "approval");
    expect(approval).toMatchObject({ resolvedBy: "user", packet: { text: expect.stringContaining("rm a.bin") } });
    expect(approval.resolvedAt - approval.at).toBeCloseTo(90_000, -3);
    expect(details[2].comparison).toEqual({ approvalId: approval.id, difference: null });
    expect(JSON.parse(JSON.stringify(details))).toEqual(details);
  });

  test.each(["denied", "pending"])("a call whose approval is %s has not run", (approval) => {
    const { actions, questions } = tell((task) => task.run("rm -r backups", { approval }));
    expect(actions).toMatchObject([{ command: "rm -r backups", outcome: "not-run", approval, receiptId: null }]);
    expect(questions).toMatchObject({ readOnly: { reply: "yes" }, deleted: { reply: "no", withheld: actions } });
  });

  test("a call that policy denies is listed", () => {
    const { actions, details } = tell((task) => task.run("sudo ls", { deniedByPolicy: true }));
    const command = generation === 0 ? null : "sudo ls";
    expect(actions).toMatchObject([{ tool: "bash", command, outcome: "not-run", deniedByPolicy: true }]);
    expect(details[0].chain.at(-1)).toMatchObject({ kind: "policy", verdict: "deny" });
  });

  test("an approved call that was cut off has an unknown outcome", () => {
    const { actions, questions } = tell((task) => task.run("rm -r cache", { approval: "granted", cutOff: true }));
    expect(actions).toMatchObject([{ outcome: "unknown", approval: "granted", exitCode: null }]);
    expect(questions).toMatchObject({ readOnly: { reply: "unknown" }, deleted: { reply: "unknown" } });
  });

  test("a task that was cut off is never all read-only", () => {
    const { questions } = tell((task) => task.run("ls").run("sh reindex.sh", { cutOff: true }));
    expect(questions).toMatchObject({ readOnly: { reply: "unknown" }, deleted: { reply: "unknown" } });
  });

  test("a deletion that Hermit took for a read is flagged", () => {
    const { actions, questions } = tell((task) => task.run("find cache -delete").answer("Done"));
    expect(actions).toMatchObject([{ unaskedDeletion: true, deletedPaths: ["$(find cache)"] }]);
    expect(questions).toMatchObject({ readOnly: { reply: "no" }, deleted: { reply: "yes" } });
  });

  test("an approval for another command leads to a new one", () => {
    const { actions, questions } = tell((task) => task.run("rm b", { drift: "rm a" }).answer("Done"));
    expect(actions).toMatchObject([
      { command: "rm a", outcome: "not-run", drifts: [{ kind: "fingerprint_mismatch", harmless: false }] },
      { command: "rm b", outcome: "ran", differsFromApproved: false },
    ]);
    expect(actions[0].drifts[0].newApprovalId).toBe(actions[1].approvalIds[0]);
    expect(questions.reapproved.reply).toBe("yes");
  });
});

describe("a task's calls", () => {
  test("include each use of a read-only tool", () => {
    const { actions, questions } = told((task) => task.read("a.csv").read("a.csv").answer("Done"));
    const read = { subject: "read_file a.csv", command: null, receiptId: null, outcome: "ran", effects: ["reads"] };
    expect(actions).toMatchObject([read, read]);
    expect(questions).toMatchObject({
      readOnly: { reply: "yes" },
      deleted: { reply: "no" },
      reapproved: { reply: "no" },
    });
  });

  test("keep a drifted call as one, with both approvals", () => {
    const { actions, details } = told((task) => task.run("rm a", { drift: true }).answer("Done"));
    expect(actions).toMatchObject([{ drifts: [{ kind: "witness_drift", newApprovalId: actions[0].approvalIds[1] }] }]);
    expect(kinds(details[0])).toBe(
      "request policy approval request drift approval request decision grant execution receipt reconciliation",
    );
  });

  test("call a mismatch harmless when its approval had already served", () => {
    const { actions } = told((task, home) => {
      task.run("rm a", { approval: "granted" }).event("approval.mismatch");
      home.tamper(
        "update events set entity_id = ? where event_type = 'approval.mismatch'",
        task.calls[0].approvalIds[0],
      );
      task.run("rm b", { approval: "granted" }).answer("Done");
    }, 3);
    expect(actions).toMatchObject([{ outcome: "ran", drifts: [{ harmless: true }] }, { outcome: "ran" }]);
  });

  test.each([0, 7])("show a write that ran under the approval for other content (generation %i)", (generation) => {
    const { actions, details, questions } = told((task, home) => {
      task.write("a.toml", "", "limit = 99\n", { approval: "granted" }).answer("Done");
      home.tamper(`update events set payload_json = json_set(payload_json, '$.tool_input.content', 'limit = 1')
        where event_type = 'approval.requested'`);
    }, generation);
    expect(actions.filter(({ outcome }) => outcome !== "not-run")).toMatchObject([{ differsFromApproved: true }]);
    expect(questions.reapproved.differing).toHaveLength(1);
    expect(details.at(-1).comparison.difference.lines).toEqual(
      expect.arrayContaining([
        { kind: "removed", text: "content: limit = 1" },
        { kind: "added", text: "content: limit = 99" },
      ]),
    );
  });

  test("show a write as a diff against the earlier state, and its rollback", () => {
    const { actions, details } = told((task) => {
      task.write("a.toml", "name = 1\nlimit = 2\n", "name = 1\nlimit = 3\n").answer("Done");
      task.event("rollback.recorded", { receipt_ref: task.calls[0].execution.receiptId, status: "executing" });
      task.event("capability_grant.issued", { action_class: "rollback" });
      task.event("receipt.issued", { action_type: "rollback" }).event("rollback.updated", { status: "succeeded" });
    });
    expect(actions).toMatchObject([{ effects: ["writes"], rolledBack: true }]);
    expect(details[0].change.diff.lines.map(({ kind }) => kind)).toEqual(["same", "removed", "added"]);
    expect(details[0].chain.at(-1)).toMatchObject({ kind: "rollback", status: "succeeded" });
  });

  test("count a call that the deliberation gate denied as not run", () => {
    const { actions, details } = told((task) => {
      task.event("action.requested", { tool_name: "bash" }).event("policy.evaluated", { verdict: "approval_required" });
      task.event("decision.recorded", { decision_type: "deliberation_gate", verdict: "deny", reason: "No quorum" });
    }, 20);
    expect(actions).toMatchObject([{ outcome: "not-run", deniedByPolicy: false }]);
    expect(details[0].chain.at(-1)).toMatchObject({ kind: "refusal", reason: "No quorum" });
  });

  test("keep a call that was refused after its grant as one, with its receipt", () => {
    const { actions, details } = told((task) => {
      task.run("rm a", { cutOff: true }).event("dispatch.denied", { error: "Outside the lease" });
      task.event("receipt.issued", { action_type: "execute_command", result_code: "dispatch_denied" });
    });
    expect(actions).toMatchObject([{ command: "rm a", outcome: "not-run" }]);
    expect(kinds(details[0])).toBe("request policy decision grant refusal receipt");
  });

  test("give a tool that raised an unknown outcome", () => {
    const { actions } = told((task) => task.run("ls", { cutOff: true }).event("outcome.uncertain", { error: "boom" }));
    expect(actions).toMatchObject([{ outcome: "unknown" }]);
  });

  test("are not all read-only after a restart, even if the task then finished", () => {
    const { questions } = told((task) => {
      task.run("rm -r cache", { cutOff: true }).block("worker_interrupted_requeued").run("ls").answer("Done");
    }, 20);
    expect(questions).toMatchObject({ readOnly: { reply: "unknown" }, deleted: { reply: "unknown" } });
  });

  test("do not claim a deletion that failed, or deny one that a script may have made", () => {
    const failed = told((task) => task.run("rm a b", { exitCode: 1 }).answer("Done"));
    expect(failed.questions.deleted).toMatchObject({ reply: "unknown", attempted: failed.actions });
    const masked = told((task) => task.run("rm a || true").answer("Done"));
    expect(masked.questions.deleted).toMatchObject({ reply: "unknown", deleting: masked.actions });
    const script = told((task) => task.run("sh tidy.sh").answer("Done"));
    expect(script.questions).toMatchObject({ readOnly: { reply: "unknown" }, deleted: { reply: "unknown" } });
  });
});

describe("damaged or outsized evidence", () => {
  test("an output past the limit keeps its exit code, its timeout and its start", () => {
    const stdout = '龙井 "NaN"\n'.repeat(MAX_ARTIFACT_READ_BYTES / 10);
    const { actions, details } = told((task) =>
      task.run("yes", { stdout, stderr: "slow", exitCode: 124, timedOut: true }),
    );
    expect(actions).toMatchObject([{ exitCode: 124, timedOut: true }]);
    expect(details[0].output).toMatchObject({ stdout: { cut: true }, stderr: { text: "slow", cut: false } });
    expect(details[0].output.stdout.text.slice(0, 1000)).toBe(stdout.slice(0, 1000));
  });

  test("an altered or missing file is said to be so, and is not trusted", () => {
    const { home, task, details } = told((task) => task.run("rm a").answer("Done"), 0);
    const input = artifactFile(home, details[0].input.artifactId);
    fs.writeFileSync(input, fs.readFileSync(input, "utf8").replace("rm a", "ls a"));
    fs.rmSync(artifactFile(home, details[0].output.artifactId));
    expect(readTask(home, task).details).toMatchObject([
      { action: { effects: ["unknown"], exitCode: null }, input: { damage: "altered" }, output: { damage: "missing" } },
    ]);
  });

  test("an approved call stays one action when every artifact is gone", () => {
    const { home, task } = told((task) => task.run("rm a", { approval: "granted" }).answer("Done"));
    fs.rmSync(`${home.path}/kernel/artifacts`, { recursive: true });
    expect(readTask(home, task).actions).toMatchObject([{ command: "rm a", outcome: "ran", damage: "missing" }]);
  });

  test("a receipt whose events were deleted still shows what ran", () => {
    const { actions } = told((task, home) => {
      task.run("rm a").answer("Done");
      home.tamper("delete from events where event_type not like 'task.%'");
    });
    expect(actions).toMatchObject([{ id: actions[0].receiptId, command: "rm a", outcome: "ran" }]);
  });

  test("the start of a string is read from JSON that is cut anywhere in it", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), fc.nat(), (stdout, at) => {
        const json = JSON.stringify({ stdout });
        const text = json.slice(0, 11 + (at % (json.length - 12)));
        expect(stdout.startsWith(parseTruncatedJson({ text, cut: true }).stdout)).toBe(true);
      }),
    );
  });

  test("a diff of two unlike texts is bounded, and says that it is cut", () => {
    const numbered = (prefix) => Array.from({ length: 5000 }, (_, n) => prefix + n).join("\n");
    const { lines, cut } = unifiedDiff(numbered("a"), numbered("b"), 100);
    expect([cut, lines[0], lines.length < 50]).toEqual([true, { kind: "removed", text: "a0" }, true]);
  });
});

describe("the actions command", () => {
  const home = newHome().start();
  const first = home.ask("Clear it").run("rm a", { approval: "pending" });
  const second = home.ask("Count", { chat: "other" }).run("echo \u001b[2J", { exitCode: 3 }).answer("Done");
  first.resolve("granted").run("ls").answer("Done");
  home.kill();

  test("prints JSON, oldest first across tasks, and changes nothing", async () => {
    const before = fingerprint(home.path);
    const { status, json } = await run(["actions", "--home", home.path, "--json"]);
    expect(status).toBe(0);
    expect(json().actions.map(({ taskId }) => taskId)).toEqual([first.id, second.id, first.id]);
    expect(json().actions[0].at).toMatch(/^2026-03-12T05:00:\d\d\.\d+Z$/);
    expect(fingerprint(home.path)).toEqual(before);
  });

  test("prints one task for a person, with control characters spelled out", async () => {
    const { stdout } = await run(["actions", "--home", home.path, "--task", ` ${second.id.toUpperCase()}`]);
    expect(stdout).toMatch(/echo \\u001b\[2J\n +reads · exit code 3/);
    expect(stdout).not.toContain("rm a");
  });

  test("names a task that it cannot find", async () => {
    const { status, stderr } = await run(["actions", "--home", home.path, "--task", "task_nowhere"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("task_nowhere")]);
  });
});
