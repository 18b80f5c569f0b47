import { addLadder, addMesh, removeCharacter, spawnCharacter, spawnCrate } from "surefoot";
import { bakeNavigation, createCrowd, sendCharacterTo, sendNpcTo, spawnNpc } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, crowdOn, runCrowd, twoDoors, twoRooms } from "../../../testing/crowds.ts";
import { worldOf } from "../../../testing/navigation.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";

function send(crowd, position, to) {
  const npc = spawnNpc(crowd, { position });
  sendNpcTo(crowd, npc, to, { gait: "run" });
  return npc;
}

test.each(
  Object.entries({
    "a player": (crowd) => spawnCharacter(crowd.world),
    "an NPC that will not give way": (crowd) => spawnNpc(crowd, { givesWay: false }),
    "a crate that will not move": (crowd) => spawnCrate(crowd.world, { position: at(0, 0, 0), pushSpeed: 0 }),
  }),
)("an NPC takes a far door when %s stands in the near one", (_, block) => {
  const crowd = crowdOn(twoDoors(26));
  block(crowd);
  const npc = send(crowd, at(-4, 0, 0), at(4, 0, 0));
  runCrowd(crowd, 25, () => npc.state.result);
  expect(npc.state.result).toBe("arrived");
});

test("it turns back when the near door clears", () => {
  const crowd = crowdOn(twoDoors(60));
  const player = spawnCharacter(crowd.world);
  const npc = send(crowd, at(-4, 0, 0), at(4, 0, 0));
  runCrowd(crowd, 10, () => npc.character.state.position.z > 4);
  removeCharacter(crowd.world, player);
  runCrowd(crowd, 10, () => npc.state.result);
  expect(npc.state.result).toBe("arrived");
});

test.each(
  Object.entries({
    "at its foot": { position: at(0, 0, 1.1) },
    "against its rungs": { position: at(0, 0, 1.6) },
    "on it": { position: at(0, 2.5, 1.6), gravityScale: 0 },
    "at its head": { position: at(0, 4, 2.4) },
  }),
)("it takes another ladder when a player stands %s", (_, player) => {
  const world = worldOf([floor({ x: [-3, 12], z: [-4, 2] }), box([-3, 0, 2], [12, 4, 7])]);
  for (const x of [0, 9]) addLadder(world, { min: at(x - 0.4, 0, 1.9), max: at(x + 0.4, 4, 2) });
  const crowd = createCrowd(world, bakeNavigation(world, { maxDrop: 1 }));
  spawnCharacter(world, player);
  const npc = send(crowd, at(0, 0, -2), at(0, 4, 6));
  runCrowd(crowd, 30, () => npc.state.result);
  expect(npc.state.result).toBe("arrived");
});

test("it takes the far door when the player in the near one fidgets", () => {
  const crowd = crowdOn(twoDoors(26));
  const { input, state } = spawnCharacter(crowd.world);
  const npc = send(crowd, at(-4, 0, 0), at(4, 0, 0));
  runCrowd(crowd, 25, () => {
    Object.assign(input.move, { x: 0.4 * Math.sin(crowd.tick / 8) - state.position.x, z: -state.position.z });
    return npc.state.result;
  });
  expect(npc.state.result).toBe("arrived");
});

test("one that does not avoid others still takes the far door", () => {
  const crowd = crowdOn(twoDoors(26));
  spawnCharacter(crowd.world);
  const npc = spawnNpc(crowd, { position: at(-4, 0, 0), avoids: false });
  sendNpcTo(crowd, npc, at(4, 0, 0), { gait: "run" });
  runCrowd(crowd, 25, () => npc.state.result);
  expect(npc.state.result).toBe("arrived");
});

test("it takes the far door when one that was to open for it stays shut", () => {
  const world = worldOf(twoDoors(26));
  const door = addMesh(world, toMesh(box([-0.2, 0, -0.6], [0.2, 3, 0.6])));
  const crowd = createCrowd(world, bakeNavigation(world, { ignore: [door], links: false }));
  const npc = send(crowd, at(-4, 0, 0), at(4, 0, 0));
  runCrowd(crowd, 25, () => npc.state.result);
  expect(npc.state.result).toBe("arrived");
});

test("it tries door after door until one is free", () => {
  const doors = [0, 6, 12, 18, 24, 30];
  const walls = doors.map((z) => box([-0.2, 0, z - 5.45], [0.2, 4, z - 0.55]));
  const crowd = crowdOn([floor({ x: [-6, 6], z: [-4, 32] }), ...walls]);
  for (const z of doors.slice(0, -1)) spawnCharacter(crowd.world, { position: at(0, 0, z) });
  const npc = send(crowd, at(-4, 0, 0), at(4, 0, 0));
  runCrowd(crowd, 60, () => npc.state.result);
  expect(npc.state.result).toBe("arrived");
});

test("it jumps the gap when a player stands on the bridge", () => {
  const world = worldOf([box([-6, -1, -4], [-1, 0, 8]), box([1, -1, -4], [6, 0, 8]), box([-1, -1, -0.5], [1, 0, 0.5])]);
  const crowd = createCrowd(world, bakeNavigation(world));
  spawnCharacter(world);
  const npc = send(crowd, at(-4, 0, 0), at(4, 0, 0));
  runCrowd(crowd, 25, () => npc.state.result);
  expect(npc.state.result).toBe("arrived");
});

test("two on trips who meet in the only door both get through", () => {
  const crowd = crowdOn(twoRooms(1.1));
  const trips = [-4, 4].map((x) =>
    sendCharacterTo(crowd.navigation, spawnCharacter(crowd.world, { position: at(x, 0, 0) }), at(-x, 0, 0)),
  );
  runCrowd(crowd, 15, () => trips.every(({ result }) => result));
  expect(trips.map(({ result }) => result)).toEqual(["arrived", "arrived"]);
});
