import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type Audit, type AuditOptions, auditLevel, type Finding, formatReport } from "../audit/index.ts";
import { describeCoverage, describeVerdict, formatPosition } from "../audit/words.ts";
import type { Level } from "../level/index.ts";
import { FINDINGS_VERSION, formatBaseline, readCharacter, readFindings, writeOutput } from "./check-files.ts";
import { printable } from "./exit.ts";
import { blame, type GameFlags, loadGame } from "./game-options.ts";

export interface CheckFlags extends GameFlags, Pick<AuditOptions, "features" | "budget" | "seed" | "threads"> {
  json?: boolean;
  report?: string;
  save?: string;
  captures?: string;
  baseline?: string;
  updateBaseline?: boolean;
  character?: string;
  set?: AuditOptions["settings"];
}

const EXIT_FINDING = 1;
/** Of each kind. */
const MAX_LISTED = 10;

async function readOptions(file: string, flags: CheckFlags): Promise<AuditOptions> {
  const { character, baseline, updateBaseline, setup, budget, seed, threads, scale, up } = flags;
  if (updateBaseline && !baseline) throw new Error("--update-baseline needs --baseline, to name the file.");
  if ([flags.report, flags.save].some((output) => output && resolve(output) === resolve(file))) {
    throw new Error(`${file}: writing there would replace the level. Choose another name.`);
  }
  const { features = [], ...saved } = character ? await readCharacter(character) : {};
  const { gravity, tickRate, ...settings } = { ...saved, ...flags.set } as Record<string, number>;
  // One that is to be replaced is read too, so that a slip cannot overwrite some other file.
  const accepted = baseline && (!updateBaseline || existsSync(baseline)) ? (await readFindings(baseline)).findings : [];
  return {
    settings,
    gravity,
    tickRate,
    features: [...features, ...(flags.features ?? [])],
    baseline: accepted,
    setup,
    budget,
    seed,
    threads,
    scale,
    up,
  };
}

async function auditWithProgress(level: Level, options: AuditOptions): Promise<Audit> {
  if (!process.stderr.isTTY) return auditLevel(level, options);
  const { progress } = await import("@clack/prompts");
  const bar = progress({ max: 1, output: process.stderr, onCancel: () => process.exit(130) });
  let shown = 0;
  bar.start("Exploring");
  return auditLevel(level, {
    ...options,
    onProgress({ steps, budget, places }) {
      bar.advance(
        steps / budget - shown,
        `${places.toLocaleString("en")} places, ${Math.floor((100 * steps) / budget)}% of the budget`,
      );
      shown = steps / budget;
    },
  }).finally(() => bar.clear());
}

function toJson(file: string, { passed, seed, spawns, coverage }: Audit, findings: Finding[]): object {
  return { version: FINDINGS_VERSION, file, passed, seed, spawns, coverage, findings };
}

function toText(file: string, audit: Audit): string {
  const counts = new Map<string, number>();
  const lines = audit.findings.flatMap(({ kind, severity, position, node, message, accepted }, i) => {
    if (accepted) return [];
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    const place = `${formatPosition(position)}${node ? `, near ${node}` : ""}`;
    return count > MAX_LISTED ? [] : [`${`${i + 1}.`.padStart(4)} ${severity}: ${kind} at ${place}`, `     ${message}`];
  });
  for (const [kind, count] of counts) {
    if (count > MAX_LISTED)
      lines.push(`     And ${count - MAX_LISTED} more of the kind ${kind}: see --report or --json.`);
  }
  return [`${file}: ${describeCoverage(audit)}`, ...lines, describeVerdict(audit)].map(printable).join("\n");
}

async function writeFiles(file: string, audit: Audit, { report, save, captures }: CheckFlags): Promise<void> {
  if (report) await writeOutput(report, formatReport(audit, { title: basename(file) }));
  if (save) await writeOutput(save, JSON.stringify(toJson(file, audit, audit.findings)));
  for (const [i, { kind, capture }] of audit.findings.entries()) {
    if (captures && capture) await writeOutput(join(captures, `${i + 1}-${kind}.jsonl`), capture);
  }
}

export async function runCheck(file: string, flags: CheckFlags): Promise<void> {
  const options = await readOptions(file, flags);
  const { level } = await loadGame({ ...flags, level: file });
  const audit = await blame(file, () => auditWithProgress(level as Level, options));
  if (flags.baseline && flags.updateBaseline) {
    await writeOutput(flags.baseline, formatBaseline(audit.findings));
    for (const finding of audit.findings) finding.accepted = true;
    audit.passed = true;
  }
  await writeFiles(file, audit, flags);
  const brief = audit.findings.map((finding) => ({ ...finding, capture: undefined }));
  console.log(flags.json ? JSON.stringify(toJson(file, audit, brief), null, 2) : toText(file, audit));
  if (!audit.passed) process.exitCode = EXIT_FINDING;
}
