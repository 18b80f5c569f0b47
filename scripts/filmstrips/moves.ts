// The shots of the parkour moves, and of the postures.
import { addZipLine, attachCharacter, type CharacterInput } from "surefoot";
import {
  dash,
  glide,
  grapple,
  ledgeHang,
  setMotionCommand,
  slide,
  vault,
  wallJump,
  wallRun,
  zipLine,
} from "surefoot/features";
import { floor, ramp, type Shot, slab } from "./shot.ts";

/** What is pressed from each moment on, in seconds. */
type Script = [from: number, move: [x: number, z: number], buttons?: object][];

function follow(...script: Script): Shot["drive"] {
  return (input: CharacterInput, seconds: number): void => {
    const [, [x, z], buttons] = script.findLast(([from]) => seconds >= from) ?? [0, [0, 0]];
    Object.assign(input, { jump: false }, buttons);
    Object.assign(input.move, { x, z });
  };
}

const JUMP = { jump: true };
const CATCH: Script = [
  [0.3, [0, 0.4], JUMP],
  [0.9, [0, 0]],
];
const ledge = { features: [ledgeHang], solids: [floor(), slab(0, 2.7, 0.6, 5, 9)], span: 3 };
const shimmy = { ...ledge, behind: 3, start: 1.8, interval: 0.05 };

/** Along a wall on its left, or with a `side` of -1 on its right. */
function runAlong(side: number): Shot {
  return {
    features: [wallRun],
    solids: [floor(), slab(0, 6, -2, 30, 0.2).translate(side * 0.6, 0, 0)],
    drive: follow([0, [0, 1]], [0.6, [side * 0.4, 1], JUMP]),
    behind: 1000,
    start: 0.7,
    interval: 0.07,
  };
}

function posture(command: string): Shot {
  return {
    solids: [slab(-1, 0, -0.5, 0.5, command === "ride" ? 0.3 : 1)],
    drive(): void {},
    befall(world, hero): void {
      if (command === "ride") attachCharacter(world, hero, [...world.meshes.values()][0]);
      setMotionCommand(world, hero, command);
    },
    behind: -1.5,
    span: 3.2,
    start: 0.5,
    interval: 0.22,
  };
}

export const MOVE_SHOTS: Record<string, Shot> = {
  hang: { ...ledge, drive: follow(...CATCH), start: 0.5, interval: 0.07 },
  "hang-left": { ...shimmy, drive: follow(...CATCH, [1.5, [1, 0]]) },
  "hang-right": { ...shimmy, drive: follow(...CATCH, [1.5, [-1, 0]]) },
  "hang-up": { ...ledge, drive: follow(...CATCH, [1.5, [0, 1]], [1.6, [0, 0]]), start: 1.5, interval: 0.08 },
  "hang-down": {
    features: [ledgeHang],
    solids: [slab(-9, 0, -0.5, 5)],
    drive(input, seconds): void {
      input.face.z = 1;
      input.move.z = seconds < 2.2 ? -0.2 : 0;
    },
    span: 3,
    start: 0.5,
    interval: 0.1,
  },
  vault: {
    features: [vault],
    solids: [floor(), slab(0, 1, 4, 4.3, 3)],
    drive: follow([0, [0, 1]], [0.65, [0, 1], JUMP]),
    behind: 0.4,
    start: 0.65,
    interval: 0.06,
  },
  "wall-run-left": runAlong(1),
  "wall-run-right": runAlong(-1),
  "wall-jump": {
    features: [wallJump],
    solids: [floor(), slab(0, 6, 0.8, 2)],
    drive: follow([0.3, [0, 1], JUMP], [0.6, [0, 1]], [0.65, [0, -1], JUMP]),
    start: 0.6,
    interval: 0.05,
  },
  slide: {
    features: [slide],
    solids: ramp(-12),
    drive: follow([0, [0, 1]], [1, [0, 1], { slide: true }], [1.6, [0, 1], { slide: false }]),
    start: 0.98,
    interval: 0.09,
  },
  glide: {
    features: [glide],
    solids: [slab(-1, 0, -1, 1)],
    drive: follow([0, [0, 1]], [0.7, [0, 1], { glide: true }]),
    behind: 0.8,
    start: 0.68,
    interval: 0.08,
  },
  swing: {
    features: [grapple],
    solids: [slab(-1, 0, -1, 1), slab(5, 6, 0, 12)],
    drive: follow([0, [0, 1]], [0.3, [0, 1], { grapple: true, aim: { x: 0, y: 0.6, z: 0.8 } }]),
    span: 3,
    start: 0.3,
    interval: 0.2,
  },
  zip: {
    features: [zipLine],
    solids: [slab(-1, 0, -1, 1)],
    scenery: [slab(-0.015, 0.015, 0, Math.hypot(20, 4), 0.03).rotateX(Math.atan2(4, 20)).translate(0, 3, 0)],
    setUp: (world) => addZipLine(world, { from: { x: 0, y: 3, z: 0 }, to: { x: 0, y: -1, z: 20 } }),
    drive: follow([0.3, [0, 1], JUMP]),
    span: 3,
    start: 0.35,
    interval: 0.07,
  },
  dash: {
    features: [dash],
    solids: [floor()],
    drive: follow([0, [0, 1]], [1, [0, 1], { dash: true }]),
    start: 0.98,
    interval: 0.045,
  },
  ride: posture("ride"),
  dance: posture("dance"),
};
