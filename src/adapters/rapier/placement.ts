// Gives a collider's shape as one of ours, which all colliders that are alike share.
import type * as Rapier from "@dimforge/rapier3d-compat";
import { createPose, isSamePose, type Pose, toWorld } from "../../base/pose.ts";
import { scaleVec3, vec3 } from "../../base/vector.ts";
import type { Placement } from "../../collision/placement.ts";
import type { Shape } from "../../collision/shape.ts";
import type { ShapeOptions } from "../../collision/shapes/options.ts";
import { shareShape } from "../../collision/shapes/share.ts";
import { type AnyShape, BALL, CAPSULE, CONVEX, CUBOID, CYLINDER, HEIGHTFIELD, readShape, TRIMESH } from "./shapes.ts";

type Placed = Placement & { shape: Shape };

const CALLER = "connectRapier";
const UNMOVED = createPose();

const firstRead: WeakMap<Shape, Rapier.Shape> = /* @__PURE__ */ new WeakMap();

function describeSolid(shape: Rapier.Shape): ShapeOptions | null {
  const { radius, halfHeight, halfExtents, vertices } = shape as unknown as AnyShape;
  switch (shape.type as number) {
    case CUBOID:
      return { box: scaleVec3(vec3(), halfExtents, 2) };
    case BALL:
      return { sphere: { radius } };
    case CAPSULE:
      return { capsule: { radius, height: 2 * (halfHeight + radius) } };
    case CYLINDER:
      return { cylinder: { radius, height: 2 * halfHeight } };
    case CONVEX:
      return { hull: vertices };
    default:
      return null;
  }
}

/** Rapier's heights run down each column, and its origin is in the middle. Its cells are cut as ours are. */
function placeHeightfield({ nrows, ncols, heights, scale }: Rapier.Heightfield, pose: Pose): Placed {
  const [columns, rows] = [ncols + 1, nrows + 1];
  const byRow = heights.map((_, at) => scale.y * heights[(at % columns) * rows + Math.floor(at / columns)]);
  const spacing = scale.x / ncols;
  return {
    shape: shareShape(CALLER, { heightfield: { heights: byRow, columns, rows, spacing } }),
    position: toWorld(vec3(), vec3(-scale.x / 2, 0, -scale.z / 2), pose),
    rotation: pose.rotation,
    scale: vec3(1, 1, scale.z / nrows / spacing),
  };
}

/** A moving mesh must have its collider's origin, so a heightfield that moves is triangles. */
export function placeCollider(shape: Rapier.Shape, pose: Pose, moves: boolean): Placed {
  const at = moves || !isSamePose(pose, UNMOVED) ? pose : {};
  try {
    if ((shape.type as number) === HEIGHTFIELD && !moves) return placeHeightfield(shape as Rapier.Heightfield, pose);
    const solid = describeSolid(shape);
    if (solid) return { ...at, shape: shareShape(CALLER, solid) };
  } catch (error) {
    // Rapier allows what is too flat to be a solid, such as a box of no height. It still has faces.
    if (!(error instanceof RangeError)) throw error;
  }
  return { ...at, shape: shareShape(CALLER, readShape(shape)) };
}

/**
 * Rapier keeps a copy of a collider's vertices for each collider whose shape has been read. This gives equal colliders
 * one copy, as they have when they are made from one description, and returns it.
 */
export function shareVertices(collider: Rapier.Collider, shape: Shape): Rapier.Shape {
  const own = collider.shape;
  if (![TRIMESH, CONVEX].includes(own.type)) return own;
  const first = firstRead.get(shape) ?? own;
  firstRead.set(shape, first);
  const isAlike = first.type === own.type && (first as Rapier.TriMesh).flags === (own as Rapier.TriMesh).flags;
  if (isAlike) Reflect.set(collider, "_shape", first);
  return collider.shape;
}
