import * as s from "surefoot";
import { expect, test } from "vitest";
import { createRandom } from "../../../testing/random.ts";

const at = (x, y, z) => ({ x, y, z });

/** Who has its axis within `reach` of a point, by looking at everyone. */
function listNear(world, point, reach) {
  return world.characters.filter(({ state: { position, up, height }, settings: { radius } }) => {
    const offset = ["x", "y", "z"].map((axis) => point[axis] - position[axis]);
    const along = Math.max(radius, Math.min(offset[0] * up.x + offset[1] * up.y + offset[2] * up.z, height - radius));
    return Math.hypot(offset[0] - up.x * along, offset[1] - up.y * along, offset[2] - up.z * along) < reach + radius;
  });
}

test("queries find just the characters that are there, however they came, went, moved, grew or were restored", () => {
  const random = createRandom("bodies");
  const world = s.createWorld();
  s.addMesh(world, { positions: [-99, 0, -99, 99, 0, -99, 0, 0, 99] });
  const place = () => at(random(-9, 9), random(0, 4), random(-9, 9));
  const spawn = () =>
    Object.assign(s.spawnCharacter(world, { position: place() }).input.move, at(random(-1, 1), 0, random(-1, 1)));
  const anyone = () => world.characters[Math.floor(random(0, world.characters.length))];
  for (let i = 0; i < 30; i++) spawn();
  let saved = s.saveWorld(world);
  const changes = [
    () => Array.from({ length: 9 }, () => s.stepWorld(world)),
    () => s.teleportCharacter(world, anyone(), place()),
    () => s.configureCharacter(world, anyone(), { radius: random(0.2, 0.8), height: random(1.7, 4) }),
    () => s.setCharacterUp(world, anyone(), at(random(-1, 1), 1, 0)),
    () => s.stepCharacter(world, anyone(), world.tick + 1),
    () => [s.removeCharacter(world, anyone()), spawn()],
    () => (saved = s.saveWorld(world)),
    () => s.restoreWorld(world, saved),
  ];
  let met = 0;
  for (let round = 0; round < 400; round++) {
    changes[Math.floor(random(0, changes.length))]();
    const [point, radius] = [place(), random(0.5, 4)];
    const found = s
      .overlapSphereAll(world, point, { radius, characters: true })
      .flatMap((it) => it.character?.id ?? []);
    expect(found.sort((a, b) => a - b)).toEqual(listNear(world, point, radius).map(({ id }) => id));
    met += found.length;

    const { position, up } = anyone().state;
    const from = at(position.x + up.x, position.y + up.y, position.z - 300);
    expect(s.castRay(world, from, at(0, 0, 1), { characters: true, layers: 0 })?.character).toBeTruthy();
  }
  expect(met).toBeGreaterThan(400);
});

test("of two characters at one distance a ray meets the lower id, whichever was filed first", () => {
  for (const side of [1, -1]) {
    const world = s.createWorld({ gravity: 0 });
    const pair = [side, -side].map((x) =>
      s.spawnCharacter(world, { position: at(0.2 * x, 0, 5), blocksCharacters: false }),
    );
    expect(s.castRay(world, at(0, 1, 0), at(0, 0, 1), { characters: true })?.character).toBe(pair[0]);
  }
});
