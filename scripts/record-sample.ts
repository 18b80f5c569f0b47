// Records the capture that pins the step's bits: each character takes one lane of a short course.
import { writeFileSync } from "node:fs";
import * as s from "surefoot";
import { climb, crouch, doubleJump, fly, mantle, sprint, swim } from "surefoot/features";
import { mannequinMotion } from "surefoot/mannequin";
import { saveCapture, startRecording } from "surefoot/replay";
import { createPorch, point } from "../testing/captures.ts";
import { box, toMesh } from "../testing/shapes.ts";

const TARGET = new URL("../src/replay/samples/course.jsonl", import.meta.url);
const TICKS = 45;
const JUMP_TICK = 12;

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

const recorder = startRecording(world);
for (let tick = 0; tick < TICKS; tick++) {
  mantler.input.jump = tick >= JUMP_TICK;
  s.stepWorld(world);
}
writeFileSync(TARGET, saveCapture(recorder));
console.log(`Recorded ${TICKS} ticks to ${TARGET.pathname}.`);
