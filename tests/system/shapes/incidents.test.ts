import { expect, test, vi } from "vitest";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncident } from "@/lib/incidents/capture";
import { captureIncidentInChildProcess } from "@/lib/incidents/child-process";
import { createShareLink, revokeShareLink } from "@/lib/incidents/links";
import { maskText } from "@/lib/incidents/masks";
import { changeIncident, saveIncident } from "@/lib/incidents/store";
import { shareLinkPageResponse, toHtml } from "@/server/incidents/document";
import { newHome, repliedThenKilled } from "../../support/homes";

const t = createTranslator("zh-CN", "Asia/Shanghai");
const scopeOf = (story) => ({ home: story.home, adapter: "feishu", now: story.now + 900_000, t });

test("another process captures what this one would, and its refusals come back whole", async () => {
  const scope = scopeOf(repliedThenKilled().home);
  const here = await captureIncident(scope, []);
  expect(await captureIncidentInChildProcess(scope, [])).toEqual({ ...here, capturedAt: expect.any(Number) });
  const refusal = { kind: "not-found", key: "error.notFound", params: { id: "task_0" } };
  await expect(captureIncidentInChildProcess(scope, ["task_0"])).rejects.toMatchObject(refusal);
});

test("a restart while that process starts takes nothing from the verdict or the log", async () => {
  const story = newHome().start();
  story.ask("wait").run("sleep 100", { cutOff: true });
  const capture = captureIncidentInChildProcess(scopeOf(story.log("last words").kill()), []);
  story.start();
  const { verdict, logs, tasks } = (await capture).evidence;
  expect(verdict.code).toBe("killed");
  expect(logs[0].lines.at(-1).text).toBe("last words");
  expect(tasks[0].calls[0].action.cutOff).toBe(true);
});

test("a link is rendered once, until its incident changes or it is revoked", async () => {
  const id = saveIncident(await captureIncident(scopeOf(repliedThenKilled().home), []));
  const { token } = createShareLink(id, Date.now());
  const view = () => shareLinkPageResponse(token, t).text();
  const first = await view();
  expect(first).toContain("cache/a.bin");
  const parse = vi.spyOn(JSON, "parse");
  expect(await view()).toBe(first);
  expect(parse).not.toHaveBeenCalled();

  changeIncident(id, ({ incident }) => ({ incident: maskText(incident, "cache/a.bin") }));
  expect(await view()).not.toContain("cache/a.bin");
  revokeShareLink(id, token, Date.now());
  expect(shareLinkPageResponse(token, t).status).toBe(404);
});

test("a long task’s earlier calls are listed with their output, and each keeps its anchor", async () => {
  const story = newHome().start();
  const task = story.ask("keep going").run("rm first", { approval: "granted" });
  story.batch(() => {
    for (let n = 1; n < 100; n++) task.run(`cat ${n}`, { stdout: `<line ${n}>` });
  });
  const html = toHtml(await captureIncident(scopeOf(story), []));
  for (let n = 1; n < 100; n++) expect(html).toContain(`&lt;line ${n}&gt;`);
  expect(html.match(/id="task-1-call-\d+"/g)).toEqual(
    Array.from({ length: 100 }, (_, n) => `id="task-1-call-${n + 1}"`),
  );
  expect(html).toContain(task.calls[0].approvalIds[0]);
  expect(html.length).toBeLessThan(500_000);
});
