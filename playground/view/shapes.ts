import type { ShapeOptions, Vec3 } from "surefoot";
import { BoxGeometry, type BufferGeometry, CylinderGeometry, SphereGeometry, Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";

const SIDES = 24;

/** The look of a box, sphere, cylinder, or hull of a list of points. */
export function createShapeGeometry({ box, sphere, cylinder, hull }: ShapeOptions): BufferGeometry {
  if (box) return new BoxGeometry(box.x, box.y, box.z);
  if (sphere) return new SphereGeometry(sphere.radius, SIDES, SIDES / 2);
  if (cylinder) return new CylinderGeometry(cylinder.radius, cylinder.radius, cylinder.height, SIDES);
  return new ConvexGeometry((hull as Vec3[]).map((point) => new Vector3().copy(point)));
}
