// A leg, its sole, and the footprint that a pose gives it.

import { dot, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { createLimb, type Limb } from "../limb.ts";
import { locateJoint, type Posture, pointToModel, vectorToJoint, vectorToModel } from "../skeleton.ts";
import { normalize, UP } from "../turns.ts";

/** Lengths are in metres. */
export interface Leg extends Limb {
  /** The joint of the toes, or else of the ankle. */
  readonly toes: number;
  /** The points on which the foot rocks back and rolls forward, in the frames of the ankle and of the toes. */
  readonly heel: Vec3;
  readonly tip: Vec3;
  /** Their heights at rest over the bottom of the sole, and half the way from one to the other. */
  readonly heelRise: number;
  readonly tipRise: number;
  readonly halfSpan: number;
  /** The foot's left, in the ankle's frame. */
  readonly left: Vec3;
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
  readonly tip: Vec3;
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

/** `joints` are the hip, knee, ankle and toes. `skin` has the foot's vertices in model space, at rest. */
export function createLeg(rest: Posture, joints: readonly number[], skin: readonly Vec3[]): Leg {
  const limb = createLimb(rest, joints, vec3(0, 0, -1));
  const toes = joints[3] ?? limb.end;
  const all = skin.length > 0 ? skin : guessSole(locateJoint(vec3(), rest, limb.end), limb.length);
  const bottom = findBest(all, ({ y }) => -y).y;
  const back = findBest(all, ({ y, z }) => -y - HEEL_STRIKE * z);
  const front = findBest(all, ({ y, z }) => -y + TOE_OFF * z);
  const [rightmost, leftmost] = [-1, 1].map((side) => findBest(all, ({ x }) => side * x).x);
  const [rearmost, foremost] = [-1, 1].map((way) => findBest(all, ({ z }) => way * z).z);
  const middle = (back.z + front.z) / 2;
  function fix(joint: number, { y, z }: Vec3): Vec3 {
    const offset = subtractVec3(vec3(), vec3((leftmost + rightmost) / 2, y, z), locateJoint(vec3(), rest, joint));
    return vectorToJoint(offset, rest, joint, offset);
  }
  return {
    ...limb,
    toes,
    heel: fix(limb.end, back),
    tip: fix(toes, front),
    heelRise: back.y - bottom,
    tipRise: front.y - bottom,
    halfSpan: Math.max(1e-6, (front.z - back.z) / 2),
    left: vectorToJoint(vec3(), rest, limb.end, vec3(1, 0, 0)),
    behind: middle - rearmost,
    ahead: foremost - middle,
    halfWidth: (leftmost - rightmost) / 2,
  };
}

export function createFootprint(): Footprint {
  return { centre: vec3(), yaw: 0, tip: vec3(), isUpright: true };
}

/** The leg's joints must be placed. */
export function readFootprint(out: Footprint, posture: Posture, leg: Leg): void {
  const { centre, tip } = out;
  const { halfSpan } = leg;
  pointToModel(heel, posture, leg.end, leg.heel);
  pointToModel(tip, posture, leg.toes, leg.tip);
  normalize(vectorToModel(left, posture, leg.end, leg.left));
  out.isUpright = Math.abs(dot(left, UP)) < Math.SQRT1_2;
  // The foot's side shows its heading even when its toes point straight down.
  out.yaw = Math.atan2(-left.z, left.x);
  const heelY = heel.y - leg.heelRise;
  const tipY = tip.y - leg.tipRise;
  const onTip = Math.max(0, Math.min(0.5 + (heelY - tipY) / (4 * halfSpan * ROCKING), 1));
  const forward = (halfSpan * (1 - 2 * onTip)) / (Math.sqrt(left.x * left.x + left.z * left.z) || 1);
  centre.x = heel.x + (tip.x - heel.x) * onTip - left.z * forward;
  centre.y = Math.min(heelY, tipY);
  centre.z = heel.z + (tip.z - heel.z) * onTip + left.x * forward;
}
