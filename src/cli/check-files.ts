// The JSON files that `check` reads and writes.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import * as v from "valibot";
import { FINDING_KINDS } from "../audit/finding.ts";
import type { Finding } from "../audit/index.ts";
import { decodeText } from "../level/format.ts";
import { blame } from "./game-options.ts";

/** Of the JSON report, saved findings and the baseline, which are one format with more or fewer fields. */
export const FINDINGS_VERSION = 1;

const FINDINGS = v.looseObject({
  version: v.literal(FINDINGS_VERSION),
  findings: v.array(
    v.looseObject({
      kind: v.picklist(FINDING_KINDS),
      position: v.object({ x: v.number(), y: v.number(), z: v.number() }),
    }),
  ),
});
const CHARACTER = v.objectWithRest({ features: v.optional(v.array(v.string())) }, v.union([v.number(), v.boolean()]));
const CAUSES: Record<string, string> = { ENOENT: "there is no such file.", EISDIR: "it is a folder. Give a file." };

function explain(error: NodeJS.ErrnoException): never {
  throw new Error(CAUSES[error.code ?? ""] ?? error.message);
}

function readJson<Schema extends v.GenericSchema>(
  file: string,
  schema: Schema,
  expected: string,
): Promise<v.InferOutput<Schema>> {
  return blame(file, async () => {
    const { success, output, issues } = v.safeParse(
      schema,
      JSON.parse(decodeText(await readFile(file).catch(explain))),
    );
    if (success) return output;
    throw new Error(`it is not ${expected}. ${v.getDotPath(issues[0]) ?? "The top level"}: ${issues[0].message}.`);
  });
}

export function readFindings(file: string): Promise<{ findings: Pick<Finding, "kind" | "position">[] }> {
  return readJson(file, FINDINGS, "a file of findings from `surefoot check`");
}

export function readCharacter(file: string): Promise<v.InferOutput<typeof CHARACTER>> {
  return readJson(file, CHARACTER, 'an object of settings, such as { "stepHeight": 0.5 }');
}

export function writeOutput(file: string, text: string): Promise<void> {
  return blame(file, async () => {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text).catch(explain);
  });
}

/** Keeps just what a reviewer needs to see in a diff. */
export function formatBaseline(findings: readonly Finding[]): string {
  const entries = findings.map(({ kind, position, node, message }) => ({ kind, position, node, message }));
  return `${JSON.stringify({ version: FINDINGS_VERSION, findings: entries }, null, 2)}\n`;
}
