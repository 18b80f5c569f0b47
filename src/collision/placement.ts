// A mesh's geometry: a shape, stretched by a scale, then turned and moved by a pose.

import { checkVec3 } from "../base/check.ts";
import { adoptPose, boxToLocal, checkPose, createPose, type Quat } from "../base/pose.ts";
import { type Box, emptyBox, scaleBox, type Vec3, vec3 } from "../base/vector.ts";
import type { Mesh } from "./mesh.ts";
import type { Shape } from "./shape.ts";
import { createSoup, type Triangles } from "./soup.ts";

/** Either `shape`, or `positions` and perhaps `indices`. They are scaled, then turned, then moved. */
export interface Placement extends Partial<Triangles> {
  /** From `createShape`. It is shared, not copied. */
  shape?: Shape;
  /** Of the shape's origin, in metres. Default the world's origin. */
  position?: Readonly<Vec3>;
  /** A quaternion. Default unturned. */
  rotation?: Readonly<Quat>;
  /** One number, or one for each of the shape's axes. Below zero mirrors it, and zero blocks nothing. Default 1. */
  scale?: number | Readonly<Vec3>;
}

const UNSCALED = vec3(1, 1, 1);
/** A scale this small has shrunk the shape to nothing. */
const MIN_SCALE = 1e-9;

export function placeShape(
  caller: string,
  options: Placement,
): Pick<Mesh, "shape" | "scale" | "source" | "pose" | "reach"> {
  const { position, rotation, scale: size } = options;
  const shape: Shape = options.shape ?? { kind: "triangles", soup: createSoup(caller, options as Triangles) };
  let scale = UNSCALED;
  let pose = null;
  if ((position ?? rotation ?? size) != null) {
    pose = createPose();
    const given = { position: position ?? pose.position, rotation: rotation ?? pose.rotation };
    const sizes = typeof size === "number" ? vec3(size, size, size) : (size ?? UNSCALED);
    checkPose(`${caller}: pose`, given);
    checkVec3(`${caller}: scale`, sizes);
    if (sizes !== UNSCALED) scale = vec3(sizes.x, sizes.y, sizes.z);
    adoptPose(pose, given);
  }
  const isHidden = Math.min(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z)) < MIN_SCALE;
  // Triangles need no code of their own, so a clone of them will do as it is.
  const whole = shape.kind === "triangles" ? shape.soup : shape.sourceAt?.(isHidden ? UNSCALED : scale);
  if (!whole?.tree.links.length || (options.shape && options.positions)) {
    throw new TypeError(`${caller}: give either positions or a shape that createShape returned in this thread.`);
  }
  const source = isHidden ? createSoup(caller, { positions: [] }) : whole;
  const reach = findOwnBounds({ source, scale });
  if (pose) {
    boxToLocal(reach, reach, pose, -1);
    for (const corner of [reach.min, reach.max]) checkVec3(`${caller}: once scaled, its corner`, corner);
  }
  return { shape, scale, source, pose, reach };
}

/** The box round a mesh in its own frame, after the scale. It is not kept, since a forest would have thousands. */
export function findOwnBounds({ source, scale }: Pick<Mesh, "source" | "scale">): Box {
  return scaleBox(emptyBox(), source.bounds, scale);
}
