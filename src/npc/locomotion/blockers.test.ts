import { addLadder, removeCharacter, spawnCharacter, spawnCrate } from "surefoot";
import { bakeNavigation, createCrowd, sendNpcTo, spawnNpc } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, crowdOn, runCrowd, twoDoors } from "../../../testing/crowds.ts";
import { worldOf } from "../../../testing/navigation.ts";
import { box, floor } from "../../../testing/shapes.ts";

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
