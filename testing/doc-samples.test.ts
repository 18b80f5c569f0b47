import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { listSources } from "../scripts/project.js";
import { ensureLibraryBuilt } from "./built.ts";
import { compileSamples, findSamples, removeProject, runSample } from "./doc-samples.ts";
import { rootPath } from "./needs.ts";
import { STAND_INS } from "./stand-ins.ts";

const fenced = (code, language = "ts") => `\`\`\`${language}\n${code}\n\`\`\`\n`;

function compilePage(...blocks) {
  const samples = findSamples("page.md", blocks.join(""));
  const project = compileSamples(samples);
  onTestFinished(() => removeProject(project));
  return { project, samples };
}

beforeAll(ensureLibraryBuilt);

describe("the samples in the README and docs/", () => {
  const pages = ["README.md", ...listSources("docs").filter((path) => path.endsWith(".md"))];
  const samples = pages.flatMap((page) => findSamples(page, readFileSync(rootPath(page), "utf8")));
  let project: ReturnType<typeof compileSamples>;
  beforeAll(() => {
    project = compileSamples(samples);
  });
  afterAll(() => removeProject(project));

  test("type-check", () => {
    expect(samples.length).toBeGreaterThan(0);
    expect(project.typeErrors).toBe("");
  });

  test.each(samples.map((sample) => [sample.name, sample]))("%s runs", async (_, sample) => {
    expect(await runSample(project, sample)).toBe("");
  });
});

describe("the sample runner", () => {
  test("finds TypeScript blocks, also in lists and with CRLF, and no others", () => {
    const page = [
      fenced("npm start", "sh"),
      fenced("a"),
      "- item\n  ```ts\n  b\n  ```\n",
      "````md\n",
      fenced("c"),
      "````\n",
    ];
    const samples = findSamples("page.md", page.join("").replaceAll("\n", "\r\n"));
    expect(samples.map(({ name, code }) => `${name} ${code.trim()}`)).toEqual(["page.md:4 a", "page.md:8 b"]);
  });

  test("reports a misuse of the package at its line of the page, and a sample that throws", async () => {
    const misuse = 'import { createWorld } from "surefoot";\ncreateWorld({ tickRate: "fast" });';
    const { project, samples } = compilePage(fenced(misuse), fenced('throw new Error("broken");'));
    expect(project.typeErrors).toMatch(/^page\.md\/1\/sample\.ts\(3,/);
    expect(await runSample(project, samples[1])).toContain("Error: broken");
  });

  test("gives a sample the levels that it names", async () => {
    const levels = Object.keys(STAND_INS).filter((name) => /\.(glb|obj)$/.test(name));
    const loads = levels.map((name) => `await loadLevel("${name}");`).join("");
    const { project, samples } = compilePage(fenced(`import { loadLevel } from "surefoot/level";${loads}`));
    expect(await runSample(project, samples[0])).toBe("");
  });
});
