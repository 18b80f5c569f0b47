// The outline of a foot from the side, which says how high the ankle is as the foot rolls from heel to toe.

import type { Quat } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import { dot, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { invert, LEFT, rotate, turnAbout } from "./rotations.ts";

/** Vertices at rest, in the model's frame: those that follow the foot's bone, and those that follow the toes'. */
export interface FootSkin {
  foot: readonly Vec3[];
  toes: readonly Vec3[];
}

/** Its points are from the ankle of an upright figure. */
export interface Sole {
  /** The corners of the whole foot. */
  outline: Vec3[];
  /** Those of the part behind the toes. */
  heel: Vec3[];
  /** The joint at which the toes bend, if they do. */
  ball: Vec3 | undefined;
  /** Of the ankle, when the foot is flat. */
  height: number;
  /** It is that of a mesh, and no guess. */
  isMeasured: boolean;
}

/** Leg lengths, for a foot with no mesh. */
const [ANKLE_HEIGHT, HEEL_LENGTH, BALL_LENGTH, TOE_LENGTH] = [0.1, 0.06, 0.16, 0.07];
/** Radians that the toes point down, at which the lowest point is kept. */
const PITCHES = [-1.2, -0.6, -0.3, -0.15, -0.05, 0, 0.05, 0.15, 0.3, 0.5, 0.75, 1, 1.4, 2];

function findLowest(points: readonly Vec3[], up: Vec3): Vec3 {
  return points.reduce((lowest, point) => (dot(point, up) < dot(lowest, up) ? point : lowest));
}

export function listCorners(points: readonly Vec3[]): Vec3[] {
  return [...new Set(PITCHES.map((pitch) => findLowest(points, rotate(turnAbout(LEFT, -pitch), UP))))];
}

/** How far below the ankle the lowest of some points is, once the foot has turned. */
export function measureDepth(points: readonly Vec3[], turn: Quat): number {
  const up = rotate(invert(turn), UP);
  return -dot(findLowest(points, up), up);
}

export function describeSole(
  joints: { ankle: Vec3; ball: Vec3 | undefined },
  skin: FootSkin | undefined,
  upright: Quat,
  legLength: number,
): Sole {
  const fromAnkle = (point: Vec3): Vec3 => rotate(upright, subtractVec3(vec3(), point, joints.ankle));
  const ball = joints.ball && fromAnkle(joints.ball);
  if (skin && skin.foot.length > 0) {
    const heel = listCorners(skin.foot.map(fromAnkle));
    const outline = listCorners([...heel, ...skin.toes.map(fromAnkle)]);
    return {
      outline,
      heel,
      ball: skin.toes.length > 0 ? ball : undefined,
      height: -findLowest(outline, UP).y,
      isMeasured: true,
    };
  }
  const { y } = rotate(upright, joints.ankle);
  const standsOnFloor = y > 0 && y < legLength / 2;
  const height = standsOnFloor ? y : Math.max(ANKLE_HEIGHT * legLength, -(ball?.y ?? 0));
  const reach = ball?.z ?? BALL_LENGTH * legLength;
  const heel = [vec3(0, -height, -HEEL_LENGTH * legLength), vec3(0, -height, reach)];
  return {
    outline: [...heel, vec3(0, -height, reach + TOE_LENGTH * legLength)],
    heel,
    ball,
    height,
    isMeasured: false,
  };
}
