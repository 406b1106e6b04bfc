// Bundles the command line, the server and their workers into dist/.
import fs from "node:fs";
import { build } from "esbuild";
import { bundleOptions, fastStartBundleOptions, writeStyles } from "./bundle-options.js";

const PACKAGE_FOLDER_PATTERN = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE_PATTERN = /^(?:licen[sc]e|copyright|copying|notice)\b/i;

/**
 * Collects the licence notices of all bundled packages into one file, since their licences require that.
 * @param {string[]} bundledFiles
 */
function writeLicenceNotices(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER_PATTERN.exec(file) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`, "utf8"));
    const files = fs.readdirSync(folder).filter((file) => LICENCE_FILE_PATTERN.test(file));
    const texts = files.map((file) => fs.readFileSync(`${folder}/${file}`, "utf8").trim());
    return [`=== ${name} ${version} (${license}) ===`, ...texts].join("\n\n");
  });
  fs.writeFileSync("dist/THIRD-PARTY-NOTICES.txt", `${notices.join("\n\n")}\n`);
}

fs.rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({ ...bundleOptions("production"), metafile: true });
await build(fastStartBundleOptions);
// Add Lucide's licence explicitly. Its code is not bundled, but its icons are embedded in the style sheet.
writeLicenceNotices([...Object.keys(metafile.inputs), "node_modules/lucide-react"]);
await writeStyles();
