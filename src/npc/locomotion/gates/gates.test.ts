import { addMovingMesh, addTrigger, hashWorld, isInTrigger, moveMesh, teleportCharacter, tweenMesh } from "surefoot";
import { bakeNavigation, createCrowd, restoreCrowd, saveCrowd, sendNpcTo, spawnNpc } from "surefoot/npc";
import { expect, test } from "vitest";
import { runCrowd } from "../../../../testing/crowds.ts";
import { turn } from "../../../../testing/moving.ts";
import { at, worldOf } from "../../../../testing/navigation.ts";
import { box, floor, toMesh } from "../../../../testing/shapes.ts";

/** Runs until every order has ended, and gives the results and any mishaps. */
function finish(crowd, play = () => {}, seconds = 60) {
  const events = runCrowd(crowd, seconds, () => {
    play();
    return crowd.npcs.every(({ state }) => state.result);
  });
  const mishaps = events.map(({ type }) => type).filter((type) => type === "crushed" || type === "npcRescued");
  return [...crowd.npcs.map(({ state }) => state.result), ...mishaps];
}

function send(world, from, to, count = 1) {
  const crowd = createCrowd(world, bakeNavigation(world));
  for (let i = 0; i < count; i++) {
    sendNpcTo(crowd, spawnNpc(crowd, { position: { ...from, x: from.x + i } }), { ...to, x: to.x + i });
  }
  return crowd;
}

/** Rooms 6 m deep along z. Each wall has a door at each of its `xs`, which are far from the straight way at x = 0. */
function buildRooms(walls, count = 1) {
  const pieces = walls.flatMap((xs, i) => {
    const ends = [-13, ...xs.flatMap((x) => [x - 1, x + 1]), 13];
    return ends.flatMap((x, j) => (j % 2 ? [] : [box([x, 0, 6 * i - 0.1], [ends[j + 1], 3, 6 * i + 0.1])]));
  });
  const world = worldOf([floor({ x: [-12, 12], z: [-6, 6 * walls.length] }), ...pieces]);
  const doors = walls.flatMap((xs, i) =>
    xs.map((x) => {
      const shut = at(x - 1, 0, 6 * i);
      const mesh = addMovingMesh(world, { ...toMesh(box([0, 0, -0.05], [2, 3, 0.05])), position: shut });
      return { mesh, shut, mat: addTrigger(world, { position: at(x, 1, 6 * i), radius: 1.5 }) };
    }),
  );
  return { world, doors, crowd: send(world, at(0, 0, -3), at(0, 0, 6 * walls.length - 3), count) };
}

const OPENINGS = {
  slides: (shut, isOpen) => ({ position: { ...shut, x: shut.x + (isOpen ? 2 : 0) } }),
  rises: (shut, isOpen) => ({ position: { ...shut, y: isOpen ? 3 : 0 } }),
  swings: (_, isOpen) => ({ rotation: turn("y", isOpen ? -1.6 : 0) }),
};

function workDoors(world, doors, opening = OPENINGS.slides) {
  for (const { mesh, shut, mat } of doors) {
    const isOpen = world.characters.some((character) => isInTrigger(character, mat));
    tweenMesh(world, mesh, opening(shut, isOpen), { seconds: 0.5 });
  }
}

test.each(Object.entries(OPENINGS))("it goes out of its way to a door that %s for whoever comes", (_, opening) => {
  const { world, doors, crowd } = buildRooms([[9]]);
  expect(finish(crowd, () => workDoors(world, doors, opening))).toEqual(["arrived"]);
});

test("several get through one door after another, and past one that is locked", () => {
  const { world, doors, crowd } = buildRooms([[-5, 9], [-8]], 4);
  expect(finish(crowd, () => workDoors(world, doors.slice(1)), 90)).toEqual(Array(4).fill("arrived"));
});

test("when every door stays shut, it ends as near as it can get", () => {
  const { crowd } = buildRooms([[-5, 9]]);
  expect(finish(crowd)).toEqual(["nearest"]);
  expect(crowd.npcs[0].character.state.position.x).toBeCloseTo(0, 1);
});

test("it does not try a door that would not get it there", () => {
  const { crowd } = buildRooms([[9], []]);
  expect(finish(crowd, undefined, 4)).toEqual(["nearest"]);
});

test("a door that has been told to open is waited at", () => {
  const { world, doors, crowd } = buildRooms([[0]]);
  tweenMesh(world, doors[0].mesh, OPENINGS.rises(doors[0].shut, true), { seconds: 2, delay: 8 });
  expect(finish(crowd)).toEqual(["arrived"]);
});

test("a door that only ever rattles is given up on", () => {
  const { world, doors, crowd } = buildRooms([[0]]);
  const rattle = () => moveMesh(world, doors[0].mesh, { position: { ...doors[0].shut, y: world.tick / 1e5 } });
  expect(finish(crowd, rattle, 40)).toEqual(["nearest"]);
});

const DECK = box([-1.5, -0.2, -1.5], [1.5, 0, 1.5]);
const STOPS = [0, 4, 8];

function buildTower(shape = DECK) {
  const world = worldOf(STOPS.map((y) => box([1.55, y - 0.3, -4], [14, y, 4])));
  const lift = addMovingMesh(world, toMesh(shape));
  const sendLift = (y, delay = 0) => tweenMesh(world, lift, { position: at(0, y, 0) }, { seconds: 2, delay });
  return { world, lift, sendLift, crowd: send(world, at(10, 0, 0), at(10, 8, 0)) };
}

test.each([
  ["slab", DECK],
  ["cabin", [...DECK, ...box([-1.5, 2.4, -1.5], [1.5, 2.5, 1.5])]],
  ["piston", box([-1.5, -9, -1.5], [1.5, 0, 1.5])],
])("it takes a %s that rises when it is stood on", (_, shape) => {
  const { lift, sendLift, crowd } = buildTower(shape);
  const { state } = crowd.npcs[0].character;
  expect(finish(crowd, () => state.groundMesh === lift.id && sendLift(8, 1))).toEqual(["arrived"]);
});

test("it waits for a lift that the game sends round, stays on past the wrong floor, and is saved in mid-ride", () => {
  const { world, sendLift, crowd } = buildTower();
  const play = () => world.tick % 240 === 1 && sendLift([4, 8, 4, 0][Math.floor(world.tick / 240) % 4]);
  runCrowd(crowd, 19, () => void play());
  expect(crowd.npcs[0].state.leg.gate.phase).toBe("ride");
  const [saved, hash] = [saveCrowd(crowd), hashWorld(world)];
  runCrowd(crowd, 1);
  restoreCrowd(crowd, saved);
  expect([crowd.npcs[0].state.leg.gate.phase, hashWorld(world)]).toEqual(["ride", hash]);
  expect(finish(crowd, play)).toEqual(["arrived"]);
});

test.each([
  ["a lift to another floor", DECK, at(-6, 0.05, -6)],
  ["a block that the game may push", box([0, 0, 0], [1.5, 2.5, 1.5]), at(6, 0, -6)],
])("with no way to a roof, it does not try %s", (_, shape, position) => {
  const balcony = box([-9, 3.7, -9], [-7.55, 4, -3]);
  const world = worldOf([floor({ x: [-9, 9], z: [-9, 9] }), box([-2, 0, 4], [2, 6, 8]), balcony]);
  addMovingMesh(world, { ...toMesh(shape), position });
  expect(finish(send(world, at(0, 0, 0), at(0, 6, 6)), undefined, 6)).toEqual(["nearest"]);
});

test("it takes a lift and then a ferry, each of which sets off when it is stood on", () => {
  const world = worldOf(
    [0, 4].map((y) => box([1.55, y - 0.3, -4], [8, y, 4])).concat([box([20, 3.7, -4], [26, 4, 4])]),
  );
  const rides = [
    [at(0, 0, 0), at(0, 4, 0)],
    [at(9.55, 4, 0), at(18.45, 4, 0)],
  ].map(([position, end]) => ({ mesh: addMovingMesh(world, { ...toMesh(DECK), position }), end }));
  const crowd = send(world, at(5, 0, 0), at(23, 4, 0));
  function play() {
    const ride = rides.find(({ mesh }) => mesh.id === crowd.npcs[0].character.state.groundMesh);
    if (ride) tweenMesh(world, ride.mesh, { position: ride.end }, { seconds: 2, delay: 1 });
  }
  expect(finish(crowd, play, 22)).toEqual(["arrived"]);
});

test("it calls a lift to a floor at which that has never stopped", () => {
  const world = worldOf([0, 8, 16].map((y) => box([1.55, y - 0.3, -4], [8, y, 4])));
  const lift = addMovingMesh(world, toMesh(DECK));
  const crowd = send(world, at(6, 8, 0), at(6, 16, 0));
  const { state } = crowd.npcs[0].character;
  const button = addTrigger(world, { position: at(2, 9, 0), radius: 1 });
  function play() {
    const sendLift = (y) => tweenMesh(world, lift, { position: at(0, y, 0) }, { seconds: 2, delay: 1 });
    if (state.groundMesh === lift.id) sendLift(16);
    else if (isInTrigger(crowd.npcs[0].character, button)) sendLift(8);
  }
  expect(finish(crowd, play)).toEqual(["arrived"]);
});

test("one that is teleported out of a doorway does not go back to it", () => {
  const { world, doors, crowd } = buildRooms([[9]]);
  const [{ character, state }] = crowd.npcs;
  runCrowd(crowd, 20, () => workDoors(world, doors) ?? state.leg.gate.phase === "enter");
  teleportCharacter(world, character, at(1, 0, 3));
  expect(finish(crowd, undefined, 2)).toEqual(["arrived"]);
});

test("one that has gone as near as it can says so, though a rebuild has it search again on the way", () => {
  const world = worldOf([floor({ x: [-15, 15], z: [-15, 15] }), box([-2, 0, 4], [2, 6, 8])]);
  const lift = addMovingMesh(world, { ...toMesh(DECK), position: at(-10, 0.05, -10) });
  const crowd = send(world, at(0, 0, 0), at(0, 6, 6));
  tweenMesh(world, lift, { position: at(-10, 4, -10) }, { seconds: 2 });
  expect(finish(crowd, undefined, 6)).toEqual(["nearest"]);
});
