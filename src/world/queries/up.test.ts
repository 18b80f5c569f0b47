import * as s from "surefoot";
import { expect, test } from "vitest";
import { ORIGIN, TILT, TILTED_UP, tilt } from "../../../testing/planets.ts";
import { createRandom } from "../../../testing/random.ts";
import { box, floor, terrain, toMesh } from "../../../testing/shapes.ts";
import { multiplyQuat } from "../../base/pose.ts";
import { addScaled, distance, dot, subtractVec3, vec3 } from "../../base/vector.ts";

const QUERIES = { ...s };
const SPIN = { x: 0.3, y: 0.5, z: 0.2, w: 0.9 };
const CASTS = ["castRay", "castSphere", "castCapsule", "castBox"];
const OVERLAPS = ["overlapSphere", "overlapCapsule"];

function createScene(isTilted: boolean, options = {}) {
  const world = s.createWorld(options);
  const at = (vector) => (isTilted ? tilt(vector) : vector);
  const rotation = isTilted ? TILT : undefined;
  const hills = terrain((x, z) => Math.sin(x) * Math.cos(z) - 2, { cell: 1, x: [-6, 6], z: [-6, 6] });
  s.addMesh(world, { ...toMesh(hills), rotation });
  s.addMesh(world, { ...toMesh(floor({ x: [-3, 0], z: [-3, 3] })), rotation, oneWay: true });
  s.addMovingMesh(world, { ...toMesh(box([2, 0, 2], [3, 2, 3])), rotation });
  s.addMesh(world, { shape: s.createShape({ box: vec3(2, 1, 2) }), position: at(vec3(-2, 3, 2)), rotation });
  for (const [i, up] of [vec3(0, 1, 0), vec3(1, 0, 0), vec3(1, -2, 3), tilt(vec3(0, 1, 0), -1)].entries())
    s.spawnCharacter(world, { position: at(vec3(1, 2.5, 2 * i - 5)), up: at(up) });
  return { world, at };
}

test.each([...CASTS, ...OVERLAPS, "findFloor"].flatMap((name) => [name, `${name}All`].filter((it) => it in s)))(
  "%s finds the same in a tilted level, by its option or by the world's up",
  (name) => {
    const random = createRandom(name);
    const pick = () => vec3(random(-4, 4), random(-3, 4), random(-5, 4));
    const scenes = [createScene(false), createScene(true), createScene(true, { up: TILTED_UP })];
    let found = 0;
    for (let trial = 0; trial < 300; trial++) {
      const [from, way] = [pick(), pick()];
      const [upright, ...tilted] = scenes.map(({ world, at }, i) => {
        const options = { characters: true, up: i === 1 ? TILTED_UP : undefined };
        if (name.includes("Box")) options.rotation = i ? multiplyQuat({ ...SPIN }, TILT, SPIN) : SPIN;
        const hits = QUERIES[name](world, at(from), ...(name.startsWith("cast") ? [at(way)] : []), options);
        return [hits ?? []].flat().sort((a, b) => (a.character?.id ?? 0) - (b.character?.id ?? 0));
      });
      found += upright.length;
      for (const hits of tilted) {
        expect(hits.map((it) => it.character?.id)).toEqual(upright.map((it) => it.character?.id));
        for (const [i, hit] of upright.entries()) {
          expect(hits[i].distance ?? hits[i].depth).toBeCloseTo(hit.distance ?? hit.depth, 5);
          // A shape that starts through a face has many deepest points.
          if (!(hit.distance > 0 || hit.character)) continue;
          expect(distance(hits[i].normal, tilt(hit.normal))).toBeLessThan(1e-4);
          // The side of a capsule meets a wall all along a line.
          if (hit.distance > 0 && Math.abs(hit.normal.y) > 1e-9)
            expect(distance(hits[i].point, tilt(hit.point))).toBeLessThan(1e-4);
        }
      }
    }
    expect(found).toBeGreaterThan(20);
  },
);

test("a capsule that is cast at a leaning character stops just touching it", () => {
  const random = createRandom("leaning");
  const pick = () => vec3(random(-1, 1), random(-1, 1), random(-1, 1));
  for (let trial = 0; trial < 200; trial++) {
    const world = s.createWorld();
    const { state } = s.spawnCharacter(world, { up: pick() });
    const options = { characters: true, up: pick() };
    const from = addScaled(vec3(), pick(), vec3(5, 0, 0), 1);
    const hit = s.castCapsule(world, from, vec3(-1, 0, 0), options);
    if (!hit) continue;
    const overlap = (more) => s.overlapCapsule(world, vec3(from.x - hit.distance - more, from.y, from.z), options);
    expect([overlap(-1e-3), overlap(1e-2)?.depth < 0.011]).toEqual([null, true]);
    const along = Math.max(0.35, Math.min(dot(subtractVec3(vec3(), hit.point, state.position), state.up), 1.45));
    expect(distance(hit.point, addScaled(vec3(), state.position, state.up, along))).toBeCloseTo(0.35, 6);
  }
});

test.each([ORIGIN, vec3(0, Number.NaN, 0), null])("an up of %o is refused by name", (up) => {
  expect(() => s.overlapCapsule(s.createWorld(), ORIGIN, { up })).toThrow(/overlapCapsule: up/);
});
