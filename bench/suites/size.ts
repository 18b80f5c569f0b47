import { bundle, CORE_ENTRY, MAX_CORE_KILOBYTES, NODE_MODULES } from "../bundle.ts";
import type { Options, Report, Suite } from "../suite.ts";

async function run({ drivers }: Options): Promise<Report> {
  const report: Report = { rows: [], targets: [] };
  for (const driver of drivers) {
    const isOurs = driver === "surefoot";
    const entry = isOurs ? CORE_ENTRY : `export * from "./bench/drivers/${driver}.ts";`;
    const { minifiedKilobytes, gzippedKilobytes } = await bundle(entry, isOurs ? [] : NODE_MODULES);
    report.rows.push({ driver, "minified kB": minifiedKilobytes, "gzipped kB": gzippedKilobytes });
    if (!isOurs) continue;
    report.targets.push({ name: "Core, gzipped", value: gzippedKilobytes, atMost: MAX_CORE_KILOBYTES, unit: "kB" });
  }
  return report;
}

export const suite: Suite = {
  name: "size",
  about: "the download for a level and a character. The peers are whole physics engines; their WebAssembly is inlined.",
  run,
};
