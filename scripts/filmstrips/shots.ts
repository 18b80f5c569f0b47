// What is filmed.
import { addLadder, applyImpulse } from "surefoot";
import type { BufferGeometry } from "three";
import { MOVE_SHOTS } from "./moves.ts";
import { floor, ramp, type Shot, slab } from "./shot.ts";

const WALK = 0.26;
const [RISE, RUN, STEPS] = [0.18, 0.3, 40];
const RUNG_SPACING = 0.3;

function flight(way: number): BufferGeometry[] {
  const steps = Array.from({ length: STEPS }, (_, i) => slab(-9, way * RISE * (i + 1), 1 + RUN * i, 1 + RUN * (i + 1)));
  return [slab(-9, 0, -5, 1), ...steps];
}

function ladder(): BufferGeometry[] {
  const rails = [-0.3, 0.3].map((x) => slab(0, 6, 0.88, 0.92, 0.04).translate(x, 0, 0));
  const rungs = Array.from({ length: 20 }, (_, i) =>
    slab(-0.03, 0, 0.885, 0.915, 0.6).translate(0, RUNG_SPACING * (i + 1), 0),
  );
  return [...rails, ...rungs];
}

function travel(solids: BufferGeometry[], share: number, start: number, interval: number): Shot {
  return { solids, start, interval, drive: ({ move }) => Object.assign(move, { z: share }) };
}

export const SHOTS: Record<string, Shot> = {
  "stairs-up": travel(flight(1), WALK, 2, 0.1),
  "stairs-down": travel(flight(-1), WALK, 2, 0.1),
  "stairs-run-up": travel(flight(1), 1, 1, 0.05),
  "stairs-run-down": travel(flight(-1), 1, 1, 0.05),
  "slope-up": travel(ramp(30), WALK, 2, 0.1),
  "slope-down": travel(ramp(-30), WALK, 2, 0.1),
  "stairs-stop": {
    solids: flight(1),
    start: 1.9,
    interval: 0.12,
    drive: ({ move }, seconds) => Object.assign(move, { z: seconds < 2 ? WALK : 0 }),
  },
  stop: {
    solids: [floor()],
    start: 1.45,
    interval: 0.07,
    drive: ({ move }, seconds) => Object.assign(move, { z: seconds < 1.5 ? 1 : 0 }),
  },
  turn: {
    solids: [floor()],
    start: 1,
    interval: 0.13,
    drive({ face }, seconds): void {
      const yaw = -Math.PI * Math.max(0, Math.min(seconds - 1, 1));
      Object.assign(face, { x: Math.sin(yaw), z: Math.cos(yaw) });
    },
  },
  "knock-back": {
    solids: [floor()],
    start: 1,
    interval: 0.1,
    drive(): void {},
    befall: (world, hero) => applyImpulse(world, hero, { x: 0, y: 0, z: -6 }, { stunTime: 0.5 }),
  },
  start: {
    solids: ramp(20),
    start: 1,
    interval: 0.08,
    drive: ({ move }, seconds) => Object.assign(move, { z: seconds < 1 ? 0 : WALK }),
  },
  ladder: {
    solids: [floor(), slab(0, 6, 1.2, 3)],
    scenery: ladder(),
    behind: 0.8,
    setUp: (world) => addLadder(world, { min: { x: -0.3, y: 0, z: 0.88 }, max: { x: 0.3, y: 6, z: 0.92 } }),
    start: 1.5,
    interval: 0.1,
    drive: ({ move }, seconds) => Object.assign(move, { z: seconds < 2.1 ? 0.5 : 0 }),
  },
  ledge: {
    solids: [floor(), slab(0, 2.2, 0.6, 5)],
    start: 1.05,
    interval: 0.07,
    drive(input, seconds): void {
      input.move.z = WALK;
      input.jump = seconds > 1;
    },
  },
  ...MOVE_SHOTS,
};
