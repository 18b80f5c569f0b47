// What one hand or foot holds on to.

import { type Vec3, vec3 } from "../../base/vector.ts";
import type { Leg } from "../feet/leg.ts";
import { createTether, type Tether } from "../frame.ts";
import type { Limb } from "../limb.ts";
import { createSpring, type Spring } from "../spring.ts";

/** Lengths are in metres, and points in the character's frame. */
export interface Grip {
  readonly limb: Limb;
  /** The same limb, or null for an arm. */
  readonly leg: Leg | null;
  /** 1 for the left, and -1 for the right. */
  readonly side: number;
  /** Its shoulder or hip in this frame. */
  readonly root: Vec3;

  on: "nothing" | "ladder" | "ledge" | "wall" | "kick" | "line";
  /** Where its palm or the ball of its foot goes on a ladder or a ledge, and elsewhere its wrist or ankle. */
  readonly point: Vec3;
  /** The way that its fingers point there, or the top of its foot faces. */
  readonly pointing: Vec3;
  /** On a ledge or a wall: the place that it has taken, and what keeps that to its mesh. */
  readonly anchor: Vec3;
  readonly tether: Tether;
  /** On a ladder: how far it is along the rails, the rung that it is bound for, and the share of the move that is done. */
  along: number;
  rung: number;
  progress: number;

  /** Radians that its knee is turned out. */
  splay: number;
  /** From its root to where its wrist or ankle is wanted, and the share of the way there from the pose that is shown. */
  readonly reach: Vec3;
  readonly weight: Spring;
  /** What is left of the way from its last hold to this one. */
  readonly slip: Vec3;
}

/** The share of an arm's length from the wrist to the palm. */
export const PALM = 0.15;

/** Radians per second of the spring by which a limb takes hold and lets go. */
export const GRIP_FREQUENCY = 60;

export function createGrip(limb: Limb, leg: Leg | null, side: number): Grip {
  return {
    limb,
    leg,
    side,
    root: vec3(),
    on: "nothing",
    point: vec3(),
    pointing: vec3(),
    anchor: vec3(),
    tether: createTether(),
    along: 0,
    rung: 0,
    progress: 1,
    splay: 0,
    reach: vec3(),
    slip: vec3(),
    weight: createSpring(GRIP_FREQUENCY),
  };
}
