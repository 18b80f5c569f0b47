import { existsSync } from "node:fs";
import type { BaselineEntry } from "../../audit/findings/baseline.ts";
import { type Audit, type AuditOptions, auditLevel } from "../../audit/index.ts";
import { describeCoverage, describeVerdict, formatPosition } from "../../audit/report/words.ts";
import type { Level } from "../../level/index.ts";
import { blame } from "../errors.ts";
import { EXIT_FINDING, printable } from "../exit.ts";
import { loadGame } from "../game-options.ts";
import type { CheckFlags } from "./check.ts";
import { readCharacter, readFindings, summarise } from "./files.ts";
import { checkPaths, writeFiles } from "./outputs.ts";

/** Of each kind. */
const MAX_LISTED = 10;

async function readOptions(flags: CheckFlags): Promise<AuditOptions> {
  const { character, baseline, updateBaseline, setup, budget, seed, threads, scale, up, worldUp } = flags;
  if (updateBaseline && !baseline) throw new Error("--update-baseline needs --baseline, to name the file.");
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
    worldUp,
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

function toJson(file: string, audit: Audit): string {
  const findings = audit.findings.map((finding) => ({ ...finding, capture: undefined }));
  return JSON.stringify(summarise(file, { ...audit, findings }), null, 2);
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

/** Gives the new baseline. A run that was cut short drops no entry, since it may not have come that far. */
function acceptAll(audit: Audit, baseline: readonly BaselineEntry[] = []): BaselineEntry[] {
  const { findings, coverage } = audit;
  const entries = coverage.complete ? findings : [...baseline, ...findings.filter(({ accepted }) => !accepted)];
  for (const finding of findings) finding.accepted = true;
  audit.passed = coverage.complete;
  return entries;
}

export async function runCheck(file: string, flags: CheckFlags): Promise<void> {
  const options = await readOptions(flags);
  const { level } = await loadGame({ ...flags, level: file }, { up: flags.worldUp });
  await checkPaths(file, flags);
  const audit = await blame(file, () => auditWithProgress(level as Level, options));
  await writeFiles(file, flags, audit, flags.updateBaseline ? acceptAll(audit, options.baseline) : []);
  console.log(flags.json ? toJson(file, audit) : toText(file, audit));
  if (flags.json && !audit.coverage.complete) console.error(describeVerdict(audit));
  if (!audit.passed) process.exitCode = EXIT_FINDING;
}
