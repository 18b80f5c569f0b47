import { type Vec3, vec3 } from "../base/vector.ts";

/** A question to a world's gravity fields, and their answer. */
export interface Pull {
  /** Where it is asked. */
  readonly point: Vec3;
  /** Of fields that each pull one way and are otherwise equal, the one that pulls most nearly this way counts. */
  readonly leaning: Vec3;
  /** Metres round a field's centre or axis within which it does not pull, and `up` is left as it was. */
  calm: number;
  /** Against the pull, of length 1. */
  readonly up: Vec3;
  /** Metres per second squared, or -1 outside every field. `up` is then left as it was. */
  gravity: number;
}

export function createPull(): Pull {
  return { point: vec3(), leaning: vec3(), calm: 0, up: vec3(0, 1, 0), gravity: -1 };
}
