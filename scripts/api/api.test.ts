import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { describe, expect, onTestFinished, test } from "vitest";
import { formatList, judgeList, listUnshown } from "./list.ts";
import { surveyCommands, surveyTypes } from "./survey.ts";

/** Surveys declaration files, given by name, of which `index` is the one subpath. */
function survey(files) {
  const folder = mkdtempSync(join(tmpdir(), "surefoot-survey-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, `${name}.d.ts`), text);
  const { sections, faults } = surveyTypes(folder, { game: "index.d.ts" });
  return { lines: [...sections.values()].flat(), faults };
}

describe("the survey", () => {
  test("lists exports by name with their members, through re-exports and without comments or paths", () => {
    const { lines, faults } = survey({
      index: 'export { type RunOptions, run as go } from "./run.ts"; export * from "./gait.ts";',
      gait: `/** é */ export type Gait = "walk" | "run";
        declare module "./run.ts" { interface RunOptions { /** . */ gait?: Gait } }`,
      run: `/** . */ export interface RunOptions { /** . */ to: { /** . */ x: number; y: number }; }
        /** . */ export declare function run({ to }?: RunOptions): import("./gait.ts").Gait;
        export declare function helper(): void;`,
    });

    expect(faults).toEqual([]);
    expect(lines.join("\n")).toBe(`type Gait =
  | "walk"
  | "run"
function go(options?: RunOptions): Gait
interface RunOptions
  to
    x: number
    y: number
interface RunOptions
  gait?: Gait`);
  });

  test.each([
    ["export declare const a = 1;", "no doc comment on a."],
    ["/** . */ export interface A { /** . */ b: 1; c?(): void }", "no doc comment on A.c."],
    ["/** . */ export declare class A { #private; private b; get c(): 1 }", "no doc comment on A.c."],
    ["/** . */ export type A = Error & { b: 1 };", "no doc comment on A.b."],
    ["interface B {} /** . */ export interface A extends B {}", "no doc comment on B."],
    ['/** . */ export declare const a: import("./b.ts").Stripped;', "a names Stripped, which is tagged as internal."],
    ['export { stripped } from "./b.ts";', "stripped is exported, but tagged as internal."],
  ])("faults %s", (index, fault) => {
    expect(survey({ index, b: "export interface B {}" }).faults).toEqual([`src/index.ts: ${fault}`]);
  });

  test("lists the types that exports name, at any depth, though they are not exported", () => {
    const index = "/** . */ type C = 1; /** . */ type B = C[]; /** . */ export declare function a(b: B): void;";
    expect(survey({ index })).toEqual({ lines: ["function a(b: B): void", "type B = C[]", "type C = 1"], faults: [] });
  });

  test("faults a function that no page shows", () => {
    const sections = new Map([["game", ["function run(): void", "function runFast(): void", "interface Gait"]]]);
    expect(listUnshown(sections, "Call `runFast`.")).toEqual([expect.stringMatching(/^No page shows run\./)]);
  });

  test("faults events that users' compilers would never see", () => {
    const { faults } = survey({ index: "export {};", lost: 'declare module "./index.ts" { interface EventTypes {} }' });
    expect(faults).toEqual([expect.stringMatching(/^src\/lost\.ts: no subpath's types load this file/)]);
  });

  test("lists commands with their arguments, flags and defaults", () => {
    const program = new Command();
    program.command("play").argument("[file]").option("--port <number>", "", "80").option("--json");
    expect(surveyCommands(program)).toEqual(["play [file]", '  --port <number>, default "80"', "  --json"]);
  });
});

describe("the list", () => {
  const list = (...lines) => formatList(new Map([["game", lines]]));
  const before = list("interface A", "  x: number", "interface B");

  test("takes no notice of order or line ends", () => {
    expect(judgeList(before.replaceAll("\n", "\r\n"), list("interface B", "interface A", "  x: number"), {})).toEqual(
      [],
    );
  });

  test("wants what is new to be listed", () => {
    const after = list("interface A", "  x: number", "interface B", "  x: number");

    expect(judgeList(before, after, {})).toEqual([
      "Not listed: game > B > x: number",
      expect.stringMatching(/--update$/),
    ]);
    expect(judgeList(before, after, { update: true })).toEqual([]);
  });

  test.each([[[]], [["  x: string"]]])("lets a member become %j only with --update --remove", (members) => {
    const after = list("interface A", ...members, "interface B");

    for (const flags of [{}, { update: true }, { remove: true }]) {
      expect(judgeList(before, after, flags)).toContain("Gone or changed: game > A > x: number");
    }
    expect(judgeList(before, after, { update: true, remove: true })).toEqual([]);
  });
});
