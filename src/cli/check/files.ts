// The JSON files that `check` reads and writes.

import { readFile } from "node:fs/promises";
import * as v from "valibot";
import type { AuditResult } from "../../audit/audit.ts";
import type { BaselineEntry } from "../../audit/findings/baseline.ts";
import { type FindingKind, KIND_RANKS, SEVERITIES } from "../../audit/findings/finding.ts";
import { messageOf } from "../../base/files/errors.ts";
import { decodeText } from "../../level/format.ts";
import { blame, explainFileError } from "../errors.ts";

/** Of the JSON report, saved findings and the baseline, which are one format with more or fewer fields. */
const FINDINGS_VERSION = 1;

const POINT = v.object({ x: v.number(), y: v.number(), z: v.number() });
const FINDINGS = v.looseObject({
  version: v.literal(FINDINGS_VERSION),
  findings: v.array(
    v.looseObject({
      kind: v.picklist(Object.keys(KIND_RANKS) as FindingKind[]),
      position: POINT,
      severity: v.optional(v.picklist(SEVERITIES)),
      message: v.optional(v.string()),
      extent: v.optional(v.array(POINT)),
    }),
  ),
});
const NEWER_FINDINGS = v.object({ version: v.pipe(v.number(), v.gtValue(FINDINGS_VERSION)) });
const CHARACTER = v.objectWithRest({ features: v.optional(v.array(v.string())) }, v.union([v.number(), v.boolean()]));

/** A report ends with its findings, so that it can be given wherever they can. */
const IN_REPORT = /^<!doctype html>.*\n<!-- findings ([\w+/=]*) -->\s*$/s;

export function appendFindings(report: string, findings: object): string {
  return `${report}<!-- findings ${Buffer.from(JSON.stringify(findings)).toString("base64")} -->\n`;
}

async function readJson(file: string): Promise<unknown> {
  const whole = decodeText(await readFile(file).catch(explainFileError));
  const appended = whole.match(IN_REPORT)?.[1];
  const text = appended ? Buffer.from(appended, "base64").toString() : whole;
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

export function readFindings(file: string): Promise<{ findings: (BaselineEntry & { id?: unknown })[] }> {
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

export function readWalker(file: string): Promise<Record<string, unknown>> {
  return blame(file, async () =>
    parse(await readJson(file), v.looseObject({}), 'an object of settings, such as { "directions": 8 }'),
  );
}

/** What `--save` writes. */
export function summarise(file: string, { passed, seed, spawns, coverage, findings }: AuditResult): object {
  return { version: FINDINGS_VERSION, file, passed, seed, spawns, coverage, findings };
}

/** Keeps what a later check compares and a reviewer reads. A field takes one line, so that a diff is short. */
export function formatBaseline(findings: readonly BaselineEntry[]): string {
  const entries = findings.map(({ kind, severity, position, node, message, extent }) => {
    const fields = Object.entries({ kind, severity, position, node, message, extent })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `\n      "${name}": ${JSON.stringify(value)}`);
    return `\n    {${fields.join(",")}\n    }`;
  });
  return `{\n  "version": ${FINDINGS_VERSION},\n  "findings": [${entries.join(",")}\n  ]\n}\n`;
}
