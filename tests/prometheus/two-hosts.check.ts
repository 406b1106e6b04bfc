// Two consoles, a real Prometheus with the shipped rules, and a real Alertmanager, all on loopback.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { parse, stringify } from "yaml";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { receiver } from "../lib/monitor/support";
import { start } from "../support/cli";
import { newHome } from "../support/homes";
import { scratch } from "../support/scratch";
import { startStandIn } from "../support/stand-in";

const SHIPPED = path.join(import.meta.dirname, "../../contrib/prometheus");
const eventually = (check) => vi.waitFor(check, { timeout: 2 * MINUTE, interval: SECOND / 2 });

async function host(...command) {
  const home = newHome();
  const serve = await startStandIn(home);
  home.ask("Are you there?").answer("Yes.");
  const program = start([...command, "--home", home.path, "--metrics-listen", "127.0.0.1:0"]);
  onTestFinished(() => Promise.all([program.stop(), serve.kill()]));
  const address = await eventually(() => /127\.0\.0\.1:\d+(?=\/metrics)/.exec(program.output.stdout)[0]);
  return { address, kill: serve.kill };
}

async function startServer(program, config, flags) {
  const [folder, probe] = [scratch(), net.createServer().listen(0, "127.0.0.1")];
  await once(probe, "listening");
  const address = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), "close");
  fs.writeFileSync(path.join(folder, "config.yml"), stringify(config));
  const child = spawn(program, ["--config.file=config.yml", `--web.listen-address=${address}`, ...flags], {
    cwd: folder,
    stdio: "ignore",
  });
  onTestFinished(() => void child.kill());
  return address;
}

test("a killed serve raises one alert, for its host alone", async () => {
  const [first, second, hook] = [
    await host("watch"),
    await host("serve", "--port", "0", "--no-open"),
    await receiver(),
  ];
  const input = await (await fetch(`http://${first.address}/metrics`)).text();
  expect(spawnSync("promtool", ["check", "metrics"], { input, encoding: "utf8" })).toMatchObject({
    status: 0,
    stderr: "",
  });

  const routing = {
    route: { receiver: "hook", group_wait: "1s", group_interval: "1s" },
    receivers: [{ name: "hook", webhook_configs: [{ url: hook.url }] }],
  };
  const alertmanager = await startServer("prometheus-alertmanager", routing, [
    "--storage.path=data",
    "--cluster.listen-address=",
  ]);
  const config = parse(fs.readFileSync(path.join(SHIPPED, "prometheus.yml"), "utf8"));
  config.global = { scrape_interval: "1s", evaluation_interval: "1s" };
  config.rule_files = config.rule_files.map((name) => path.join(SHIPPED, name));
  config.scrape_configs[0].static_configs = [{ targets: [first.address, second.address] }];
  config.alerting.alertmanagers[0].static_configs = [{ targets: [alertmanager] }];
  const prometheus = await startServer("prometheus", config, ["--storage.tsdb.path=data"]);
  const query = async (expression) =>
    (await (await fetch(`http://${prometheus}/api/v1/query?query=${expression}`)).json()).data.result;

  await eventually(async () =>
    expect((await query("hermit_service_up")).map(({ value }) => value[1])).toEqual(["1", "1"]),
  );
  expect(await query("ALERTS")).toEqual([]);
  await second.kill();
  await eventually(() => expect(hook.bodies).not.toEqual([]));
  const labels = { alertname: "HermitServiceDown", instance: second.address, home: "prod", adapter: "feishu" };
  expect(hook.bodies.flatMap(({ alerts }) => alerts)).toMatchObject([{ status: "firing", labels }]);
  // Nothing else is so much as pending.
  expect(await query("ALERTS")).toMatchObject([{ metric: labels }]);
});
