import { addMesh, type Mesh, removeMesh } from "surefoot";
import { bakeNavigation, loadNavigation, saveNavigation, updateNavigation } from "surefoot/npc";
import { expect, test } from "vitest";
import { worldOf } from "../../../../testing/navigation.ts";
import { createRandom } from "../../../../testing/random.ts";
import { box, floor, toMesh } from "../../../../testing/shapes.ts";
import type { NavMesh } from "../mesh.ts";

const SIDE = 90;

function describeMesh({ polygons, portals, byTile }: NavMesh): string {
  return JSON.stringify([
    polygons.map((it) => ({ ...it, portals: it.portals.map(({ id }) => id), nearWalls: null, nearBrinks: null })),
    portals.map((it) => ({ ...it, from: polygons.indexOf(it.from), to: polygons.indexOf(it.to) })),
    [...byTile].map(([key, own]) => [key, own.map(({ id }) => id)]),
  ]);
}

test("a rebuild gives the mesh that loading would and the links that baking would, and shares the points of far polygons with the old one", () => {
  const random = createRandom("reassemble", 1);
  const world = worldOf([floor({ x: [-SIDE, 0], z: [-20, SIDE] })]);
  // Some lie beyond the floor, so that whole tiles come and go.
  const addSlab = (): Mesh => {
    const [x, z] = [random(-SIDE, 25), random(-20, SIDE)];
    return addMesh(world, toMesh(box([x, 0, z], [x + random(1, 9), random(0.2, 3), z + random(1, 9)])));
  };
  const slabs = Array.from({ length: 40 }, addSlab);
  const navigation = bakeNavigation(world, { cellSize: 0.25 });
  expect(navigation.links.length).toBeGreaterThan(0);

  for (const slab of slabs.slice(0, 12)) {
    const old = navigation.mesh;
    const before = describeMesh(old);
    removeMesh(world, slab);
    addSlab();
    updateNavigation(navigation);

    expect(describeMesh(navigation.mesh)).toBe(describeMesh(loadNavigation(world, saveNavigation(navigation)).mesh));
    expect(describeMesh(old)).toBe(before);
    const oldCorners = new Set(old.polygons.map(({ corners }) => corners));
    expect(navigation.mesh.polygons.some(({ corners }) => oldCorners.has(corners))).toBe(true);
  }
  const fresh = bakeNavigation(world, { cellSize: 0.25 });
  expect(navigation.tiles).toEqual(fresh.tiles);
  expect(navigation.version).toBe(fresh.version);
}, 60_000);
