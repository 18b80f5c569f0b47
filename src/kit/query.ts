// Queries that a feature makes for its own body.
import { copyVec3, type Vec3 } from "../base/vector.ts";
import type { Step } from "../character/features/feature.ts";

/** Gives a reused record of query options the character's `up`, and the `layers` that it collides with. */
export function fitQuery<Options extends { layers: number; readonly up: Vec3 }>(
  options: Options,
  { character, up }: Step,
): Options {
  options.layers = character.settings.collidesWith;
  copyVec3(options.up, up);
  return options;
}
