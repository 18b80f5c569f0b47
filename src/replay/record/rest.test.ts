import * as s from "surefoot";
import * as r from "surefoot/replay";
import { expect, test } from "vitest";
import { point } from "../../../testing/captures.ts";
import { createRandom } from "../../../testing/random.ts";
import { floor, toMesh } from "../../../testing/shapes.ts";
import { saveParts } from "../../world/snapshot/parts.ts";
import { takeSnapshot } from "../../world/snapshot/snapshot.ts";
import { saveWatch } from "./watch.ts";
import { saveWatchedParts } from "./watch-parts.ts";
import { savePoses } from "./watch-platforms.ts";

const shape = s.createShape({ box: point(1, 1, 1) });
const TURNED = { x: 0, y: 0.6, z: 0, w: 0.8 };

/** Each waits, moves, jumps and turns, at times that are not whole ticks. */
function addWaitingPlatforms(world: s.World): s.Mesh[] {
  return ([false, true, "pingPong"] as const).map((loop, i) => {
    const at = (time: number, y: number) => ({ time, position: point(3 * i, y, -9) });
    const turns = [0.9, 1.3].map((time) => ({ time, rotation: time < 1 ? { x: 0, y: 0, z: 0, w: 1 } : TURNED }));
    const keyframes = [at(0.21, 1), at(0.4, 2), at(0.7, 2), at(0.7, 3), ...turns, { time: 1.61 }];
    return s.addPlatform(world, { shape, keyframes, loop });
  });
}

test.each([1, 2, 3])("what rests is skipped, and yet the recorder misses no change (seed %i)", (seed) => {
  const random = createRandom(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random(0, items.length))];
  const world = s.createWorld();
  s.addMesh(world, toMesh(floor()));
  const platforms = addWaitingPlatforms(world);
  const doors = [0, 1, 2, 3].map((i) => s.addMovingMesh(world, { shape, position: point(3 * i, 1, 9) }));
  const crates = [0, 1, 2].map((i) => s.spawnCrate(world, { position: point(3 * i, 0, 5), size: point(1, 1, 1) }));
  const sleeper = s.spawnCharacter(world);
  let saved = s.saveWorld(world);
  const pose = () => ({ position: point(random(0, 9), 1, 9) });
  const changes = [
    () => s.moveMesh(world, pick(doors), pose(), { teleport: random(0, 1) < 0.5 }),
    () => s.tweenMesh(world, pick(doors), pose(), { seconds: 0.2 }),
    () => s.removeMesh(world, s.addMovingMesh(world, { shape, ...pose() })),
    () => doors.push(s.addMovingMesh(world, { shape, ...pose() })),
    () => s.teleportCrate(world, pick(crates), point(random(0, 9), 0.3, 5)),
    () => Object.assign(sleeper.state, { peakY: random(0, 1) }),
    () => (saved = s.saveWorld(world)),
    () => s.restoreWorld(world, saved),
  ];
  const recorder = r.startRecording(world);
  for (let tick = 0; tick < 600; tick++) {
    if (random(0, 1) < 0.06) pick(changes)();
    s.stepWorld(world);
    expect(saveWatchedParts(recorder.partWatches)).toEqual(saveParts(world));
    expect(recorder.watches.map(saveWatch)).toEqual(takeSnapshot(world).characters);
    const poses = platforms.map((mesh) => [mesh.id, s.getMeshPose(world, mesh)] as const);
    const expected = poses.map(([id, it]) => [id, ...Object.values(it.position), ...Object.values(it.rotation)]);
    expect(savePoses(recorder.platformWatch).sort()).toEqual(expected.sort());
  }
});
