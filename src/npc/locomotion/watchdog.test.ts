import { addLadder, addMesh, addPlatform, removeMesh } from "surefoot";
import { bakeNavigation, createCrowd, sendNpcTo, spawnNpc } from "surefoot/npc";
import { expect, test } from "vitest";
import { crowdOn, runCrowd } from "../../../testing/crowds.ts";
import { at, twoRooms, worldOf } from "../../../testing/navigation.ts";
import { box, floor, quad, toMesh } from "../../../testing/shapes.ts";

/** A ramp up to a bridge that leads to a tower. The navigation is not told when the bridge is taken away. */
function overBridge() {
  const ramp = quad([-6, 0, -1], [-6, 0, 1], [-2, 2.5, 1], [-2, 2.5, -1]);
  const world = worldOf([floor({ x: [-9, 9], z: [-4, 4] }), ramp, box([3, 0, -1], [5, 2.5, 1])]);
  const deck = toMesh(floor({ x: [-2, 3], z: [-1, 1], y: 2.5 }));
  const bridge = addMesh(world, deck);
  const crowd = createCrowd(world, bakeNavigation(world, { links: false }));
  const npc = spawnNpc(crowd, { position: at(-8, 0, 0) });
  crowd.navigation.follows = false;
  removeMesh(world, bridge);
  sendNpcTo(crowd, npc, at(4, 2.5, 0), { gait: "run" });
  return { crowd, npc, mend: () => addMesh(world, deck) };
}

test("one that goes round and round, and gains nothing, is blocked", () => {
  const { crowd, npc } = overBridge();
  runCrowd(crowd, 90, () => npc.state.result);
  expect(npc.state.result).toBe("blocked");
});

test("a few setbacks are made good", () => {
  const { crowd, npc, mend } = overBridge();
  let falls = 0;
  runCrowd(crowd, 90, () => {
    const hasLanded = crowd.world.events.some((event) => event.type === "land" && event.fallHeight > 1);
    if (hasLanded && ++falls === 4) mend();
    return npc.state.result;
  });
  expect([npc.state.result, falls]).toEqual(["arrived", 4]);
});

test.each([
  [25, "arrived"],
  [Infinity, "blocked"],
])("at a gate that opens after %f s, it ends as %s", (seconds, result) => {
  const world = worldOf(twoRooms(2));
  const poseAt = (t) => ({ position: at(0.1 * Math.sin(t), t < seconds ? 0 : 3, 0) });
  addPlatform(world, { ...toMesh(box([-1.2, 0, -0.1], [1.2, 3, 0.1])), poseAt });
  const crowd = createCrowd(world, bakeNavigation(world));
  const npc = spawnNpc(crowd, { position: at(1, 0, -2) });
  sendNpcTo(crowd, npc, at(1, 0, 2));
  runCrowd(crowd, 60, () => npc.state.result);
  expect(npc.state.result).toBe(result);
});

test("one that is sent again in every tick is seen to make progress", () => {
  const crowd = crowdOn([floor({ x: [-9, 9], z: [-2, 2] })]);
  const npc = spawnNpc(crowd, { position: at(-8, 0, 0) });
  sendNpcTo(crowd, npc, at(8, 0, 0));
  runCrowd(crowd, 15, () => npc.state.result ?? sendNpcTo(crowd, npc, at(8, 0, crowd.tick / 1e5)));
  expect(npc.state.result).toBe("arrived");
});

/** Ladders up a wall, of which the first is spoilt by a mesh that the navigation is not told of. */
function sendUpSpoiltLadder(xs, spoiler) {
  const world = worldOf([floor({ x: [-3, 12], z: [-4, 2] }), box([-3, 0, 2], [12, 4, 7])]);
  for (const x of xs) addLadder(world, { min: at(x - 0.4, 0, 1.9), max: at(x + 0.4, 4, 2) });
  const crowd = createCrowd(world, bakeNavigation(world, { maxDrop: 1 }));
  crowd.navigation.follows = false;
  addMesh(world, toMesh(spoiler(crowd.navigation.links.find(({ start }) => start.x < 1 && start.y < 1).start)));
  const npc = spawnNpc(crowd, { position: at(0, 0, -2) });
  sendNpcTo(crowd, npc, at(0, 4, 6), { gait: "run" });
  runCrowd(crowd, 60, () => npc.state.result);
  return npc.state.result;
}

test.each(
  Object.entries({
    reached: ({ z }) => box([-2, 0, z + 0.15], [2, 6, 2]),
    crossed: () => box([-2, 3.4, 0], [2, 3.5, 2]),
  }),
)("when a link cannot be %s, it takes another, or gives up", (_, spoiler) => {
  expect([sendUpSpoiltLadder([0, 9], spoiler), sendUpSpoiltLadder([0], spoiler)]).toEqual(["arrived", "blocked"]);
});
