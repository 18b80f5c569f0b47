import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { Argument, Command, InvalidArgumentError } from "commander";
import { has, sharedPath } from "../testing/needs.ts";
import { formatChart } from "./chart.ts";
import { DRIVERS } from "./drivers/index.ts";
import { formatTable, formatTargets, isMet } from "./report.ts";
import { SCENES } from "./scenes.ts";
import type { Options, Report, Suite } from "./suite.ts";

const SUITES: Suite[] = [
  (await import("./suites/step.ts")).suite,
  (await import("./suites/defaults.ts")).suite,
  (await import("./suites/tilt.ts")).suite,
  (await import("./suites/moves.ts")).suite,
  (await import("./suites/browser.ts")).suite,
  (await import("./suites/scale.ts")).suite,
  (await import("./suites/npcs.ts")).suite,
  (await import("./suites/bake.ts")).suite,
  (await import("./suites/paths.ts")).suite,
  (await import("./suites/trips.ts")).suite,
  (await import("./suites/rest.ts")).suite,
  (await import("./suites/platforms.ts")).suite,
  (await import("./suites/crates.ts")).suite,
  (await import("./suites/build.ts")).suite,
  (await import("./suites/shapes.ts")).suite,
  (await import("./suites/instances.ts")).suite,
  (await import("./suites/edits.ts")).suite,
  (await import("./suites/leaks.ts")).suite,
  (await import("./suites/allocation.ts")).suite,
  (await import("./suites/queries.ts")).suite,
  (await import("./suites/animation.ts")).suite,
  (await import("./suites/retarget.ts")).suite,
  (await import("./suites/views.ts")).suite,
  (await import("./suites/crowd.ts")).suite,
  (await import("./suites/size.ts")).suite,
  (await import("./suites/cells.ts")).suite,
  (await import("./suites/grid.ts")).suite,
  (await import("./suites/record.ts")).suite,
  (await import("./suites/record-idle.ts")).suite,
  (await import("./suites/rollback.ts")).suite,
  (await import("./suites/rapier.ts")).suite,
  (await import("./suites/load.ts")).suite,
  (await import("./suites/verify.ts")).suite,
  (await import("./suites/net.ts")).suite,
  (await import("./suites/interest.ts")).suite,
  (await import("./suites/budget.ts")).suite,
  (await import("./suites/sockets.ts")).suite,
];

type Flags = Partial<Options> & { json?: boolean; chart?: string };

function parseWholeNumber(text: string): number {
  if (!/^\s*[1-9]\d*\s*$/.test(text)) throw new InvalidArgumentError("Expected a whole number above 0.");
  return Number(text);
}

function parseNames(known: string[]): (text: string) => string[] {
  return (text) => {
    const names = text.split(",").map((name) => name.trim().toLowerCase());
    if (!names.every((name) => known.includes(name))) throw new InvalidArgumentError(`Choose from ${known}.`);
    return [...new Set(names)];
  };
}

/** npm moves to the package's folder, and keeps the user's in INIT_CWD. */
function fromUserFolder(path: string): string {
  return resolve(process.env.INIT_CWD ?? "", path);
}

function fillOptions({
  quick = false,
  drivers = Object.keys(DRIVERS),
  scenes,
  counts,
  level,
  seed = 1,
}: Flags): Options {
  return {
    quick,
    drivers,
    scenes: scenes ?? SCENES.filter((scene) => scene !== "level" || level || has("shared")),
    counts: counts ?? (quick ? [100] : [1, 100, 1000]),
    level: level ? fromUserFolder(level) : sharedPath("assets/levels/zdm2.glb"),
    seed,
  };
}

async function runSuites(names: string[], flags: Flags): Promise<void> {
  const options = fillOptions(flags);
  const machine = { node: process.version, cpu: cpus()[0]?.model, cores: cpus().length };
  const print = flags.json ? (): void => {} : console.log;
  const reports: Record<string, Report> = {};

  print(`Node ${machine.node} on ${machine.cores} cores of ${machine.cpu}. Compare only figures from one run.`);
  for (const { name, about, run } of SUITES.filter((suite) => names.length === 0 || names.includes(suite.name))) {
    print(`\n${name}: ${about}\n`);
    const { rows, targets, chart } = await run(options);
    if (chart && flags.chart) writeFileSync(fromUserFolder(flags.chart), formatChart(chart));
    reports[name] = { rows, targets: targets.map((target) => ({ ...target, met: isMet(target) })) };
    print(formatTable(rows));
  }

  const targets = Object.values(reports).flatMap((report) => report.targets);
  if (targets.length > 0) print(`\n${formatTargets(targets)}`);
  if (flags.json) console.log(JSON.stringify({ machine, options, suites: reports }, null, 2));
  if (!targets.every(isMet)) process.exitCode = 1;
}

await new Command("npm run bench --")
  .description("Measures the built package beside other engines. Exits with 1 if a target is missed.")
  .addArgument(new Argument("[suites...]", "all, if none is named").choices(SUITES.map((suite) => suite.name)))
  .option("--quick", "fewer and shorter runs; overstates crashcat, which is slow to warm up")
  .option("--json", "print one JSON object (use npm run --silent)")
  .option("--chart <file.svg>", "draw the step suite's means")
  .option("--drivers <a,b>", `some of ${Object.keys(DRIVERS)}`, parseNames(Object.keys(DRIVERS)))
  .option("--scenes <a,b>", `some of ${SCENES}`, parseNames(SCENES))
  .option("--counts <1,100>", "numbers of characters", (text) => text.split(",").map(parseWholeNumber))
  .option("--level <file>", 'an indoor level for the scene "level"')
  .option("--seed <number>", "changes where characters walk", parseWholeNumber)
  .addHelpText("after", `\nSuites:\n${SUITES.map(({ name, about }) => `  ${name}: ${about}`).join("\n")}`)
  .action(runSuites)
  .parseAsync();
