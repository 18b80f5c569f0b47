import { copyVec3, type Vec3, vec3 } from "../math/vector.ts";
import { body, FAILED, isGrounded, MOVED, resolve } from "./body.ts";
import { extendPath } from "./resolve.ts";
import { MAX_SPEED } from "./settings.ts";
import { slide } from "./slide.ts";
import { walk } from "./walk.ts";

/** How many times a part that fails is halved. Shallower overlaps are easier to solve. */
const MAX_HALVINGS = 4;

const whole = vec3();
const part = vec3();

/** Moves the body in parts no longer than half its radius, so that its axis can never cross a face. */
export function sweep(displacement: Vec3): void {
  copyVec3(whole, displacement);
  if (isGrounded()) whole.y = 0;
  const length = Math.sqrt(whole.x * whole.x + whole.y * whole.y + whole.z * whole.z);
  const allowed = Math.min(length, MAX_SPEED * body.seconds);
  const parts = Math.max(1, Math.ceil((2 * allowed) / body.radius));
  const scale = (allowed < length ? allowed / length : 1) / parts;
  let halvings = 0;

  for (let left = parts; left > 0; ) {
    const size = Math.min(left, 1 / (1 << halvings));
    const walks = isGrounded();
    if (walks) whole.y = 0;
    part.x = whole.x * scale * size;
    part.y = whole.y * scale * size;
    part.z = whole.z * scale * size;
    const outcome = walks ? walk(part) : slide(part, false);

    if (outcome === MOVED) {
      extendPath(resolve, body.centre);
      left -= size;
      if (halvings > 0) halvings--;
    } else if (outcome !== FAILED) return;
    else if (halvings < MAX_HALVINGS) {
      halvings++;
      if (!walks) resolve.ground.hasPlane = false;
    } else {
      resolve.isStuck = true;
      if (walks || (whole.x === 0 && whole.z === 0)) return;
      // Pushing into a jam must not hold a body up in the air.
      resolve.ground.hasPlane = false;
      whole.x = 0;
      whole.z = 0;
      halvings = 0;
    }
  }
}
