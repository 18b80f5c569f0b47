// What a feature needs beyond `defineFeature`. The built-in ones use nothing else.
export { rotateVec3, toLocal, toWorld } from "../base/pose.ts";
export {
  addScaled,
  clamp,
  copyVec3,
  cross,
  dot,
  flatten,
  isZeroVec3,
  lengthOf,
  normalizeVec3,
  scaleVec3,
  subtractVec3,
  vec3,
  zeroVec3,
} from "../base/vector.ts";
export { findFacing, findYawTowards } from "../character/facing.ts";
export { fromOwnFrame, toOwnFrame } from "../character/frame.ts";
export { getGravity } from "../character/stage.ts";
export { getLadderAxes, type LadderAxes } from "../world/volumes/ladders.ts";
export { findNearestOnCable, getZipLine, hasZipLines } from "../world/volumes/zip-lines.ts";
export {
  findWall,
  getGroundMesh,
  hasHeadroom,
  isCramped,
  leaveGround,
  listWalls,
  setHeight,
  type WallContact,
} from "./contact.ts";
export { dragCrate, findCrateInReach, measureToCrate } from "./crates.ts";
export { findFeet, findMeshVelocity, getTickPose, holdOn } from "./hold.ts";
export { breakFall, takeJump } from "./jump.ts";
export {
  copyEdge,
  createEdge,
  createPlacedEdge,
  type Edge,
  findEdge,
  followEdge,
  type PlacedEdge,
  placeEdge,
} from "./ledges/edge.ts";
export type { LedgeSearch } from "./ledges/face.ts";
export { beginHaul, createHaul, finishHaul, type Haul, type HaulPath, steerHaul } from "./ledges/haul.ts";
export { findLedge, type Ledge } from "./ledges/ledge.ts";
export { isWayClear } from "./ledges/room.ts";
export { canEnterMode, enterMode, isModeNew, leaveMode } from "./modes.ts";
export { fitQuery } from "./query.ts";
export { createRope, findAnchor, pullRope, type Rope, tieRope } from "./rope/rope.ts";
export { getSeatById, holdInSeat, leaveSeat, listSeatsInReach } from "./seat.ts";
export { findHeading, findMove, findPace, keepMomentum, setPace } from "./steering.ts";
