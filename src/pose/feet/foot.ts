// One foot's state. It is kept in the character's frame, and carried along with the ground under it.

import { rotateVec3, toWorld } from "../../base/pose.ts";
import { type Vec3, vec3 } from "../../base/vector.ts";
import { createTether, type Frame, followTether, type Tether } from "../frame.ts";
import { createFoothold, type Foothold } from "./foothold.ts";
import { createFootprint, type Footprint, type Leg } from "./leg.ts";

/** Lengths are in metres, and angles in radians. */
export interface Foot {
  readonly leg: Leg;
  /** It is "loose" off the ground, where it goes with the body. A "step" is one that the clip does not have. */
  state: "loose" | "planted" | "swing" | "step";

  /** Where the pose has it, and where the clip next lifts it or sets it down. */
  readonly posed: Footprint;
  readonly next: Footprint;
  /** Seconds until the clip plants it, which is 0 if it has, and until it then lifts it. Either may be Infinity. */
  wait: number;
  stay: number;

  /** Where its footprint is drawn, and how it is turned and tilted. */
  readonly place: Vec3;
  yaw: number;
  readonly normal: Vec3;
  /** From the pose's footprint to that. */
  readonly offset: Vec3;
  turn: number;
  /** How far it is raised to clear the ground, on top of the pose's own lift. */
  lift: number;
  /** The least height that clears the ground. */
  clearing: number;

  /** What it stands on or is bound for, and the place for which that was sought. */
  readonly hold: Foothold;
  readonly sought: Vec3;
  soughtYaw: number;
  readonly tether: Tether;
  /** How far it is above the plane of that foothold, and how far from it along the ground. */
  above: number;
  distance: number;
  /** The height of the steps on the way, and that of the highest tread over the foothold. */
  riser: number;
  summit: number;

  /** Of a swing or step: the share that is done, the seconds that are left, and the least that it lifts the foot. */
  progress: number;
  remaining: number;
  arc: number;
  /** It left a standing body, so it starts from the ground's speed and not from the pose's. */
  isFromRest: boolean;
}

export function createFoot(leg: Leg): Foot {
  return {
    leg,
    state: "loose",
    posed: createFootprint(),
    next: createFootprint(),
    wait: 0,
    stay: 0,
    place: vec3(),
    yaw: 0,
    normal: vec3(0, 1, 0),
    offset: vec3(),
    turn: 0,
    lift: 0,
    clearing: 0,
    hold: createFoothold(),
    sought: vec3(),
    soughtYaw: 0,
    tether: createTether(),
    above: 0,
    distance: 0,
    riser: 0,
    summit: 0,
    progress: 0,
    remaining: 0,
    arc: 0,
    isFromRest: false,
  };
}

/** Leaves a foot where it was on the ground, however the body and the ground have moved. */
export function carryFoot(foot: Foot, frame: Frame): void {
  followTether(foot.tether, frame);
  const { carry } = foot.tether;
  const { rotation } = carry;
  toWorld(foot.place, foot.place, carry);
  toWorld(foot.hold.point, foot.hold.point, carry);
  toWorld(foot.sought, foot.sought, carry);
  rotateVec3(foot.normal, foot.normal, rotation);
  rotateVec3(foot.hold.normal, foot.hold.normal, rotation);
  const yaw = 2 * Math.atan(rotation.y / rotation.w);
  foot.yaw += yaw;
  foot.soughtYaw += yaw;
}
