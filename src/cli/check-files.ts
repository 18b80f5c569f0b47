// The JSON files that `check` reads and writes.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import * as v from "valibot";
import { type Finding, type FindingKind, KIND_RANKS } from "../audit/finding.ts";
import { messageOf } from "../files/errors.ts";
import { decodeText } from "../level/format.ts";
import { blame } from "./game-options.ts";

/** Of the JSON report, saved findings and the baseline, which are one format with more or fewer fields. */
export const FINDINGS_VERSION = 1;

const FINDINGS = v.looseObject({
  version: v.literal(FINDINGS_VERSION),
  findings: v.array(
    v.looseObject({
      kind: v.picklist(Object.keys(KIND_RANKS) as FindingKind[]),
      position: v.object({ x: v.number(), y: v.number(), z: v.number() }),
    }),
  ),
});
const NEWER_FINDINGS = v.object({ version: v.pipe(v.number(), v.gtValue(FINDINGS_VERSION)) });
const CHARACTER = v.objectWithRest({ features: v.optional(v.array(v.string())) }, v.union([v.number(), v.boolean()]));
const CAUSES: Record<string, string> = { ENOENT: "there is no such file.", EISDIR: "it is a folder. Give a file." };

function explain(error: NodeJS.ErrnoException): never {
  throw new Error(CAUSES[error.code ?? ""] ?? error.message);
}

async function readJson(file: string): Promise<unknown> {
  const text = decodeText(await readFile(file).catch(explain));
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`it is not valid JSON (${messageOf(cause)}).`, { cause });
  }
}

function parse<Schema extends v.GenericSchema>(json: unknown, schema: Schema, expected: string): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, json);
  if (success) return output;
  throw new Error(`it is not ${expected}. ${v.getDotPath(issues[0]) ?? "The top level"}: ${issues[0].message}.`);
}

export function readFindings(file: string): Promise<{ findings: Pick<Finding, "kind" | "position">[] }> {
  return blame(file, async () => {
    const json = await readJson(file);
    if (v.is(NEWER_FINDINGS, json)) {
      throw new Error(
        `it has format version ${json.version}, and this Surefoot reads ${FINDINGS_VERSION}. Update Surefoot.`,
      );
    }
    return parse(json, FINDINGS, "a file of findings from `surefoot check`");
  });
}

export function readCharacter(file: string): Promise<v.InferOutput<typeof CHARACTER>> {
  return blame(file, async () =>
    parse(await readJson(file), CHARACTER, 'an object of settings, such as { "stepHeight": 0.5 }'),
  );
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
