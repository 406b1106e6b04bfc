import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { findCollieFolders } from "@/lib/collie/folders";
import { parseEnv } from "@/lib/collie/settings";
import { parseSources } from "@/lib/collie/sources";
import { chooseTransport } from "@/lib/collie/transport";
import { scratch } from "../../support/scratch";
import { diagnose } from "./diagnose";
import { makeCollie, newToken, socketAgent, writeFiles } from "./world";

const desk = { name: "desk", kind: "durable", socket: "relative.sock" };
const bare = { name: "desk", kind: "durable" };
const url = "http://127.0.0.1";

describe("finding the folders", () => {
  const userWith = (files) => {
    const home = writeFiles(scratch(), files);
    vi.stubEnv("HOME", home);
    return home;
  };

  test("someone who has no Collie gets null", () => {
    userWith({});
    expect(findCollieFolders({})).toBeNull();
  });

  test("Herdr's folder wins only if it has a .env, and that file can move the state", () => {
    const herdr = ".config/herdr/plugins/config/herdr.collie";
    const home = userWith({ ".config/collie/sources.json": [], [`${herdr}/other`]: "" });
    expect(findCollieFolders({})).toEqual({
      config: `${home}/.config/collie`,
      state: `${home}/.local/state/collie`,
      unit: "collie",
    });
    writeFiles(home, { [`${herdr}/.env`]: "COLLIE_STATE_DIR=~/elsewhere" });
    expect(findCollieFolders({})).toMatchObject({ config: `${home}/${herdr}`, state: `${home}/elsewhere` });
  });

  test("Herdr's own answer comes before the conventional folders", () => {
    const told = scratch();
    userWith({ ".config/herdr/plugins/config/herdr.collie/.env": "" });
    fs.writeFileSync(path.join(process.env.PATH, "herdr"), `#!/bin/sh\necho ${told}\n`, { mode: 0o700 });
    expect(findCollieFolders({}).config).toBe(told);
  });

  test("an instance has its own folder and unit, and its commands name it", async () => {
    userWith({ ".config/herdr/plugins/config/herdr.collie-b/sources.json": "{" });
    vi.stubEnv("COLLIE_INSTANCE", "b");
    const { folders, verdict } = await diagnose(findCollieFolders({}));
    expect(folders.unit).toBe("collie-b");
    expect(verdict.steps.at(-1).command).toBe("COLLIE_INSTANCE=b collie restart");
  });

  test("a named folder must exist, and sources.json stands for its folder", () => {
    const { config } = makeCollie([], { config: { notes: "" } });
    expect(findCollieFolders({ config: `${config}/sources.json` }).config).toBe(config);
    expect(() => findCollieFolders({ config: `${config}/notes` })).toThrow("is not a folder");
    expect(() => findCollieFolders({ config, state: `${config}/gone` })).toThrow("does not exist");
  });
});

describe("what is wrong with a file is named", () => {
  test.each(["sources.json", ".env", "config.toml"])("%s saved as UTF-16", async (name) => {
    const folders = makeCollie(null);
    fs.writeFileSync(path.join(folders.config, name), "\ufeff[]", "utf16le");
    expect((await diagnose(folders)).verdict.text).toContain("saved as UTF-16");
    expect((await diagnose(folders, {}, "zh-CN")).verdict.text).toContain("存成了 UTF-16");
  });

  test("a line of .env that Collie skips, whose token is masked all the same", async () => {
    const token = newToken();
    const env = `# COLLIE_MUX = tmux\r\nCOLLIE_MUX_OTHER = 1\r\nexport COLLIE_DURABLE_TOKEN = "${token}"\r\n`;
    const report = await diagnose(makeCollie(null, { config: { ".env": env, "collie.log": `[durable] ${token}` } }));
    expect(report.codes).toEqual(["file-skipped"]);
    expect(report.verdict.text).toMatch(/line 3 of .*COLLIE_DURABLE_TOKEN=value/);
    expect(JSON.stringify(report)).not.toContain(token);
  });

  test("an agent's address without COLLIE_MUX=durable", async () => {
    const { verdict, rows } = await diagnose(makeCollie(null, { config: { ".env": "COLLIE_DURABLE_SOCKET=a" } }));
    expect([verdict.code, rows]).toEqual(["not-durable-only", []]);
  });

  test("a state folder that is not there", async () => {
    const { codes } = await diagnose({ ...makeCollie([]), state: `${scratch()}/gone` });
    expect(codes).toEqual(["no-agents", "file-absent"]);
  });
});

describe("sources.json", () => {
  test.each([
    [1, "", "it is empty"],
    [1, `\ufeff${JSON.stringify([desk])}`, "byte-order mark"],
    [1, '[\r\n  {"name": "desk"},\r\n]', "not JSON from line 3, column 1"],
    [1, '[{"name": desk}]', "not JSON from line 1, column 11"],
    [1, desk, "must be an array"],
    [2, [desk, []], "entry 1: must be an object"],
    [3, [desk, { ...desk, name: "BAD", sockett: "" }], 'entry 1: unknown field "sockett"'],
    [4, [{ ...desk, name: "desk " }], 'entry 0: "name" must be 1 to 32'],
    [4, [{ ...desk, name: "desk\n" }], 'entry 0: "name" must be 1 to 32'],
    [5, [{ ...desk, kind: "Durable" }], 'entry "desk": "kind" must be'],
    [6, [{ ...desk, url: null }], 'entry "desk": "url" must be a non-empty string'],
    [6, [{ ...desk, socket: " " }], 'entry "desk": "socket" must be a non-empty string'],
    [7, [{ ...desk, url }], "not both"],
    [7, [bare], 'set "socket" or "url"'],
    [8, [{ ...desk, token: "t" }], 'only sent to a "url"'],
    [8, [{ ...bare, url }], '"url" needs "token"'],
    [9, [desk, desk, 7], 'entry "desk": this "name" is used twice'],
  ])("rule %i: %j", async (_, sources, detail) => {
    const { fullRows, verdict } = await diagnose(makeCollie(sources));
    expect(fullRows).toMatchObject([{ check: "sources", status: "error", detail: expect.stringContaining(detail) }]);
    expect(verdict).toMatchObject({ code: "sources-typo", text: expect.stringContaining(detail) });
  });

  test.each([
    ["default", "", "Collie’s own terminal"],
    ["work", "HERDR_SOCKET_PATH=/run/herdr/sessions/work/herdr.sock", "Collie’s own terminal"],
    [
      "default",
      "COLLIE_MUX=durable\nHERDR_SOCKET_PATH=/run/herdr/sessions/work/herdr.sock",
      "the agent set by COLLIE_MUX",
    ],
  ])("rule 10 leads the diagnosis, though the row passes as in Collie: %s %s", async (name, env, owner) => {
    const { row, verdict } = await diagnose(makeCollie([{ ...desk, name }], { config: { ".env": env } }));
    expect(row("sources")).toMatchObject({ status: "ok", code: "name-clash", remedy: null });
    expect(verdict.code).toBe("name-clash");
    expect(verdict.text).toContain(`entry "${name}": this "name" belongs to ${owner}`);
  });

  test("a file that cannot be read is not an absent one", async () => {
    const folders = makeCollie(null);
    expect((await diagnose(folders)).verdict.code).toBe("no-agents");
    fs.symlinkSync("target", path.join(folders.config, "sources.json"));
    expect((await diagnose(folders)).rows).toEqual([]);
    fs.mkdirSync(path.join(folders.config, "target"));
    expect((await diagnose(folders)).row("sources").detail).toContain("cannot be read");
  });

  test("an empty list adds no rows, and COLLIE_PROGRAMS=off only a skipped one", async () => {
    expect((await diagnose(makeCollie([]))).rows).toEqual([]);
    const off = await diagnose(makeCollie("{", { config: { ".env": "COLLIE_PROGRAMS= OFF " } }));
    expect(off.statuses).toEqual(["sources skipped"]);
    expect(off.verdict.code).toBe("programs-off");
    const noFile = await diagnose(makeCollie(null, { config: { ".env": "COLLIE_PROGRAMS=off" } }));
    expect([noFile.rows, noFile.codes]).toEqual([[], ["no-agents"]]);
  });

  test("a linked file is read, and a wide mode is an error that stops no block", async () => {
    const real = path.join(makeCollie([(await socketAgent()).entry()]).config, "sources.json");
    const folders = makeCollie(null);
    fs.symlinkSync(real, path.join(folders.config, "sources.json"));
    fs.chmodSync(real, 0o644);
    const { row } = await diagnose(folders);
    expect(row("sources")).toMatchObject({ status: "error", code: "sources-mode" });
    expect(row("durable-ready:desk").status).toBe("ok");
  });

  test("more agents than the limit are refused", async () => {
    const entries = Array.from({ length: 201 }, (_, n) => ({ ...desk, name: `a${n}` }));
    await expect(diagnose(makeCollie(entries))).rejects.toThrow("the limit is 200 agents");
    await expect(diagnose(makeCollie(`[${" ".repeat(2 ** 20)}]`))).rejects.toThrow("1 MiB");
  });

  test("a stray character is placed exactly, and nothing near it is quoted", () => {
    const text = JSON.stringify([{ ...bare, url, token: newToken() }, desk], null, 2);
    const breaks = [...text.matchAll(/\n/g)].map(({ index }) => index);
    fc.assert(
      fc.property(fc.constantFrom(...breaks), fc.constantFrom(..."x;'#"), (at, stray) => {
        const lines = text.slice(0, at).split("\n");
        const { values } = parseSources(text.slice(0, at) + stray + text.slice(at));
        expect(values).toEqual({ line: lines.length, column: lines.at(-1).length + 1 });
      }),
    );
  });

  test("any text gives entries or a rule", () => {
    fc.assert(
      fc.property(fc.oneof(fc.string(), fc.json()), (text) => {
        const parsed = parseSources(text);
        expect(Array.isArray(parsed) || parsed.key.startsWith("collie.rule.")).toBe(true);
      }),
    );
  });
});

describe("the durable-only form", () => {
  test("its rows have no suffix, and come before the lead's and the file's", async () => {
    const agent = await socketAgent();
    const env = `\ufeff# mine\r\nexport COLLIE_MUX=tmux\r\n\r\nCOLLIE_MUX='durable'\r\nCOLLIE_DURABLE_SOCKET="${agent.socket}" # here\r\nCOLLIE_DURABLE_URL=\r\n`;
    const { statuses } = await diagnose(makeCollie([agent.entry()], { config: { ".env": env } }));
    const block = (suffix) =>
      ["env ok", "socket ok", "url skipped", "token skipped", "hello ok", "ready ok"].map(
        (row) => `durable-${row.replace(" ", `${suffix} `)}`,
      );
    expect(statuses).toEqual([...block(""), "durable-lead skipped", "sources ok", ...block(":desk")]);
  });

  test(".env beats the environment, which beats config.toml", async () => {
    const folders = makeCollie(null, { config: { "config.toml": '[mux]\nmux = "durable"\ndurable_socket = "toml"' } });
    const socket = async () => (await diagnose(folders)).row("durable-env").detail;
    expect(await socket()).toContain("“toml”");
    vi.stubEnv("COLLIE_DURABLE_SOCKET", "environment");
    expect(await socket()).toContain("“environment”");
    writeFiles(folders.config, { ".env": "COLLIE_DURABLE_SOCKET=a#b #c" });
    expect(await socket()).toContain("“a#b”");
  });

  test.each([
    ['[mux]\nmux = "durable"', "COLLIE_DURABLE_SOCKET=a", ".env"],
    ['[mux]\ndurable_socket = "a"', "COLLIE_MUX=durable", "config.toml"],
    ['[mux]\nmux = "durable"\ndurable_url = "a"', "COLLIE_DURABLE_TOKEN=b", ".env"],
  ])("the remedy names a file in which a change takes effect (%#)", async (toml, env, file) => {
    const folders = makeCollie(null, { config: { "config.toml": toml, ".env": env } });
    expect((await diagnose(folders)).verdict.steps[0].text).toContain(path.join(folders.config, file));
  });

  test.each([
    '\ufeff[mux]\r\n\r\nmux = "durable" # mine\r\ndurable_socket = "a.sock"\r\n',
    'mux = { mux = "durable", durable_socket = "\\u0061.sock" }',
    '["mux"]\n"mux" = \'durable\'\ndurable_socket = """\na.sock"""\nnote = """\nmux = "tmux"\n"""',
  ])("config.toml in any spelling: %j", async (toml) => {
    const { row } = await diagnose(makeCollie(null, { config: { "config.toml": toml } }));
    expect(row("durable-env").detail).toContain("“a.sock”");
  });

  test("a config.toml that is not TOML is placed, and not quoted", async () => {
    const token = newToken();
    const config = { "config.toml": `[mux]\ndurable_token = x${token}`, "collie.log": `[durable] x${token}` };
    const report = await diagnose(makeCollie(null, { config }));
    expect(report.verdict).toMatchObject({ code: "file-not-toml", text: expect.stringContaining("line 2, column 17") });
    expect(JSON.stringify(report)).not.toContain(token);
  });

  test("a quoted value comes back as it was written", () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), (value, noise) => {
        const line = `${JSON.stringify(value)} # "note"`;
        expect(parseEnv(`${noise}\r\nexport KEY=${line}\r\n`).get("KEY")).toBe(value);
      }),
    );
  });
});

test.each(["?", "#", "/?#"])("a URL that ends in a bare %s is accepted, as Collie accepts it", (ending) => {
  const entry = { name: "a", socket: null, url: `https://agent.example${ending}`, token: "x".repeat(40) };
  expect(chooseTransport(entry)).toMatchObject({ base: "https://agent.example", urlFault: null });
});
