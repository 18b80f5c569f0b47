import { existsSync } from "node:fs";
import type { AuditResult } from "../../audit/audit.ts";
import type { BaselineEntry } from "../../audit/findings/baseline.ts";
import { isFailure } from "../../audit/findings/finding.ts";
import { type Audit, type AuditOptions, auditLevel, type Finding, formatReport } from "../../audit/index.ts";
import {
  describeCoverage,
  describePlace,
  describePosition,
  describeSize,
  describeVerdict,
} from "../../audit/report/words.ts";
import type { Level } from "../../level/index.ts";
import { blame } from "../errors.ts";
import { EXIT_FINDING, printable } from "../exit.ts";
import { loadGame } from "../game-options.ts";
import { findMapFlags } from "../map-files.ts";
import type { CheckFlags } from "./check.ts";
import { listCommands, quote } from "./commands.ts";
import { readCharacter, readFindings, summarise } from "./files.ts";
import { openMap } from "./map.ts";
import { checkPaths, writeFiles, writesBaseline } from "./outputs.ts";
import type { Outcome, Subject } from "./subject.ts";

/** Of each kind. */
const MAX_LISTED = 10;

async function readBaseline(flags: CheckFlags): Promise<BaselineEntry[]> {
  const { baseline, updateBaseline } = flags;
  if (writesBaseline(flags) && !baseline) {
    throw new Error(`${updateBaseline ? "--update-baseline" : "--accept"} needs --baseline, to name the file.`);
  }
  // One that is to be replaced is read too, so that a slip cannot overwrite some other file.
  return baseline && (!writesBaseline(flags) || existsSync(baseline)) ? (await readFindings(baseline)).findings : [];
}

async function readOptions(flags: CheckFlags, baseline: BaselineEntry[]): Promise<AuditOptions> {
  const { character, setup, budget, seed, threads, scale, up, worldUp } = flags;
  const { features = [], ...saved } = character ? await readCharacter(character) : {};
  const { gravity, tickRate, ...settings } = { ...saved, ...flags.set } as Record<string, number>;
  return {
    settings,
    gravity,
    tickRate,
    features: [...features, ...(flags.features ?? [])],
    baseline,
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

async function openLevel(file: string, flags: CheckFlags, baseline: BaselineEntry[]): Promise<Subject> {
  const options = await readOptions(flags, baseline);
  const { level } = await loadGame({ ...flags, level: file }, { up: flags.worldUp });
  return async () => {
    const audit = await auditWithProgress(level as Level, options);
    return { audit, summary: describeCoverage(audit), formatReport: (report) => formatReport(audit, report) };
  };
}

function toJson(file: string, audit: AuditResult): string {
  const findings = audit.findings.map((finding) => ({ ...finding, capture: undefined }));
  return JSON.stringify(summarise(file, { ...audit, findings }), null, 2);
}

function listFinding(finding: Finding, number: number): string[] {
  const { id, kind, severity, message, cause, remedy } = finding;
  const details = [message, `Cause: ${cause}`, `Size: ${describeSize(finding)}`, `Remedy: ${remedy}`, `Id: ${id}`];
  const heading = `${`${number}.`.padStart(4)} ${severity}: ${kind} at ${describePosition(finding)}, ${describePlace(finding)}`;
  return [heading, ...details.map((line) => `     ${line}`)];
}

/** How to watch and to accept a finding, shown with the first that is new. */
function listSteps(file: string, flags: CheckFlags, { findings }: AuditResult): string[] {
  const first = findings.find(({ accepted }) => !accepted);
  if (!first) return [];
  const { watch, accept } = listCommands(file, flags, first);
  const number = findings.indexOf(first) + 1;
  const hint = flags.report ? [] : ["For pictures, and the commands for each finding, add --report report.html."];
  return [...(watch ? [`To watch ${number}: ${watch}`] : []), `To accept ${number}: ${accept}`, ...hint];
}

function toText(file: string, flags: CheckFlags, { audit, summary }: Outcome): string {
  const counts = new Map<string, number>();
  const lines = audit.findings.flatMap((finding, i) => {
    if (finding.accepted) return [];
    const count = (counts.get(finding.kind) ?? 0) + 1;
    counts.set(finding.kind, count);
    return count > MAX_LISTED ? [] : listFinding(finding, i + 1);
  });
  for (const [kind, count] of counts) {
    if (count > MAX_LISTED)
      lines.push(`     And ${count - MAX_LISTED} more of the kind ${kind}: see --report or --json.`);
  }
  if (flags.accept) lines.push(`Accepted. Give --baseline ${quote(flags.baseline as string)} to every later check.`);
  return [`${file}: ${summary}`, ...lines, ...listSteps(file, flags, audit), describeVerdict(audit)]
    .map(printable)
    .join("\n");
}

/** Gives the new baseline. A run that was cut short drops no entry, since it may not have come that far. */
function acceptAll(audit: AuditResult, baseline: readonly BaselineEntry[] = []): BaselineEntry[] {
  const { findings, coverage } = audit;
  const entries = coverage.complete ? findings : [...baseline, ...findings.filter(({ accepted }) => !accepted)];
  for (const finding of findings) finding.accepted = true;
  audit.passed = coverage.complete;
  return entries;
}

/** Gives the new baseline: the old one, and the findings with those ids. */
function acceptSome(
  audit: AuditResult,
  ids: readonly string[],
  baseline: readonly BaselineEntry[] = [],
): BaselineEntry[] {
  const { findings, coverage } = audit;
  const unknown = ids.find((id) => !findings.some((finding) => finding.id === id));
  if (unknown !== undefined) {
    throw new Error(
      `--accept ${unknown}: no finding has that id. If the level or the options have changed, take the id from a new check.`,
    );
  }
  const added = findings.filter(({ id, accepted }) => !accepted && ids.includes(id));
  for (const finding of added) finding.accepted = true;
  audit.passed = coverage.complete && !findings.some(isFailure);
  return [...baseline, ...added];
}

export async function runCheck(file: string, flags: CheckFlags): Promise<void> {
  const baseline = await readBaseline(flags);
  const mapFlags = await findMapFlags(file, flags);
  const check = await (mapFlags ? openMap(file, flags, mapFlags, baseline) : openLevel(file, flags, baseline));
  await checkPaths(file, flags);
  const outcome = await blame(file, check);
  const { audit } = outcome;
  const { updateBaseline, accept = [] } = flags;
  const entries = updateBaseline ? acceptAll(audit, baseline) : acceptSome(audit, accept, baseline);
  await writeFiles(file, flags, outcome, entries);
  console.log(flags.json ? toJson(file, audit) : toText(file, flags, outcome));
  if (flags.json && !audit.coverage.complete) console.error(describeVerdict(audit));
  if (!audit.passed) process.exitCode = EXIT_FINDING;
}
