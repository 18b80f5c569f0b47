// Films characters in Chromium, so that their motion can be judged by eye. It writes one sheet for each shot.
// npm run filmstrips -- FOLDER [FILE…] [--only PATTERN]
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { launchChromium, openPage, servePage } from "../../testing/browser.ts";
import type { film } from "./page.ts";
import { SHOTS } from "./shots.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: "string" } } });
const [folder, ...files] = positionals;
if (!folder) throw new Error("Give a folder for the sheets, and then any character files to film with the mannequin.");

const site = await servePage("scripts/filmstrips");
const bodies = ["mannequin", ...files.map((file) => `/files${pathToFileURL(file).pathname}`)];
const browser = await launchChromium();
try {
  const { page, errors } = await openPage(browser, site.url);
  await page.route("**/files/**", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill({ path: fileURLToPath(`file://${pathname.slice("/files".length)}`) });
  });
  mkdirSync(folder, { recursive: true });
  for (const name of Object.keys(SHOTS).filter((it) => new RegExp(values.only ?? "").test(it))) {
    const sheet = await page.evaluate(
      (job) => (globalThis as unknown as { film: typeof film }).film(job.name, job.bodies),
      { name, bodies },
    );
    writeFileSync(join(folder, `${name}.png`), Buffer.from(sheet.split(",")[1], "base64"));
  }
  if (errors.length > 0) throw new Error(errors.join("\n"));
} finally {
  await browser.close();
  site.close();
}
