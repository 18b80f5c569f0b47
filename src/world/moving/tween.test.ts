import * as s from "surefoot";
import { saveCapture, startRecording, verifyCapture } from "surefoot/replay";
import { expect, test } from "vitest";
import { box, toMesh } from "../../../testing/shapes.ts";
import { vec3 } from "../../base/vector.ts";

const DECK = toMesh(box([-3, -0.2, -3], [3, 0, 3]));
const QUARTER_TURN = { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 };

function setUp(options = {}) {
  const world = s.createWorld(options);
  const lift = s.addMovingMesh(world, DECK);
  const hero = s.spawnCharacter(world, { position: vec3(2, 0, 0) });
  const arrivals = [];
  const run = (ticks, each = () => {}) => {
    for (let tick = 0; tick < ticks; tick++) {
      each();
      s.stepWorld(world);
      arrivals.push(...world.events.filter(({ type }) => type === "meshArrive").map((event) => event.tick));
    }
  };
  const send = (y, tween) => s.tweenMesh(world, lift, { position: vec3(0, y, 0) }, tween);
  return { world, lift, hero, arrivals, run, send, findHeight: () => s.getMeshPose(world, lift).position.y };
}

test.each([20, 60, 240])("at %i Hz it carries and turns its rider and its trigger, and arrives on time", (tickRate) => {
  const { world, lift, hero, arrivals, run } = setUp({ tickRate });
  const trigger = s.addTrigger(world, { mesh: lift, position: vec3(2, 1, 0), radius: 0.5 });
  s.tweenMesh(world, lift, { position: vec3(40, 10, 0), rotation: QUARTER_TURN }, { seconds: 8 });
  run(9 * tickRate, () => expect(hero.state.support).toBe("ground"));
  for (const { x, z } of [hero.state.position, trigger.position]) expect(Math.hypot(x - 40, z + 2)).toBeLessThan(0.01);
  expect(arrivals).toEqual([8 * tickRate]);
});

test.each([
  ["linear", 4],
  ["smooth", 2.5],
  ["easeIn", 1],
  ["easeOut", 7],
])("with %s, a quarter of the time after its delay takes it %f m of 16", (easing, height) => {
  const { run, send, findHeight } = setUp();
  send(16, { seconds: 4, delay: 0.5, easing });
  run(90);
  expect(findHeight()).toBe(height);
});

test("it is redirected from where it is, goes on if sent again, and stops for moveMesh", () => {
  const { world, lift, arrivals, run, send, findHeight } = setUp();
  run(30, () => send(4, { seconds: 1 }));
  expect(findHeight()).toBe(2);
  run(90, () => send(1, { seconds: 1 }));
  expect([findHeight(), arrivals]).toEqual([1, [90]]);
  send(3, { seconds: 1 });
  run(30);
  s.moveMesh(world, lift, {});
  run(60);
  send(9, { seconds: 0.1 });
  s.removeMesh(world, lift);
  run(9);
  expect(arrivals).toEqual([90]);
});

test("a save from any moment goes on alike in another world, and a capture verifies", async () => {
  const { world, run, send, arrivals } = setUp();
  const recorder = startRecording(world, { keyframeTicks: 16 });
  const plans = {
    2: [3, { seconds: 0.5 }],
    12: [1, { seconds: 0.2, delay: 0.1 }],
    35: [2, { seconds: 0.3 }],
    40: [0, { seconds: 0.1 }],
  };
  const follow = (it) => () => plans[it.world.tick] && it.send(...plans[it.world.tick]);
  const saves = [];
  run(60, () => {
    saves.push(s.saveWorld(world));
    follow({ world, send })();
  });
  expect(arrivals).toEqual([30, 46]);
  for (const [tick, saved] of saves.entries()) {
    const other = setUp();
    s.restoreWorld(other.world, saved);
    other.run(60 - tick, follow(other));
    expect([s.hashWorld(other.world), other.arrivals]).toEqual([
      s.hashWorld(world),
      arrivals.filter((it) => it > tick),
    ]);
  }
  expect((await verifyCapture(saveCapture(recorder))).verified).toBe(true);
});

test("bad input is named, and changes nothing", () => {
  const { world, send } = setUp();
  const wall = s.addMesh(world, { ...DECK, position: vec3(9, 0, 0) });
  const hash = s.hashWorld(world);
  expect(() => send(1)).toThrow(/tweenMesh: seconds/);
  expect(() => send(1, { duration: 1 })).toThrow(/duration.*seconds/);
  expect(() => send(1, { seconds: -1 })).toThrow(/seconds.*-1/);
  expect(() => send(1, { seconds: 1, easing: "bounce" })).toThrow(/easing.*linear/);
  expect(() => send(Number.NaN, { seconds: 1 })).toThrow(/position.y/);
  expect(() => s.tweenMesh(world, wall, {}, { seconds: 1 })).toThrow(/addMovingMesh/);
  expect(s.hashWorld(world)).toBe(hash);
});
