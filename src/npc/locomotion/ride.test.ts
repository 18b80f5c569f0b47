import { addPlatform } from "surefoot";
import { explainNpc, sendNpcTo, spawnNpc } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, crowdOn, gapTo, ofType, runCrowd } from "../../../testing/crowds.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";

const MISHAPS = ["npcRescued", "npcMisplaced", "npcGaveUp", "leaveGround"];
const listMishaps = (events) => events.map(({ type }) => type).filter((type) => MISHAPS.includes(type));

/** A platform 4 m wide, which at the origin lies beside a floor. `offset` is where it starts, for four seconds. */
function withPlatform(offset, comes = true) {
  const crowd = crowdOn([floor({ x: [2.05, 12], z: [-5, 5] })]);
  addPlatform(crowd.world, {
    ...toMesh(box([-2, -0.2, -2], [2, 0, 2])),
    poseAt(seconds, { position }) {
      const share = comes ? Math.max(0, Math.min(1, 3 - seconds / 2)) : 1;
      Object.assign(position, at(offset.x * share, offset.y * share, 0));
    },
  });
  return crowd;
}

test.each([
  ["a lift from above", at(0, 4, 0)],
  ["a lift from below", at(0, -1, 0)],
  ["a ferry", at(-3, 0, 0)],
])("sent from %s, it waits for the floor and then steps off", (_, offset) => {
  const crowd = withPlatform(offset);
  const npc = spawnNpc(crowd, { position: offset });
  sendNpcTo(crowd, npc, at(8, 0, 3));
  const events = runCrowd(crowd, 3);
  expect(gapTo(npc, offset)).toBeLessThan(0.01);
  expect(explainNpc(crowd, npc)).toContain("on a platform");
  events.push(...runCrowd(crowd, 12));
  expect([npc.state.result, listMishaps(events)]).toEqual(["arrived", []]);
});

test("on a platform that never comes to a floor, an order is given up and a wanderer is left alone", () => {
  const crowd = withPlatform(at(0, 9, 0), false);
  const [sent, wanderer] = [-1, 1].map((z) => spawnNpc(crowd, { position: at(0, 9, z), wanderWhenIdle: z > 0 }));
  sendNpcTo(crowd, sent, at(8, 0, 0));
  const events = runCrowd(crowd, 31);
  expect(listMishaps(events)).toEqual(["npcGaveUp"]);
  expect(ofType(events, "npcGaveUp")[0].reason).toBe("offMesh");
  expect(gapTo(wanderer, at(0, 9, 1))).toBeLessThan(0.01);
});

test("a wanderer spawned on a lift makes its home where the lift sets it down", () => {
  const crowd = crowdOn([floor()]);
  addPlatform(crowd.world, {
    ...toMesh(box([-1, -0.1, -1], [1, 0, 1])),
    poseAt(seconds, { position }) {
      position.y = Math.max(0.1, 9 - 3 * seconds);
    },
  });
  const npc = spawnNpc(crowd, { position: at(0, 9, 0), wanderWhenIdle: true });
  expect(listMishaps(runCrowd(crowd, 8))).toEqual([]);
  expect(npc.state.home.y).toBeCloseTo(0);
  expect(gapTo(npc, npc.state.home)).toBeGreaterThan(1);
});

test("it walks over a platform that lies on the floor", () => {
  const crowd = crowdOn([floor()]);
  addPlatform(crowd.world, { ...toMesh(box([-2, 0, -2], [2, 0.2, 2])), poseAt() {} });
  const npc = spawnNpc(crowd, { position: at(0, 0.2, 0) });
  sendNpcTo(crowd, npc, at(5, 0, 0));
  runCrowd(crowd, 4);
  expect(npc.state.result).toBe("arrived");
});

const LIFT_FLOOR = box([-2, -0.2, -2], [2, 0, 2]);
const BACK_WALL = box([-2, 0, -2], [-1.9, 2.5, 2]);
const SIDE_WALLS = [box([-2, 0, -2], [2, 2.5, -1.9]), box([-2, 0, 1.9], [2, 2.5, 2])];
const DOORWAY = [box([1.9, 0, -2], [2, 2.5, -0.6]), box([1.9, 0, 0.6], [2, 2.5, 2])];
const LOBBY = floor({ x: [2.05, 9], z: [-9, 9] });
const ROUND_SHAFT = [
  LOBBY,
  floor({ x: [-9, -2.05], z: [-9, 9] }),
  floor({ x: [-2.05, 2.05], z: [2.05, 9] }),
  floor({ x: [-2.05, 2.05], z: [-9, -2.05] }),
];

/** A lift that comes down from 4 m, and stays. */
function withLift(level, cabin) {
  const crowd = crowdOn(level);
  addPlatform(crowd.world, {
    ...toMesh(...cabin),
    poseAt(seconds, { position }) {
      position.y = Math.max(0, 4 - 2 * seconds);
    },
  });
  return crowd;
}

test.each([
  ["the cabin's wall", ROUND_SHAFT, [LIFT_FLOOR, BACK_WALL, ...SIDE_WALLS, ...DOORWAY]],
  ["the shaft's wall", [...ROUND_SHAFT, box([-2.15, 0, -2], [-2.05, 9, 2])], [LIFT_FLOOR]],
  ["a gap", [LOBBY, floor({ x: [-9, -3.2], z: [-9, 9] })], [LIFT_FLOOR]],
])("when %s cuts off the nearest floor, it leaves by another way", (_, level, cabin) => {
  for (const z of [-1.2, 0, 0.7]) {
    const crowd = withLift(level, cabin);
    const npc = spawnNpc(crowd, { position: at(-1.4, 4, z) });
    sendNpcTo(crowd, npc, at(6, 0, 0));
    expect([listMishaps(runCrowd(crowd, 15)), npc.state.result]).toEqual([[], "arrived"]);
  }
});

test("one that is shut in a cabin waits, and is not teleported", () => {
  const crowd = withLift(ROUND_SHAFT, [LIFT_FLOOR, BACK_WALL, ...SIDE_WALLS, box([1.9, 0, -2], [2, 2.5, 2])]);
  const npc = spawnNpc(crowd, { position: at(0, 4, 0), patrol: [at(6, 0, 0), at(6, 0, 5)] });
  expect(listMishaps(runCrowd(crowd, 15))).toEqual([]);
  expect(gapTo(npc, at(0, 0, 0))).toBeLessThan(0.01);
});

test.each([{ wanderWhenIdle: true }, { patrol: [at(6, 0, 0), at(6, 0, 5)] }])(
  "spawned on a lift with %j, it makes its home on the floor beside that",
  (options) => {
    const crowd = withLift([LOBBY], [LIFT_FLOOR]);
    const npc = spawnNpc(crowd, { position: at(0, 4, 0), ...options });
    expect(listMishaps(runCrowd(crowd, 8))).toEqual([]);
    expect(npc.state.home.y).toBeCloseTo(0);
    expect(Math.min(npc.state.home.x, npc.character.state.position.x)).toBeGreaterThan(2);
  },
);
