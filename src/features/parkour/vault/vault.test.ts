import { doubleJump, mantle, vault } from "surefoot/features";
import { expect } from "vitest";
import { scenario } from "../../../../testing/scenario.ts";
import { box, floor, stairs, wall } from "../../../../testing/shapes.ts";

const fence = (height = 1, thickness = 0.3) => box([0, 0, -9], [thickness, height, 9]);
const play = (name, run, options = {}) => scenario(name, run, { rates: [20, 60, 144], feels: ["default"], ...options });
const eventsOf = (walker, type) => walker.path.flatMap(({ events }) => events.filter((event) => event.type === type));

/** Runs at x = 0, and presses jump for one tick, or from then on, once it is within `distance`. */
function runAt({ spawn }, distance, { holds = false, features = [vault], speed = 5, z = 0 } = {}) {
  const walker = spawn([-distance - 2, 0, -z], { features, blocksCharacters: false });
  const run = { x: speed, z };
  walker.hold(2, { ...run, until: ({ x }) => x >= -distance });
  walker.forget();
  walker.hold(0, { ...run, jump: "hold" });
  walker.hold(2, {
    ...run,
    jump: holds ? "hold" : undefined,
    until: ({ x, support }) => x > 3 && support === "ground",
  });
  return walker;
}

const findSlowest = ({ path }, hz) => Math.min(...path.slice(1).map(({ x }, i) => (x - path[i].x) * hz));

const sheet = wall(
  [
    [0, -9],
    [0, 9],
  ],
  { y: [0, 1] },
);
const obstacles = {
  "a wall": fence(),
  "a low one": fence(0.6),
  "the biggest": fence(1.3, 0.8),
  "a sheet": sheet,
  "a rail": box([0, 0.95, -9], [0.05, 1, 9]),
};
for (const [name, shape] of Object.entries(obstacles)) {
  play(`it goes over ${name} at full pace, and lands with no jump and no fall`, (scene) => {
    scene.add(floor(), shape);
    for (const speed of [5, 8]) {
      const walker = runAt(scene, 0.35 + 0.27 * speed, { speed, features: [doubleJump, mantle, vault] });
      expect(walker.events).toEqual(["changeMode", "vault", "leaveGround", "land", "changeMode"]);
      expect(eventsOf(walker, "land")[0].fallHeight).toBe(0);
      expect(findSlowest(walker, scene.hz)).toBeGreaterThan(0.95 * speed);
    }
  });
}

play("however early or late jump is pressed or held, it gets over", (scene) => {
  scene.add(floor(), fence(1.2));
  for (const [distance, holds] of [...[0.3, 0.6, 1, 2, 2.5, 3, 3.5, 4, 4.5].map((it) => [it, false]), [7, true]]) {
    const walker = runAt(scene, distance, { holds });
    expect(walker.now.x, `from ${distance} m`).toBeGreaterThan(3);
    expect(eventsOf(walker, "vault").length).toBeLessThanOrEqual(1);
  }
});

play("met aslant, it keeps its direction", (scene) => {
  scene.add(floor(), fence());
  const walker = runAt(scene, 1.25, { speed: 3.5, z: 3.5 });
  expect(walker.events).toContain("vault");
  expect(findSlowest(walker, scene.hz)).toBeGreaterThan(3.3);
  expect(walker.now.z - walker.path[0].z).toBeCloseTo(walker.now.x - walker.path[0].x, 1);
});

play("over a parapet, the whole drop counts", (scene) => {
  scene.add(floor({ x: [-20, 0.3] }), floor({ y: -4 }), fence());
  const [{ fallHeight }] = eventsOf(runAt(scene, 1.5), "land");
  expect(fallHeight).toBeGreaterThan(4.6);
  expect(fallHeight).toBeLessThan(5.1);
});

const refusals = {
  "too high": [fence(1.5)],
  "high, though low from the top of a jump": [fence(2.1)],
  "too thick": [fence(1, 1.2)],
  "a kerb": [fence(0.3)],
  stairs: [stairs()],
  "a fence before a wall": [fence(), box([1.1, 0, -9], [2, 4, 9])],
  "under a low ceiling": [fence(), box([-1, 2.5, -9], [2, 3, 9])],
  "a fence before a deck": [fence(), box([0.3, 0, -9], [9, 0.9, 9])],
};
for (const [name, shapes] of Object.entries(refusals)) {
  play(`it jumps as usual at what is ${name}`, (scene) => {
    scene.add(floor(), ...shapes);
    const walker = runAt(scene, 1.2, { holds: true });
    expect(walker.events).toContain("jump");
    expect(walker.events).not.toContain("vault");
  });
}

play("it needs jump, a move at the obstacle, and nobody behind that", ({ add, spawn }) => {
  add(floor(), fence());
  const walker = spawn([-2, 0, 0], { features: [vault] });
  walker.hold(1, { x: 5 });
  walker.jump();
  walker.wait(0.1);
  walker.jump({ z: 1 });
  spawn([0.8, 0, walker.now.z]);
  walker.hold(0.3, { x: 5, jump: "hold" });
  expect(walker.events).not.toContain("vault");
});

play("a jump that clears it anyway is left alone", (scene) => {
  scene.add(floor(), fence(0.7));
  expect(runAt(scene, 2.2, { holds: true }).events).toEqual(["jump", "leaveGround", "land"]);
});

const upsets = {
  "something comes in its way": ({ add }) => add(box([0.5, 0, -9], [0.6, 4, 9])),
  "the obstacle is removed": ({ remove }, mesh) => remove(mesh),
};
for (const [name, upset] of Object.entries(upsets)) {
  play(`it gives up when ${name}`, (scene) => {
    scene.add(floor());
    const mesh = scene.add(fence());
    const walker = scene.spawn([-1.2, 0, 0], { features: [vault] });
    walker.hold(0, { x: 5, jump: "hold" });
    expect(walker.character.state.mode).toBe("vault");
    upset(scene, mesh);
    walker.wait(1.5);
    expect(walker.character.state).toMatchObject({ mode: "walk", support: "ground" });
  });
}
