import * as s from "surefoot";
import { getLabel } from "surefoot/net";
import { saveCapture, startRecording, verifyCapture } from "surefoot/replay";
import { expect, test } from "vitest";
import { addFloor } from "../../../testing/network.ts";
import { addScaled, vec3 } from "../../base/vector.ts";

function defineGun(phase, options = {}) {
  return s.defineFeature({
    name: "gun",
    version: 1,
    input: { fire: false },
    [phase](step) {
      if (!step.character.input.fire) return;
      const position = addScaled(vec3(), step.character.state.position, step.up, 1);
      s.launchProjectile(step, {
        position,
        velocity: vec3(6, 0, 0),
        gravityScale: 0,
        label: { kind: "bolt" },
        ...options,
      });
    },
  });
}

function setUp(gun, options = {}) {
  const world = s.createWorld({ features: [gun] });
  addFloor(world);
  const hero = s.spawnCharacter(world, { features: [gun], ...options });
  hero.input.fire = true;
  return { world, hero };
}

test.each(["start", "steer", "move", "finish"])(
  "one from %s is the character's, and moves in that tick, with any up",
  (phase) => {
    const { world, hero } = setUp(defineGun(phase), { position: vec3(0, 50, 0), up: vec3(0, 0, 1), gravityScale: 0 });
    s.stepWorld(world);
    const [shot, ...others] = s.listProjectiles(world);
    expect([shot.owner, getLabel(shot), others]).toEqual([hero, { kind: "bolt" }, []]);
    expect(Object.values(shot.state.position)).toEqual([0.1, 50, 1].map((it) => expect.closeTo(it)));
  },
);

test("they are saved with their labels, and replayed", async () => {
  const gun = defineGun("start", { lifetime: 0.2 });
  const [{ world }, { world: other }] = [setUp(gun), setUp(gun)];
  const recorder = startRecording(world, { keyframeTicks: 7 });
  for (let tick = 0; tick < 20; tick++) s.stepWorld(world);
  s.restoreWorld(other, s.saveWorld(world));
  other.characters[0].input.fire = true;
  for (let tick = 0; tick < 5; tick++) for (const it of [world, other]) s.stepWorld(it);
  expect(s.hashWorld(other)).toBe(s.hashWorld(world));
  expect(s.listProjectiles(other).map((it) => getLabel(it).kind)).toEqual(new Array(11).fill("bolt"));
  expect((await verifyCapture(saveCapture(recorder), { features: [gun] })).verified).toBe(true);
});

test("a tick that is run again launches nothing, and a teleport's finish does", () => {
  const { world, hero } = setUp(defineGun("finish"));
  s.stepWorld(world);
  s.stepCharacter(world, hero, 1);
  expect(s.listProjectiles(world)).toHaveLength(1);
  s.teleportCharacter(world, hero, vec3(9, 0, 0));
  expect(s.listProjectiles(world)).toHaveLength(2);
});

test("one with no owner leaves the body that it starts in with no hit", () => {
  const { world, hero } = setUp(defineGun("start", { owner: null, removeOnHit: true }));
  for (let tick = 0; tick < 20; tick++) {
    s.stepWorld(world);
    hero.input.fire = false;
  }
  expect(s.listProjectiles(world).map(({ owner }) => owner)).toEqual([null]);
});

test.each([
  [{ velocity: vec3(Number.NaN, 0, 0) }, /launchProjectile: velocity.x/],
  [{ label: "bolt" }, /launchProjectile: label/],
  [{ restitution: 2 }, /launchProjectile: restitution/],
])("%j is refused, and nothing is launched", (options, message) => {
  const { world } = setUp(defineGun("start", options));
  expect(() => s.stepWorld(world)).toThrow(message);
  expect(() => s.launchProjectile(world, { position: vec3() })).toThrow(/spawnProjectile/);
  expect(s.listProjectiles(world)).toEqual([]);
});
