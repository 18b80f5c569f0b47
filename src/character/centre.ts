import type { Vec3 } from "../base/vector.ts";
import type { Character } from "./character.ts";

/** `out` becomes the centre of a character's lower sphere, were its soles at `feet`. All is in world space. */
export function findLowerCentre(out: Vec3, feet: Readonly<Vec3>, { state: { up }, settings }: Character): Vec3 {
  out.x = feet.x + up.x * settings.radius;
  out.y = feet.y + up.y * settings.radius;
  out.z = feet.z + up.z * settings.radius;
  return out;
}
