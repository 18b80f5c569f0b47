// The files that `check` writes, and those that it must leave alone.

import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { BaselineEntry } from "../../audit/findings/baseline.ts";
import type { Finding } from "../../audit/index.ts";
import { toUrl } from "../../base/files/source.ts";
import { type LevelFile, listLevelFiles } from "../level-files.ts";
import { findMapFlags, listMapFiles } from "../map-files.ts";
import { checkOutputs, type FileUse, findTarget, writeOutput } from "../output.ts";
import type { CheckFlags } from "./check.ts";
import { listCommands } from "./commands.ts";
import { appendFindings, formatBaseline, summarise } from "./files.ts";
import type { Outcome } from "./subject.ts";

/** How a report, saved findings and a capture begin. A new, empty file is as harmless to replace. */
const OWN_FILE =
  /^(<!doctype html>.{0,1000}: surefoot check<\/title>|\{\s*"version":\s*\d+,\s*"(file|findings)":|\{"format":"surefoot-capture"|$)/s;

export function writesBaseline({ updateBaseline, accept }: CheckFlags): boolean {
  return !!(updateBaseline || accept);
}

async function listOwnFiles(path: string, flags: CheckFlags): Promise<LevelFile[]> {
  const mapFlags = await findMapFlags(path, flags);
  return mapFlags ? listMapFiles(path, mapFlags) : listLevelFiles(path, { anywhere: true });
}

async function listInputs(level: string, flags: CheckFlags): Promise<FileUse[]> {
  const { baseline, character, setup } = flags;
  const url = toUrl(level);
  const levelFiles = url.protocol === "file:" ? await listOwnFiles(fileURLToPath(url), flags) : [];
  return [
    ...levelFiles.map(({ path }, i) => ({ path, role: i === 0 ? "the level" : "a file of the level" })),
    ...listUse(writesBaseline(flags) ? undefined : baseline, "the baseline"),
    ...listUse(character, "the character's settings"),
    ...listUse(setup, "the setup module"),
  ];
}

function listUse(path: string | undefined, role: string): FileUse[] {
  return path ? [{ path, role }] : [];
}

/** There is no telling which files a setup module imports or reads. */
async function refuseForeign({ path }: FileUse): Promise<void> {
  const target = await findTarget(path);
  if (!target.stats?.isFile() || OWN_FILE.test(await readFile(target.path, "utf8"))) return;
  throw new Error(
    `${path}: \`surefoot check\` did not write it, and the setup module may read it. Choose another name, or delete it.`,
  );
}

function listCaptures(findings: readonly Finding[], folder?: string): (FileUse & { text: string })[] {
  return findings.flatMap(({ kind, capture }, i) =>
    folder && capture ? [{ path: join(folder, `${i + 1}-${kind}.jsonl`), role: "a capture", text: capture }] : [],
  );
}

/** Throws if a file that the flags ask for must not be written. The names of captures come from `findings`. */
export async function checkPaths(level: string, flags: CheckFlags, findings: readonly Finding[] = []): Promise<void> {
  const { report, save, captures, baseline, setup } = flags;
  const outputs = [
    ...listUse(writesBaseline(flags) ? baseline : undefined, "the baseline"),
    ...listUse(report, "the report"),
    ...listUse(save, "the findings"),
    ...listCaptures(findings, captures),
  ];
  if (outputs.length === 0) return;
  await checkOutputs(outputs, await listInputs(level, flags));
  if (setup) for (const output of outputs.slice(writesBaseline(flags) ? 1 : 0)) await refuseForeign(output);
}

/** Writes nothing unless every path is safe. */
export async function writeFiles(
  level: string,
  flags: CheckFlags,
  { audit, formatReport }: Outcome,
  accepted: readonly BaselineEntry[],
): Promise<void> {
  const { report, save, captures, baseline } = flags;
  await checkPaths(level, flags, audit.findings);
  if (report) {
    const page = formatReport({
      title: basename(level),
      commands: (finding) => listCommands(level, flags, finding),
    });
    await writeOutput(report, appendFindings(page, summarise(level, audit)));
  }
  if (save) await writeOutput(save, JSON.stringify(summarise(level, audit)));
  for (const { path, text } of listCaptures(audit.findings, captures)) await writeOutput(path, text);
  // Last, so that a run that fails has accepted nothing.
  if (baseline && writesBaseline(flags)) await writeOutput(baseline, formatBaseline(accepted));
}
