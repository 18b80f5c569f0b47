import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { has, sharedPath } from "../../testing/needs.ts";
import { createReferee, penetration, surfaceAbove, surfaceBelow } from "../../testing/referee.ts";
import { loadLevel } from "./index.ts";

const isPresent = has("shared");
const FOLDERS = ["levels", "gltf-variants", "characters"];

/** The published triangle count and bounds of each file. */
function readFigures() {
  const sections = readFileSync(sharedPath("assets/README.md"), "utf8").split("\n## ");
  return FOLDERS.flatMap((folder) => {
    const section = sections.find((text) => text.startsWith(folder));
    const rows = section.matchAll(/^\| `(.+?)`.*\| (\d+) triangles?; bounds \((.+?)\) to \((.+?)\)/gm);
    return [...rows].map(([, file, count, min, max]) => [`${folder}/${file}`, Number(count), `${min},${max}`]);
  });
}

describe.skipIf(!isPresent)("shared assets", () => {
  const figures = isPresent ? readFigures() : [];

  test("every model has published figures", () => {
    const files = FOLDERS.flatMap((folder) => readdirSync(sharedPath("assets", folder), { recursive: true }));
    expect(figures).toHaveLength(files.filter((file) => /^(?!clips).*\.(glb|gltf|vrm|obj)$/.test(file)).length);
  });

  test.each(figures)("%s has %i triangles and its published bounds", async (file, triangles, bounds) => {
    const level = await loadLevel(sharedPath("assets", file));
    const { min, max } = level.bounds;

    expect(level.indices.length / 3).toBe(triangles);
    expect(level.source).toMatchObject({ triangles, bounds: level.bounds });
    expect([min.x, min.y, min.z, max.x, max.y, max.z]).toEqual(
      bounds.split(",").map((value) => expect.closeTo(Number(value), 2.9)),
    );
  });

  // The heights take in the storeys that are played on, and leave out roofs, pits and the insides of blocks.
  test.each([
    ["zdm2.glb", 1, [-5, 1], false],
    ["recast-nav-test.obj", 1, [-2.4, -2.3], false],
    ["recast-dungeon.obj", 1, [0, 17], true],
    ["pandora.obj", 0.125, [25, 42], true],
    ["navcat-proto-level.glb", 1, [0.4, 0.6], false],
    ["navcat-bridges.glb", 1, [0.9, 1.1], false],
    ["navcat-bridges.glb", 4, [3.9, 4.2], false],
  ])("the spawn found in %s at scale %d is on its main floor, with room", async (file, scale, [low, high], indoors) => {
    const level = await loadLevel(sharedPath("assets/levels", file), { scale });
    const referee = createReferee(level);
    const { x, y, z } = level.spawns[0].position;

    expect(y).toBeGreaterThan(low);
    expect(y).toBeLessThan(high);
    expect(penetration(referee, { x, y: y + 0.01, z }, { radius: 0.5, height: 1.98 })).toBeLessThanOrEqual(0);
    for (const [dx, dz] of [
      [0, 0],
      [0.3, 0],
      [-0.3, 0],
      [0, 0.3],
      [0, -0.3],
    ]) {
      // Tiled floors have grooves up to 10 cm deep between their tiles.
      expect(Math.abs(surfaceBelow(referee, { x: x + dx, y: y + 1, z: z + dz }).y - y)).toBeLessThan(0.1);
    }
    if (indoors) expect(surfaceAbove(referee, { x, y: y + 1, z })).not.toBeNull();
  });

  test("a GLB cut short anywhere is refused by name", async () => {
    const bytes = readFileSync(sharedPath("assets/gltf-variants/interleaved/BoxInterleaved.glb"));
    for (let length = 0; length < bytes.length; length += 7) {
      await expect(loadLevel(bytes.subarray(0, length), { name: "box.glb" })).rejects.toThrow(/^box\.glb: /);
    }
  });

  test.each(["draco/Box", "meshopt/BoxMeshopt"])("ruined compressed data in %s is refused", async (file) => {
    const name = `${file.split("/")[1]}.bin`;
    const files = { [name]: readFileSync(sharedPath(`assets/gltf-variants/${file}.bin`)).fill(255) };
    const loading = loadLevel(sharedPath(`assets/gltf-variants/${file}.gltf`), { files });
    await expect(loading).rejects.toThrow(/cannot be unpacked/);
  });
});
