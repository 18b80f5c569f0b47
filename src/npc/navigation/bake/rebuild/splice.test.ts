import { addMesh, type Mesh, removeMesh, stepWorld } from "surefoot";
import {
  bakeNavigation,
  createCrowd,
  loadNavigation,
  restoreCrowd,
  saveCrowd,
  saveNavigation,
  sendNpcTo,
  spawnNpc,
  stepCrowd,
  updateNavigation,
} from "surefoot/npc";
import { expect, test } from "vitest";
import { worldOf } from "../../../../../testing/navigation.ts";
import { createRandom } from "../../../../../testing/random.ts";
import { box, floor, toMesh } from "../../../../../testing/shapes.ts";
import type { NavMesh } from "../../mesh.ts";

const SIDE = 90;

/** All of a mesh but its ids, which must each be a place in their list. */
function describeMesh({ polygons, portals, byTile }: NavMesh): string {
  const inOrder = [...byTile.values()].flat();
  const ways = inOrder.flatMap((it) => it.portals);
  expect([polygons.length, portals.length]).toEqual([inOrder.length, ways.length]);
  expect(inOrder.every((it) => polygons[it.id] === it) && ways.every((it) => portals[it.id] === it)).toBe(true);
  return JSON.stringify([
    inOrder.map((it) => ({ ...it, id: 0, portals: it.portals.length, nearWalls: null, nearBrinks: null })),
    ways.map((it) => ({ ...it, id: 0, from: inOrder.indexOf(it.from), to: inOrder.indexOf(it.to) })),
    [...byTile.keys()],
  ]);
}

test("a rebuild gives the mesh that loading would and the links that baking would, and leaves far polygons alone", () => {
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
    const oldPortals = new Set(old.portals);
    removeMesh(world, slab);
    addSlab();
    for (let piece = 0; !updateNavigation(navigation, { maxSeconds: 0 }); piece++) {
      if (piece % 200 === 0 && navigation.rebuild) expect(describeMesh(navigation.mesh)).toBe(before);
    }

    expect(describeMesh(navigation.mesh)).toBe(describeMesh(loadNavigation(world, saveNavigation(navigation)).mesh));
    expect(navigation.mesh.portals.some((it) => oldPortals.has(it))).toBe(true);
  }
  const fresh = bakeNavigation(world, { cellSize: 0.25 });
  expect(navigation.tiles).toEqual(fresh.tiles);
  expect(navigation.version).toBe(fresh.version);
}, 60_000);

test("a crowd that is saved just after rebuilds goes on the same on a new bake, whose ids are others", () => {
  const crates = [-14, -3, 9, 16].map((x) => toMesh(box([x, 0, -3], [x + 2, 3, 3])));
  const [rebuilt, fresh] = [[], crates].map((meshes) => {
    const world = worldOf([floor({ x: [-30, 30], z: [-30, 30] })]);
    for (const mesh of meshes) addMesh(world, mesh);
    return createCrowd(world, bakeNavigation(world));
  });
  const run = (crowd, ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      stepCrowd(crowd);
      stepWorld(crowd.world);
    }
    return saveCrowd(crowd);
  };
  for (const z of [-20, 0, 20])
    sendNpcTo(rebuilt, spawnNpc(rebuilt, { position: { x: -28, y: 0, z } }), { x: 28, y: 0, z });
  for (const mesh of crates) {
    run(rebuilt, 20);
    addMesh(rebuilt.world, mesh);
    updateNavigation(rebuilt.navigation);
  }
  expect(rebuilt.navigation.version).toBe(fresh.navigation.version);
  restoreCrowd(fresh, saveCrowd(rebuilt));
  const [ours, theirs] = [rebuilt, fresh].map(({ npcs }) => npcs[0].state.corridor);
  expect([ours.status, theirs.status]).toEqual(["walking", "walking"]);
  expect(theirs.portals).not.toEqual(ours.portals);
  expect(run(fresh, 600)).toEqual(run(rebuilt, 600));
});
