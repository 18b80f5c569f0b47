import * as s from "surefoot";
import { bakeNavigation, createCrowd, spawnNpc, stepCrowd } from "surefoot/npc";
import { startRecording } from "surefoot/replay";
import { expect, test } from "vitest";
import { at } from "../../../testing/crowds.ts";
import { listSurvivors } from "../../../testing/memory.ts";
import { createNetwork } from "../../../testing/network.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";

test("a hosted, recorded world with NPCs lets go of what has come and gone", async () => {
  const network = createNetwork((world) => s.addMesh(world, toMesh(floor({ x: [0, 9], z: [0, 9] }))));
  const { world } = network;
  const crowd = createCrowd(world, bakeNavigation(world, { links: false }));
  const { client } = network.join({ position: at(1, 0, 1) });
  s.onBeforeTick(world, () => stepCrowd(crowd));
  spawnNpc(crowd, { position: at(3, 0, 3), wanderWhenIdle: true });
  startRecording(world, { seconds: 1 });

  function addAndRemove(x, ticks) {
    const mesh = s.addMesh(world, toMesh(box([x, 0, 1.5], [x + 1, 1, 2.5])));
    const trigger = s.addTrigger(world, { min: at(0, 0, 0), max: at(x, 2, 2) });
    network.run(ticks);
    const copy = s.findMesh(client.world, mesh.key);
    s.removeMesh(world, mesh);
    s.removeTrigger(world, trigger);
    // A client keeps the last shapes that it was sent, up to a limit, so the copy's is left out.
    return [mesh, mesh.shape, trigger, copy].filter(Boolean);
  }

  const survivors = await listSurvivors(() => {
    const gone = Array.from({ length: 100 }, (_, edit) => addAndRemove(1.5 + edit / 50, 4));
    network.run(240);
    const [{ events, edits }] = network.players;
    for (const log of [network.events, events, edits]) log.length = 0;
    return Object.fromEntries(gone.flat().map((it, i) => [i, it]));
  });
  // Lists of what is near a body are overwritten, not cleared, so the last few may linger.
  expect(survivors.length).toBeLessThan(10);
});
