// The glider, the rope and the cable, online and in captures.
import {
  addMesh,
  addPlatform,
  addWind,
  addZipLine,
  createWorld,
  getFeatureState,
  listWinds,
  listZipLines,
  spawnCharacter,
  stepWorld,
  type World,
} from "surefoot";
import { doubleJump, glide, grapple, zipLine } from "surefoot/features";
import { saveCapture, startRecording, verifyCapture } from "surefoot/replay";
import { expect, test } from "vitest";
import { createNetwork, eventsOf, remoteOf } from "../../../testing/network.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";

const at = (x: number, y: number, z: number) => ({ x, y, z });
const features = [glide, grapple, zipLine, doubleJump];
const START = at(-1, 20, 0);
const TICKS = 900;

function build(world: World): void {
  addMesh(world, toMesh(floor({ x: [-200, 200], z: [-50, 50] }), box([-3, 0, -9], [1, 20, 9])));
  const keyframes = [0, 5].map((time) => ({ time, position: at(0, 0, time / 2) }));
  addPlatform(world, { ...toMesh(box([20, 30, -20], [90, 31, 20])), keyframes, loop: "pingPong" });
}

function furnish(world: World): void {
  addZipLine(world, { from: at(0, 22, 0), to: at(25, 18, 0) });
  addWind(world, { min: at(40, 0, -20), max: at(60, 25, 20), velocity: at(0, 4, 1) });
}

/** Walks on to the cable, swings from the moving roof, reels in a little, and glides down. */
function play(input, tick: number): void {
  input.move.x = tick > 60 ? 1 : 0;
  Object.assign(input.aim, at(1, 1.2, 0));
  input.grapple = tick > 250 && tick < 330;
  input.reel = tick > 270 && tick < 290;
  input.glide = tick > 340 && tick < 600;
}

test("a lone player is never corrected, and an onlooker sees each move begin and end once", () => {
  const network = createNetwork(build, { features });
  const player = network.join({ features, position: START }, { latency: 0.05 });
  const onlooker = network.join({ position: at(30, 0, 30) }, { latency: 0.05 });
  network.run(30);
  furnish(network.world);
  network.run(30);
  const { world } = player.client;
  expect([listZipLines(world).length, listWinds(world).length]).toEqual([1, 1]);
  const { corrections } = player.client.stats;
  network.run(TICKS, (tick) => {
    play(player.client.character?.input, tick);
    if (tick !== 320) return;
    const [seen, real] = [remoteOf(onlooker, player.body), player.body].map((it) => getFeatureState(it, grapple).rope);
    expect(seen).toMatchObject({
      mesh: real.mesh,
      anchor: { x: expect.closeTo(real.anchor.x), y: expect.closeTo(30) },
    });
  });
  expect(player.client.stats.corrections).toBe(corrections);
  for (const { events } of [network, player, onlooker]) {
    const modes = eventsOf(events, player.body, "changeMode").map((event) => "to" in event && event.to);
    expect(modes).toEqual(["zip", "walk", "grapple", "walk", "glide", "walk"]);
    expect(["zip", "grapple", "glide"].map((type) => eventsOf(events, player.body, type).length)).toEqual([1, 1, 1]);
  }
  const [real, seen] = [network, onlooker].map(
    ({ events }) => eventsOf(events, player.body, "land").at(-1) as { fallHeight: number },
  );
  expect(Math.abs(seen.fallHeight - real.fallHeight)).toBeLessThan(1);
});

test("a capture holds the cable and the wind, and verifies with no other file", async () => {
  const world = createWorld();
  build(world);
  const hero = spawnCharacter(world, { features, position: START });
  const recorder = startRecording(world);
  furnish(world);
  const modes = new Set<string>();
  for (let tick = 0; tick < TICKS; tick++) {
    play(hero.input, tick);
    stepWorld(world);
    modes.add(hero.state.mode);
  }
  expect([...modes]).toEqual(["walk", "zip", "grapple", "glide"]);
  expect(await verifyCapture(saveCapture(recorder))).toMatchObject({ verified: true });
});
