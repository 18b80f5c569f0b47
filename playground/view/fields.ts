import { findGravity, type GravityField, type World } from "surefoot";
import {
  BoxGeometry,
  BufferGeometry,
  CylinderGeometry,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  SphereGeometry,
  Vector3,
} from "three";

const LOOK = { color: 0x7a3cff, transparent: true, opacity: 0.45, toneMapped: false };
/** Metres of a cylinder that are drawn, since by default it has no end in sight. */
const MAX_LENGTH = 200;
/** The pull is shown at the points of a lattice round the hero: so many each way, so many metres apart. */
const LATTICE = { reach: 3, spacing: 2.5 };
const ARROW = { length: 0.7, barb: 0.18 };

function shapeOf({ radius, halfSize: { x, y, z } }: GravityField): BufferGeometry {
  if (radius === 0) return new BoxGeometry(2 * x, 2 * y, 2 * z);
  if (y === 0) return new SphereGeometry(radius, 16, 8);
  return new CylinderGeometry(radius, radius, Math.min(2 * y, MAX_LENGTH), 24);
}

/** The edge of a field, in its own frame. */
export function createFieldOutline(field: GravityField): LineSegments {
  return new LineSegments(new EdgesGeometry(shapeOf(field)), new LineBasicMaterial(LOOK));
}

export function createPullArrows(): LineSegments {
  const ends = Array.from({ length: 6 * (2 * LATTICE.reach + 1) ** 3 }, () => new Vector3());
  const lines = new LineSegments(
    new BufferGeometry().setFromPoints(ends),
    new LineBasicMaterial({ ...LOOK, opacity: 0.9 }),
  );
  return Object.assign(lines, { frustumCulled: false });
}

/** Points arrows the way that things fall round `focus`, with their barbs spread as seen from `eye`. */
export function updatePullArrows({ geometry }: LineSegments, world: World, focus: Vector3, eye: Vector3): void {
  const { reach, spacing } = LATTICE;
  const middle = focus.clone().divideScalar(spacing).round();
  const steps = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
  const points = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => new Vector3(x, y, z))));
  const ends = points.flatMap((point) => {
    const tail = point.add(middle).multiplyScalar(spacing);
    const down = new Vector3().copy(findGravity(world, tail)).normalize();
    const tip = tail.clone().addScaledVector(down, ARROW.length);
    const side = tail
      .clone()
      .sub(eye)
      .cross(down)
      .setLength(ARROW.barb / 2);
    const neck = tip.clone().addScaledVector(down, -ARROW.barb);
    return [tail, tip, tip, neck.clone().add(side), tip, neck.sub(side)];
  });
  geometry.setFromPoints(ends);
}
