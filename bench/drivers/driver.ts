import type { Quat, Vec3 } from "surefoot";
import type { TriangleMesh } from "../../testing/shapes.ts";

export const TICK_RATE = 60;
export const TICK_SECONDS = 1 / TICK_RATE;
export const GRAVITY = 20;
export const JUMP_SPEED = 7;
export const BODY = { radius: 0.35, height: 1.8, stepHeight: 0.35, maxSlopeDegrees: 45 };
export const MAX_SLOPE_RADIANS = (BODY.maxSlopeDegrees * Math.PI) / 180;

/** One character, in any engine. */
export interface Walker {
  /** The soles of the feet, as of the last step. */
  readonly feet: Vec3;
  readonly grounded: boolean;
  /** Sets the horizontal velocity, in metres per second, and whether to jump if on the ground. */
  steer(velocity: Vec3, jump: boolean): void;
}

/** A level with characters, who ignore each other. */
export interface Stage {
  spawn(feet: Vec3): Walker;
  step(): void;
  removeWalkers(): void;
  /** The level's memory, from an engine whose heap has a fixed size and so shows no growth. */
  readonly levelBytes?: number;
}

/** The lengths of a prop's sides. */
export const PROP_SIZE = { x: 1, y: 2, z: 1 };

/** A stage that boxes can be put on and taken off. Its `step` includes whatever its engine needs to take that in. */
export interface EditableStage extends Stage {
  /** Returns what removes the prop. */
  addProp(centre: Vec3, isTrigger: boolean): () => void;
  /** Called once, when the first props are all there. */
  settle(): void;
}

/** A square of heights, row by row from the origin. */
export interface Field {
  heights: Float32Array;
  side: number;
  spacing: number;
}

/** Copies of one mesh. */
export interface Scatter {
  mesh: TriangleMesh;
  places: { position: Vec3; rotation: Quat; scale: number }[];
}

/** crashcat takes only the first. */
export type Level = TriangleMesh | Field | Scatter;

/** Builds a level in an engine that has already been loaded. */
export type Driver = (level: TriangleMesh) => Stage;
