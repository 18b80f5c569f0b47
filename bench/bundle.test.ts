import { beforeAll, expect, test } from "vitest";
import { ensureLibraryBuilt } from "../testing/built.ts";
import { bundle, bundleFirstDownload, CORE_ENTRY, listFirstFiles } from "./bundle.ts";

beforeAll(ensureLibraryBuilt);

test("a first game works, and has not grown", async () => {
  const { code, gzippedKilobytes } = await bundle(CORE_ENTRY);
  // The target is 30 kB, and the `size` benchmark reports that it is missed. This keeps the miss from growing.
  expect(gzippedKilobytes).toBeLessThanOrEqual(32.7);

  const { createWorld, addMesh, spawnCharacter, advanceWorld } = await import(
    `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`
  );
  const world = createWorld();
  addMesh(world, { positions: new Float32Array([-9, 0, -9, 0, 0, 9, 9, 0, -9]), indices: new Uint32Array([0, 1, 2]) });
  const hero = spawnCharacter(world, { position: { x: 0, y: 1, z: 0 } });
  for (let tick = 0; tick < 60; tick++) advanceWorld(world, 1 / 60);
  expect(hero.state.support).toBe("ground");
});

test("nothing that the main entry exports pulls in a dependency", async () => {
  const { files } = await bundle('export * from "surefoot";');
  expect(files).toContain("dist/index.js");
  expect(files.filter((file) => !file.startsWith("dist/"))).toEqual([]);
});

const WALLS = ["walls/kick.js", "walls/wall.js"];

test.each([
  ["crouch", []],
  ["dash", ["dash.js"]],
  ["glide", ["glide.js"]],
  ["grapple", ["grapple.js"]],
  ["slide", ["slide.js"]],
  ["zipLine", ["zip-line.js"]],
  ["ledgeHang", ["hang/"]],
  ["vault", ["vault/"]],
  ["wallJump", [...WALLS, "walls/wall-jump.js"]],
  ["wallRun", [...WALLS, "walls/wall-run.js"]],
])("importing %s brings in no code of another move", async (name, own) => {
  const folder = "dist/features/parkour/";
  const { keptFiles } = await bundle(`${CORE_ENTRY} export { ${name} } from "surefoot/features";`);
  const owners = keptFiles
    .filter((file) => file.startsWith(folder))
    .map((file) => own.find((path) => file.startsWith(folder + path)) ?? file);
  expect(new Set(owners)).toEqual(new Set(own));
});

test("a first game has no code that runs features", async () => {
  const { keptFiles } = await bundle(CORE_ENTRY);
  expect(keptFiles).toContain("dist/step.js");
  expect(keptFiles.filter((file) => file.includes("/features/"))).toEqual([]);
});

test.each([
  ["Vite", async (entry) => (await bundleFirstDownload(entry)).files],
  ["esbuild", listFirstFiles],
])("with %s, a page that follows paths on a saved bake downloads no baker and no parkour", async (_, listFiles) => {
  const hasBaker = async (names) => {
    const files = await listFiles(`export { ${names} } from "surefoot/npc";`);
    return files.some((file) =>
      /navcat|bake\/(baker|tile\/tile|rebuild\/rebuild)\.js|links\/links\.js|parkour/.test(file),
    );
  };
  expect(await hasBaker("loadNavigation, findPath, createCrowd, spawnNpc, stepCrowd, setClickToMove")).toBe(false);
  expect(await hasBaker("bakeNavigation")).toBe(true);
});

test("a page that only finds paths on a saved bake has not grown", async () => {
  const { gzippedKilobytes } = await bundleFirstDownload('export { loadNavigation, findPath } from "surefoot/npc";');
  expect(gzippedKilobytes).toBeLessThanOrEqual(82);
});

test("a page that audits levels does not download the code for tile maps", async () => {
  const hasTiles = async (names) => {
    const { keptFiles } = await bundle(`export { ${names} } from "surefoot/audit";`);
    return keptFiles.filter((file) => /^dist\/(grid|tilemap|audit\/tiles)\//.test(file));
  };
  expect(await hasTiles("auditLevel, formatReport")).toEqual([]);
  expect(await hasTiles("auditTileMap")).toContain("dist/grid/rules.js");
});
