// What the server and the page both build. It imports nothing of three.js or Colyseus.
import {
  addMesh,
  addMovingMesh,
  addSeat,
  addTrigger,
  createShape,
  createWorld,
  type Mesh,
  type Trigger,
  type Vec3,
  type World,
} from "surefoot";
import { mannequinMotion, pull, sit } from "surefoot/features";
import { throwBall } from "../abilities/throw.ts";
import { vehicle } from "../abilities/vehicle.ts";

export interface Block {
  color: string;
  size: Vec3;
  position: Vec3;
}

/** `mannequinMotion` brings the dance, a looping emote. */
export const PLAYER_FEATURES = [mannequinMotion, pull, sit, throwBall];

export const PLATE: Block = { color: "#f078b0", size: { x: 1.4, y: 0.08, z: 1.4 }, position: { x: -6, y: 0, z: -2 } };
const BENCH: Block = { color: "#8a5a3e", size: { x: 0.9, y: 0.42, z: 0.5 }, position: { x: 1.5, y: 0.21, z: -5 } };
export const BLOCKS: Block[] = [
  { color: "#8fbf7a", size: { x: 30, y: 1, z: 30 }, position: { x: 0, y: -0.5, z: 2 } },
  { color: "#d9b88f", size: { x: 6, y: 3, z: 6 }, position: { x: 0, y: 1.5, z: 9.5 } },
  PLATE,
  { color: "#9a9aa3", size: { x: 0.4, y: 1, z: 3 }, position: { x: -6.9, y: 0.5, z: -2 } },
  BENCH,
  { color: "#7a4e34", size: { x: 0.9, y: 0.95, z: 0.1 }, position: { x: 1.5, y: 0.475, z: -5.3 } },
];
export const LIFT: Block = { color: "#f2c14e", size: { x: 3, y: 3.2, z: 3 }, position: { x: 0, y: -1.5, z: 5 } };
/** Where the coin goes, in turn. */
export const COIN_PLACES: Vec3[] = [
  { x: 0, y: 1, z: 2.5 },
  { x: 0, y: 4, z: 10 },
  { x: -8, y: 1, z: 4 },
  { x: 8, y: 1.8, z: -6 },
];

export function createLevel(): { world: World; lift: Mesh; plate: Trigger } {
  const world = createWorld({ features: [...PLAYER_FEATURES, vehicle] });
  for (const { size, position } of BLOCKS) addMesh(world, { shape: createShape({ box: size }), position });
  const plate = addTrigger(world, boundsOf(PLATE));
  addSeat(world, boundsOf(BENCH));
  const lift = addMovingMesh(world, { key: "lift", shape: createShape({ box: LIFT.size }), position: LIFT.position });
  return { world, lift, plate };
}

function boundsOf({ size, position: { x, y, z } }: Block): { min: Vec3; max: Vec3 } {
  const corner = (side: number): Vec3 => ({ x: x + side * size.x, y: y + side * size.y, z: z + side * size.z });
  return { min: corner(-0.5), max: corner(0.5) };
}
