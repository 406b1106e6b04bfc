import fs from "node:fs";
import path from "node:path";

const BROWSER_COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MACOS_BROWSER_PATHS = ["Google Chrome", "Chromium"].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);

/**
 * Returns the path of an installed Chromium or Chrome. If there is none, it returns undefined, and Playwright uses the
 * browser that it downloads itself.
 * @returns {string | undefined}
 */
export function findBrowser() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = BROWSER_COMMANDS.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return [...onPath, ...MACOS_BROWSER_PATHS].find((file) => fs.existsSync(file));
}

/** Options for launching Chromium with its own background network traffic turned off. */
export const launchOptions = {
  executablePath: findBrowser(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};
