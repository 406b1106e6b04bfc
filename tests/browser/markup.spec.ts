import { expect, test } from "@playwright/test";
import { serve } from "../support/cli";
import { newHome } from "../support/homes";

/** Anything here that became an element or an attribute would carry `data-planted`, or ask for /planted. */
const MARKUP = `"'></title></script></pre></textarea><img data-planted src=/planted onerror=alert(1)><script data-planted>alert(2)</script>
![image](/planted) [link](javascript:alert(3)) \u001b[31m<b data-planted>red</b>\u001b[0m`;

const TEXT_COLUMNS = {
  events: ["actor_principal_id"],
  tasks: ["title", "policy_profile"],
  step_attempts: ["waiting_reason"],
  approvals: ["resolved_by_principal_id"],
  decisions: ["reason"],
  receipts: ["result_summary", "result_code", "action_type"],
};

function homeFullOfMarkup() {
  const home = newHome({ name: "<i data-planted>" }).start();
  home.ask(MARKUP).fail(MARKUP);
  const task = home
    .ask(MARKUP)
    .run(`rm ${MARKUP}`, { approval: "granted", stdout: MARKUP, stderr: MARKUP })
    .write(MARKUP, MARKUP, `${MARKUP}!`)
    .event(MARKUP, { [MARKUP]: MARKUP })
    .followUp(MARKUP)
    .answer(MARKUP);
  for (const [table, columns] of Object.entries(TEXT_COLUMNS)) {
    for (const column of columns) {
      home.tamper(`update ${table} set ${column} = ?`, MARKUP);
    }
  }
  const ids = (sql) => home.kernel.ledger.statement(sql).pluck().all();
  const addresses = [
    ...ids("select task_id from tasks").map((id) => `/tasks/${id}`),
    ...ids("select receipt_id from receipts").map((id) => `/receipts/${id}`),
    ...ids("select min(artifact_id) from artifacts where kind in ('tool_output', 'approval_packet') group by kind").map(
      (id) => `/artifacts/${id}`,
    ),
    ...ids("select event_id from events where event_type like '%planted%'").map((id) => `/events/${id}`),
    `/conversations/${task.conversationId}`,
  ];
  home.log(MARKUP).crash(`ValueError: ${MARKUP}`);
  return { home, addresses };
}

// The policy is a second line of defence. Without it, this shows that the pages themselves keep text as text.
test.use({ bypassCSP: true });

test("markup in any field stays text: nothing runs, and nothing is fetched", async ({ page }) => {
  const { home, addresses } = homeFullOfMarkup();
  const server = await serve(["--home", home.path]);
  const happened = [];
  page.on("dialog", (dialog) => {
    happened.push(`dialog at ${page.url()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => {
    const { origin, pathname } = new URL(request.url());
    if (origin !== server.url || pathname === "/planted") happened.push(request.url());
  });
  const typed = encodeURIComponent(MARKUP);
  const lists = [
    "/",
    "/tasks",
    "/conversations",
    "/events",
    "/service",
    "/timeline",
    "/actions",
    "/audit",
    "/integrity",
  ];
  try {
    for (const address of [...lists, ...addresses, "/search?q=planted", `/search?q=${typed}`, `/tasks/${typed}`]) {
      await page.goto(server.url + address);
      await expect(page.locator('[data-planted], a[href^="javascript:"]'), address).toHaveCount(0);
      expect(await page.locator("body").textContent(), address).toContain("data-planted");
    }
  } finally {
    await server.stop();
  }
  expect(happened).toEqual([]);
});
