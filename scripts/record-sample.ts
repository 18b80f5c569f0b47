// Records a short course on which every feature and every part of a world is in use. Each character takes one lane.
// course.jsonl pins the step's bits, and is written again each time. The frozen samples stand for what users have
// stored, so they are written only if they are missing: for a new format, feature or part, raise FROZEN.
import { existsSync, writeFileSync } from "node:fs";
import * as s from "surefoot";
import { climb, crouch, doubleJump, dropThrough, fly, mannequinMotion, mantle, sprint, swim } from "surefoot/features";
import { loadCapture, saveCapture, startRecording, trimCapture } from "surefoot/replay";
import { createPorch, point } from "../testing/captures.ts";
import { box, toMesh } from "../testing/shapes.ts";

const FROZEN = 1;
const TICKS = 45;
const JUMP_TICK = 12;
const CHANGE_TICK = 40;
const FIRST_FROZEN_TICK = 36;

const world = createPorch();
const addBox = (...corners: Parameters<typeof box>): s.Mesh => s.addMesh(world, toMesh(box(...corners)));

/** A character that runs along x, a little off line. */
function addRunner(z: number, options: s.CharacterOptions = {}, input: object = {}): s.Character {
  const runner = s.spawnCharacter(world, { position: point(-0.8, 0, z), ...options });
  Object.assign(runner.input, { move: point(1, 0, 0.1) }, input);
  return runner;
}

// Through a door, up a step and along a wall.
addBox([0.5, 0, -1], [3, 0.25, 1]);
addBox([1.5, 0, -1], [3, 3, 1]);
addRunner(0, { features: [mannequinMotion] });

// Up a slope that turns too steep.
s.addMesh(world, {
  positions: [0, 0, 3, 0, 0, 5, 1, 0.5, 3, 1, 0.5, 5, 2, 2.5, 3, 2, 2.5, 5],
  indices: [0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4],
});
addRunner(4, { features: [sprint] }, { sprint: true });

// Off a lift that turns.
s.addPlatform(world, {
  ...toMesh(box([-1, -0.2, -1], [1, 0, 1])),
  poseAt(seconds: number, { position, rotation }: s.Pose): void {
    Object.assign(position, point(-0.8, 0.3 + seconds / 4, 8));
    Object.assign(rotation, { y: s.sin(seconds / 2), w: s.cos(seconds / 2) });
  },
});
addRunner(8, { position: point(-0.8, 0.3, 8) });

// Into someone who gives way.
addRunner(12, { features: [crouch] }, { crouch: true });
s.spawnCharacter(world, { position: point(0.2, 0, 12.2), pushesSoftly: true });

// Up a ledge, up a ladder, through water and through the air.
addBox([0.3, 0, -9], [3, 1.9, -3.5]);
const mantler = addRunner(-4.5, { features: [mantle, doubleJump] });
s.addLadder(world, { min: point(0.2, 0, -8.5), max: point(0.3, 1.9, -7.5) });
addRunner(-8, { features: [climb] });
s.addWater(world, { min: point(-2, -1, -13), max: point(4, 2, -11) });
addRunner(-12, { features: [swim] });
addRunner(-16, { features: [fly] }, { fly: true, jump: true });

// Up a ladder on a ship, through a trigger that it carries.
const ship = s.addPlatform(world, {
  ...toMesh(box([-2, -0.2, -1], [2, 0, 1]), box([0.3, 0, -1], [2, 5, 1])),
  name: "ship",
  keyframes: [0, 9].map((time) => ({ time, position: point(time, 1, 16) })),
});
s.addLadder(world, { mesh: ship, min: point(0.2, 0, -0.5), max: point(0.3, 5, 0.5), facing: point(1) });
s.addTrigger(world, { name: "mast", mesh: ship, position: point(0, 2), radius: 1 });
addRunner(16, { position: point(-0.8, 1, 16), features: [climb] });

// A seat on a door, a conveyor that can be jumped through, and things that are thrown.
const door = s.addMovingMesh(world, { ...toMesh(box([0, 0, 0], [1, 2, 0.1])), name: "door", position: point(8) });
s.attachCharacter(world, s.spawnCharacter(world), door, { position: point(0.5, 2) });
const belt = { name: "belt", firstTriangle: 0, surface: { material: "rubber", conveyor: point(1) } };
s.addMesh(world, { ...toMesh(box([10, 0.9, -1], [14, 1, 1])), oneWay: true, parts: [belt] });
s.spawnCharacter(world, { position: point(11, 1), acceleration: Infinity, features: [dropThrough] });
s.spawnProjectile(world, { position: point(6, 2, 6), velocity: point(1, 1), restitution: 0.5, owner: mantler });
const passer = s.spawnCharacter(world, { position: point(-8) });

function changeWorld(): void {
  s.removeCharacter(world, passer);
  s.freezeCharacter(world, s.spawnCharacter(world, { position: point(-8, 3, 2) }));
  s.setPortalOpen(world, "door", false);
  s.addTrigger(world, { name: "late", min: point(-9, 0, -9), max: point(-8, 1, -8), layers: 3 });
}

function write(path: string, contents: string | Uint8Array, isFrozen: boolean): void {
  const file = new URL(`../${path}`, import.meta.url);
  if (isFrozen && existsSync(file)) return;
  writeFileSync(file, contents);
  console.log(`Wrote ${path}.`);
}

const recorder = startRecording(world);
for (let tick = 0; tick < TICKS; tick++) {
  mantler.input.jump = tick >= JUMP_TICK;
  s.moveMesh(world, door, { position: point(8, 0, (tick + 1) / TICKS) });
  if (tick === CHANGE_TICK) changeWorld();
  s.stepWorld(world);
}
const text = saveCapture(recorder);
write("src/replay/samples/course.jsonl", text, false);
write(`src/replay/samples/tour-${FROZEN}.jsonl`, trimCapture(loadCapture(text), { from: FIRST_FROZEN_TICK }), true);
write(`src/world/samples/tour-${FROZEN}.snapshot`, s.saveWorld(world), true);
