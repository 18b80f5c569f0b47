import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { box, toMesh } from "../../../testing/shapes.ts";
import { vec3 } from "../../base/vector.ts";
import {
  addMesh,
  createWorld,
  hashWorld,
  listProjectiles,
  removeProjectile,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  spawnProjectile,
  stepWorld,
} from "../../index.ts";
import { applySnapshot, takeSnapshot } from "../snapshot/snapshot.ts";

function room() {
  const world = createWorld();
  addMesh(world, toMesh(box([-3, 0, -3], [3, 4, 3])));
  return world;
}

function hashes(world, ticks) {
  return Array.from({ length: ticks }, () => {
    stepWorld(world);
    return hashWorld(world);
  });
}

function volley(world, owner) {
  return [0, 1, 2, 3].map((i) =>
    spawnProjectile(world, {
      position: vec3(0, 1, 0),
      velocity: vec3(9, i, 3 * i),
      restitution: i / 4,
      lifetime: i + 1,
      owner,
    }),
  );
}

test("a restore repeats the same ticks with the same handles, here or in a fresh world", () => {
  const world = room();
  const owner = spawnCharacter(world, { position: vec3() });
  const shots = volley(world, owner);
  hashes(world, 25);
  const saved = saveWorld(world);
  const expected = hashes(world, 120);
  removeProjectile(world, shots[3]);
  spawnProjectile(world, { position: vec3() });

  restoreWorld(world, saved);
  expect(listProjectiles(world).map((shot) => shots.indexOf(shot))).toEqual([0, 1, 2, 3]);
  expect(shots[0].owner).toBe(owner);
  expect(hashes(world, 120)).toEqual(expected);

  const fresh = room();
  restoreWorld(fresh, saved);
  expect(hashes(fresh, 120)).toEqual(expected);
});

test("the hash sees a projectile's state, and a snapshot from before the first removes them all", () => {
  const world = room();
  const [empty, emptyHash] = [saveWorld(world), hashWorld(world)];
  const [shot] = volley(world);
  const before = hashWorld(world);
  shot.state.velocity.z += 1e-12;
  expect(hashWorld(world)).not.toBe(before);
  restoreWorld(world, empty);
  expect(listProjectiles(world)).toEqual([]);
  expect(hashWorld(world)).toBe(emptyHash);
});

test("a snapshot with a faulty projectile is refused, and changes nothing", () => {
  const world = room();
  volley(world);
  const snapshot = takeSnapshot(world);
  snapshot.parts[0].values.pop();
  const [hash] = hashes(world, 1);
  expect(() => applySnapshot(world, snapshot)).toThrow(/settings.layers cannot be undefined/);
  expect(hashWorld(world)).toBe(hash);
});

test("a field that an older version did not save takes its default", () => {
  const world = room();
  const values = [2, "id state.position.y settings.gone settings.radius", 1, 3, true, 0.2];
  applySnapshot(world, { ...takeSnapshot(world), parts: [{ name: "projectiles", version: 1, values }] });
  expect(listProjectiles(world)).toMatchObject([
    { id: 1, state: { position: { x: 0, y: 3 } }, settings: { radius: 0.2, friction: 0.5 } },
  ]);
});

test("only a game that spawns or restores projectiles bundles them", () => {
  const modulesOf = (names) => {
    const stdin = { contents: `export { ${names} } from "../../index.ts";`, resolveDir: import.meta.dirname };
    const { metafile } = buildSync({ stdin, bundle: true, format: "esm", write: false, metafile: true });
    const [{ inputs }] = Object.values(metafile.outputs);
    return Object.keys(inputs)
      .filter((path) => inputs[path].bytesInOutput > 0)
      .join();
  };
  expect(modulesOf("createWorld, addMesh, spawnCharacter, stepWorld, saveWorld")).not.toMatch(/projectile|queries/);
  expect(modulesOf("spawnProjectile")).toMatch(/projectiles\/flight/);
});
