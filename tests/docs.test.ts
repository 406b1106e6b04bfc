import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { VERDICT_CODES } from "@/lib/diagnosis/verdict";
import { FIGURE_NAMES } from "@/lib/queries/report/model";
import { pages } from "@/server/routes";
import { run } from "./support/cli";

const read = (file) => fs.readFileSync(file, "utf8");
const markdownIn = (folder) =>
  fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".md"))
    .map((name) => path.join(folder, name));
const manual = markdownIn("docs");
const missingFromReference = (names) => names.filter((name) => !read("docs/reference.md").includes(`\`${name}`));

test("every command, option and page is in the reference", async () => {
  const commands = (await run(["--help"])).stdout.match(/(?<=^ {2})(?!help)[a-z]+/gm);
  const helps = await Promise.all(commands.map((command) => run([command, "--help"])));
  const options = helps.flatMap(({ stdout }) => stdout.match(/(?<=^ {2})--[a-z-]+/gm) ?? []);
  const variables = helps.flatMap(({ stdout }) => stdout.match(/HERMIT_[A-Z_]+/g) ?? []);
  const routes = Object.keys(pages)
    .filter((route) => !route.endsWith("/share"))
    .map((route) => route.replace(":id", "ID"));
  expect(commands).toContain("diagnose");
  expect(missingFromReference([...commands, ...options, ...variables, ...routes])).toEqual([]);
});

test("every verdict and figure of the report is in the reference", () => {
  expect(missingFromReference([...VERDICT_CODES, ...FIGURE_NAMES].map((name) => `${name}\``))).toEqual([]);
});

test("the changelog has this version", () => {
  expect(read("CHANGELOG.md")).toContain(`\n## ${JSON.parse(read("package.json")).version}\n`);
});

test.each(["README.md", "README.zh-CN.md"])("%s lists every page of the manual", (readme) => {
  expect(manual.filter((file) => !read(readme).includes(`(${file})`))).toEqual([]);
});

test.each(["docs/architecture.md", "CONTRIBUTING.md"])("%s names only paths that exist", (file) => {
  const paths = read(file).match(/(?<=`)(?:lib|app|components|messages|server|tests|bin|\.ci)\/[\w./-]*/g);
  expect(paths.filter((name) => !name.includes("NAME") && !fs.existsSync(name))).toEqual([]);
});

const anchorsIn = (file) =>
  (read(file).match(/(?<=^#+ ).+/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-"),
  );

test.each([...markdownIn("."), ...manual])("%s has no broken link", (file) => {
  const links = [...read(file).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
  const broken = links.filter(([, name, anchor]) => {
    const target = name ? path.join(path.dirname(file), name) : file;
    return !fs.existsSync(target) || (anchor && !anchorsIn(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
