// npm run api [-- --update [--remove]]: checks the public API against docs/api.txt, or brings that list up to date.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createProgram } from "../../src/cli/program.ts";
import { ROOT, run } from "../project.js";
import { listEntries } from "./entries.ts";
import { formatList, judgeList, listUnshown } from "./list.ts";
import { surveyCommands, surveyTypes } from "./survey.ts";

const DOCS = join(ROOT, "docs");
const LIST = join(DOCS, "api.txt");

const { values: flags } = parseArgs({ options: { update: { type: "boolean" }, remove: { type: "boolean" } } });

// Not dist/, which may be stale. `tsc` has the job of finding type errors.
const folder = mkdtempSync(join(tmpdir(), "surefoot-api-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
run(`npx --no -- tsc --project tsconfig.build.json --noCheck --outDir "${folder}"`);

const { sections, faults } = surveyTypes(folder, listEntries());
const pages = readdirSync(DOCS).filter((name) => name.endsWith(".md"));
faults.push(...listUnshown(sections, pages.map((name) => readFileSync(join(DOCS, name), "utf8")).join("\n")));
const list = formatList(sections.set("npx --no -- surefoot", surveyCommands(createProgram())));
const problems = judgeList(readFileSync(LIST, "utf8"), list, flags);
if (flags.update && problems.length === 0) writeFileSync(LIST, list);

for (const line of [...faults, ...problems]) console.error(line);
if (faults.length + problems.length > 0) process.exitCode = 1;
else console.log("docs/api.txt lists the whole public API.");
