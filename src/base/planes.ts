import { copyVec3, cross, type Vec3, vec3 } from "./vector.ts";

/** Allows the points where `normal · point >= offset`. */
export interface Plane {
  readonly normal: Vec3;
  offset: number;
}

/** A pool of planes, of which the first `count` are in use. */
export interface Planes<Item extends Plane = Plane> {
  readonly items: readonly Item[];
  count: number;
}

const SLACK = 1e-7;
/** Planes nearer to parallel than this meet too far away to be of use. */
const MIN_SINE_SQUARED = 1e-10;
const line = vec3();

/**
 * Finds the allowed point nearest to `from`, and returns false if there is none. `out` must not be `from`.
 * Whenever a plane rules out the answer so far, the new answer lies on that plane, which leaves one dimension fewer.
 */
export function projectOnPlanes(out: Vec3, from: Readonly<Vec3>, { items, count }: Planes): boolean {
  copyVec3(out, from);
  for (let i = 0; i < count; i++) {
    const { normal: n, offset } = items[i];
    if (offset - (n.x * out.x + n.y * out.y + n.z * out.z) <= SLACK) continue;
    const push = offset - (n.x * from.x + n.y * from.y + n.z * from.z);
    out.x = from.x + n.x * push;
    out.y = from.y + n.y * push;
    out.z = from.z + n.z * push;
    if (!projectWithinPlane(out, from, items, i)) return false;
  }
  return true;
}

function projectWithinPlane(out: Vec3, from: Readonly<Vec3>, items: readonly Plane[], first: number): boolean {
  const { normal: n, offset: firstOffset } = items[first];
  for (let second = 0; second < first; second++) {
    const { normal: m, offset } = items[second];
    if (offset - (m.x * out.x + m.y * out.y + m.z * out.z) <= SLACK) continue;
    const cosine = n.x * m.x + n.y * m.y + n.z * m.z;
    const sineSquared = 1 - cosine * cosine;
    if (sineSquared < MIN_SINE_SQUARED) return false;

    const belowN = firstOffset - (n.x * from.x + n.y * from.y + n.z * from.z);
    const belowM = offset - (m.x * from.x + m.y * from.y + m.z * from.z);
    const alongN = (belowN - cosine * belowM) / sineSquared;
    const alongM = (belowM - cosine * belowN) / sineSquared;
    out.x = from.x + n.x * alongN + m.x * alongM;
    out.y = from.y + n.y * alongN + m.y * alongM;
    out.z = from.z + n.z * alongN + m.z * alongM;
    cross(line, n, m);
    if (!projectWithinLine(out, items, second)) return false;
  }
  return true;
}

function projectWithinLine(out: Vec3, items: readonly Plane[], count: number): boolean {
  let least = -Infinity;
  let most = Infinity;
  for (let i = 0; i < count; i++) {
    const { normal: n, offset } = items[i];
    const below = offset - (n.x * out.x + n.y * out.y + n.z * out.z);
    const rate = n.x * line.x + n.y * line.y + n.z * line.z;
    if (rate * rate < MIN_SINE_SQUARED * MIN_SINE_SQUARED) {
      if (below > SLACK) return false;
    } else if (rate > 0) least = Math.max(least, (below > SLACK ? below : below - SLACK) / rate);
    else most = Math.min(most, (below > SLACK ? below : below - SLACK) / rate);
  }
  if (least > most) return false;
  const along = Math.max(least, Math.min(0, most));
  out.x += line.x * along;
  out.y += line.y * along;
  out.z += line.z * along;
  return true;
}
