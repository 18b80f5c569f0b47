import { gatherMoving } from "../collision/posed.ts";
import { rotateVec3 } from "../math/pose.ts";
import { sweepCrushed } from "./crush.ts";
import { addMeshVelocity, allowRetreat } from "./mesh-velocity.ts";
import { findNearMovers } from "./movers.ts";
import { carrySeated, rideMeshes } from "./ride.ts";
import type { RidingRules } from "./riding.ts";

export const RIDING_RULES: RidingRules = {
  gatherMoving,
  findNear: findNearMovers,
  ride: rideMeshes,
  sweepCrushed,
  carrySeated,
  rotate: (direction, { to }) => rotateVec3(direction, direction, to.rotation),
  addVelocity: addMeshVelocity,
  allowRetreat,
};
