// A leg, its sole, and the footprint that a pose gives it.

import { subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { type FootSkin, listCorners } from "../humanoid/sole.ts";
import { createLimb, type Limb } from "../limb.ts";
import {
  type Channel,
  createChannel,
  listWithAncestors,
  locateJoint,
  lowerToPoints,
  type Posture,
  pointToJoint,
  pointToModel,
  vectorToJoint,
  vectorToModel,
} from "../skeleton.ts";
import { normalize } from "../turns.ts";

/** Lengths are in metres. */
export interface Leg extends Limb {
  /** The joint of the toes, or else of the ankle. */
  readonly toes: number;
  /** The joints from the ankle to the toes, and the channels that bend the toes. */
  readonly footJoints: Int32Array;
  readonly toeMask: readonly Channel[];
  /** The corners of the sole as seen from the side, in the frames of the ankle and of the toes. */
  readonly footOutline: Float64Array;
  readonly toeOutline: Float64Array;
  /** In those frames, the points on which the foot rocks back and rolls forward, and half the way between them. */
  readonly heel: Vec3;
  readonly tip: Vec3;
  readonly halfSpan: number;
  /** The foot's left and front, in the ankle's frame. */
  readonly left: Vec3;
  readonly front: Vec3;
  /** How far the foot reaches from the middle of its footprint. */
  readonly behind: number;
  readonly ahead: number;
  readonly halfWidth: number;
}

/** Where a foot would lie if it were laid flat about its lowest point. It stays still while the foot rolls. */
export interface Footprint {
  /** Its middle, at the height of that lowest point. */
  readonly centre: Vec3;
  /** Radians to the left. */
  yaw: number;
  /** From `centre`. */
  readonly tip: Vec3;
  readonly ankle: Vec3;
  /** Where the leg's hip is, and metres from there to the ankle. */
  readonly hip: Vec3;
  span: number;
  /** False for a foot that lies on its side. */
  isUpright: boolean;
}

/** The tangents of the angles at which a foot typically meets the ground and leaves it. */
const HEEL_STRIKE = 0.35;
const TOE_OFF = 0.7;
/** A foot that slopes by this much rests wholly on one end. */
const ROCKING = 0.1;

const heel = vec3();
const left = vec3();

function findBest(points: readonly Vec3[], score: (point: Vec3) => number): Vec3 {
  return points.reduce((best, point) => (score(point) > score(best) ? point : best));
}

/** A person's proportions, for a foot with no skin to measure. */
function guessSole({ x, z }: Vec3, length: number): Vec3[] {
  return [-0.05, 0.05].flatMap((side) => [-0.07, 0.2].map((along) => vec3(x + side * length, 0, z + along * length)));
}

/** `joints` are the hip, knee, ankle and toes. `skin` is in model space. */
export function createLeg(rest: Posture, joints: readonly number[], skin: FootSkin): Leg {
  const limb = createLimb(rest, joints, vec3(0, 0, -1));
  const ankle = limb.end;
  const toes = skin.toes.length > 0 ? joints[3] : ankle;
  const foot = skin.foot.length > 0 ? skin.foot : guessSole(locateJoint(vec3(), rest, ankle), limb.length);
  const all = [...foot, ...skin.toes];
  const back = findBest(all, ({ y, z }) => -y - HEEL_STRIKE * z);
  const front = findBest(all, ({ y, z }) => -y + TOE_OFF * z);
  const [rightmost, leftmost] = [-1, 1].map((side) => findBest(all, ({ x }) => side * x).x);
  const [rearmost, foremost] = [-1, 1].map((way) => findBest(all, ({ z }) => way * z).z);
  const middle = (back.z + front.z) / 2;
  const fix = (joint: number, { y, z }: Vec3): Vec3 =>
    pointToJoint(rest, joint, vec3((leftmost + rightmost) / 2, y, z));
  function outline(joint: number, points: readonly Vec3[]): Float64Array {
    const corners = points.length > 0 ? listCorners(points).map((corner) => fix(joint, corner)) : [];
    return Float64Array.from(corners.flatMap(({ x, y, z }) => [x, y, z]));
  }
  return {
    ...limb,
    toes,
    footJoints: listWithAncestors(rest.skeleton, [ankle, toes]).filter((joint) => joint >= ankle),
    toeMask: toes === ankle ? [] : [createChannel(toes, "rotation")],
    footOutline: outline(ankle, foot),
    toeOutline: outline(toes, skin.toes),
    heel: fix(ankle, back),
    tip: fix(toes, front),
    halfSpan: Math.max(1e-6, (front.z - back.z) / 2),
    left: vectorToJoint(vec3(), rest, ankle, vec3(1, 0, 0)),
    front: vectorToJoint(vec3(), rest, ankle, vec3(0, 0, 1)),
    behind: middle - rearmost,
    ahead: foremost - middle,
    halfWidth: (leftmost - rightmost) / 2,
  };
}

export function createFootprint(): Footprint {
  return { centre: vec3(), yaw: 0, tip: vec3(), ankle: vec3(), hip: vec3(), span: 0, isUpright: true };
}

/** The leg's joints must be placed. */
export function readFootprint(out: Footprint, posture: Posture, leg: Leg): void {
  const { centre, tip, ankle, hip } = out;
  const { halfSpan } = leg;
  pointToModel(heel, posture, leg.end, leg.heel);
  pointToModel(tip, posture, leg.toes, leg.tip);
  normalize(vectorToModel(left, posture, leg.end, leg.left));
  out.isUpright = Math.abs(left.y) < Math.SQRT1_2;
  // The foot's side shows its heading even when its toes point straight down.
  out.yaw = Math.atan2(-left.z, left.x);
  const onTip = Math.max(0, Math.min(0.5 + (heel.y - tip.y) / (4 * halfSpan * ROCKING), 1));
  const forward = (halfSpan * (1 - 2 * onTip)) / (Math.sqrt(left.x * left.x + left.z * left.z) || 1);
  centre.x = heel.x + (tip.x - heel.x) * onTip - left.z * forward;
  centre.y = heel.y;
  centre.z = heel.z + (tip.z - heel.z) * onTip + left.x * forward;
  lowerToPoints(centre, posture, leg.end, leg.footOutline);
  lowerToPoints(centre, posture, leg.toes, leg.toeOutline);

  const { x, y, z } = subtractVec3(heel, locateJoint(ankle, posture, leg.end), locateJoint(hip, posture, leg.upper));
  out.span = Math.sqrt(x * x + y * y + z * z);
  subtractVec3(ankle, ankle, centre);
  subtractVec3(tip, tip, centre);
}
