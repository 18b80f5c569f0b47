// Whatever reads a level must make the same of a shape as of its triangles. Each kind is a turned, mirrored hill in a yard.

import RAPIER from "@dimforge/rapier3d-compat";
import * as s from "surefoot";
import { auditLevel } from "surefoot/audit";
import { bakeNavigation, findNearestPoint, findPath } from "surefoot/npc";
import { copyTriangles, createReplay, loadCapture, saveCapture, startRecording, verifyCapture } from "surefoot/replay";
import { describe, expect, test } from "vitest";
import { listMeshTriangles } from "../src/collision/mesh-triangles.ts";
import { at, play, turn } from "./moving.ts";
import { connectWorlds } from "./rapier.ts";
import { SHAPE_KINDS } from "./shape-kinds.ts";
import { floor, toMesh } from "./shapes.ts";

const YARD = toMesh(floor({ x: [-6, 6], z: [-6, 6] }));
const PLACE = { position: at(0.4, 0.6, -0.3), rotation: turn("y", 0.5) };
const SPOTS = Array.from({ length: 49 }, (_, i) => at((i % 7) * 0.61 - 2.3, 9, Math.floor(i / 7) * 0.67 - 1.4));

function createYard(hill: s.MeshOptions, world = s.createWorld()): s.World {
  s.addMesh(world, YARD);
  s.addMesh(world, hill);
  return world;
}

describe.each(Object.entries(SHAPE_KINDS))("%s", (kind, options) => {
  // Where slopes near the limit share a voxel, the order of their triangles decides a bake.
  const scale = at(-1.2, kind === "heightfield" ? 0.2 : 0.8, 1);
  const shaped = { shape: s.createShape(options), ...PLACE, scale };
  const mesh = s.addMesh(s.createWorld(), shaped);
  // The triangles have no surface for each cell.
  const plainParts = mesh.parts.map((part) => ({ ...part, surface: { friction: 1 } }));
  const both = [shaped, listMeshTriangles(mesh, mesh.pose)];

  test("navigation finds the same floors and ways", () => {
    const [found, expected] = both.map((hill) => {
      const navigation = bakeNavigation(createYard({ ...hill, parts: hill === shaped ? plainParts : [] }), {
        links: false,
      });
      const heights = SPOTS.map(({ x, z }) => findNearestPoint(navigation, at(x, 1, z))?.y ?? -1);
      return [findPath(navigation, at(-5, 0, 0), at(5, 0, 0)).length, ...heights];
    });
    expect(found).toEqual(expected.map((it) => expect.closeTo(it, 1)));
  });

  test("an audit finds the same faults", async () => {
    const found = [];
    for (const hill of both) {
      const level = { ...YARD, meshes: [hill], spawns: [{ name: "start", position: at(-5, 0, 0), yaw: 0 }] };
      const { findings } = await auditLevel(level, { threads: 1, budget: 3000 });
      found.push([...new Set(findings.map(({ kind }) => kind))].sort());
    }
    expect(found[0]).toEqual(found[1]);
  });

  test("projectiles bounce the same", () => {
    const [found, expected] = both.map((hill) => {
      const world = createYard(hill);
      const shots = SPOTS.map((position) =>
        s.spawnProjectile(world, { position, velocity: at(0, -20, 0), restitution: 0.5 }),
      );
      play(world, 0.4);
      return shots.flatMap(({ state }) => Object.values(state.position));
    });
    expect(found).toEqual(expected.map((it) => expect.closeTo(it, 4)));
  });

  test("a capture holds it, and plays back exactly", async () => {
    const world = createYard(shaped);
    const recorder = startRecording(world);
    const hero = s.spawnCharacter(world, { position: at(-3, 2, 0) });
    hero.input.move.x = 1;
    play(world, 0.5);
    s.addMovingMesh(world, { ...shaped, position: hero.state.position, key: "late" });
    play(world, 0.3);
    const capture = saveCapture(recorder);
    expect(await verifyCapture(capture)).toMatchObject({ verified: true });
    const copy = s.findMesh(createReplay(loadCapture(capture)).world, mesh.key);
    expect([copy.shape.kind, copyTriangles(copy), copy.parts]).toEqual([
      mesh.shape.kind,
      copyTriangles(mesh),
      mesh.parts,
    ]);
  });

  test("Rapier's copy has the same top", () => {
    const { world, physics, crate } = connectWorlds(60, { filter: () => false });
    // Only meshes that a body comes near are copied.
    const near = crate(0.4, 0.6, 1);
    play(createYard(shaped, world), 0.05);
    const found = SPOTS.map(
      (spot) =>
        physics.castRay(new RAPIER.Ray(spot, at(0, -1, 0)), 20, true, undefined, undefined, undefined, near)
          ?.timeOfImpact,
    );
    expect(found).toEqual(SPOTS.map((spot) => expect.closeTo(s.findFloor(world, spot).distance, 3)));
  });
});

test("navigation has no floor inside a solid", () => {
  const hall = { shape: s.createShape({ box: at(8, 6, 8) }), position: at(0, 2.5, 0) };
  const navigation = bakeNavigation(createYard(hall), { links: false });
  const nearest = findNearestPoint(navigation, at(0.5, 0, 0));
  expect(nearest === null || nearest.x > 4 || nearest.y > 5).toBe(true);
});
