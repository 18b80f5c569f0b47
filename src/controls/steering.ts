// Turns what the player asks for, relative to the screen, into a character's move, facing and aim.
import { createPose, rotateVec3 } from "../base/pose.ts";
import {
  addScaled,
  copyVec3,
  dot,
  flatten,
  isZeroVec3,
  lengthOf,
  normalizeVec3,
  scaleVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../base/vector.ts";
import { findFacing, findYawTowards } from "../character/facing.ts";
import { getModeTraits } from "../character/features/modes.ts";
import { fromOwnFrame } from "../character/frame.ts";
import { findDriven } from "../character/mounts/reins.ts";
import { type Character, castRay } from "../index.ts";
import { findSideways } from "./camera/boom.ts";
import { createFraming, findFraming } from "./camera/framing.ts";
import { findCameraFrame } from "./camera/heading.ts";
import { findRightSign, findSight } from "./camera/mount.ts";
import { RIGS } from "./camera/rigs.ts";
import { findHead, findWayTo, getLocked, isCharacter } from "./camera/targets.ts";
import type { Controls } from "./controls.ts";

/** Metres ahead between which the aim meets the middle of the picture. Any nearer, it would point mostly sideways. */
const CONVERGENCE = { least: 1, most: 1000 };
/** Metres in plan. A target nearer than this is above or below, and gives no way to face. */
const MIN_TARGET_DISTANCE = 0.1;
/** Seconds of running within which a character slows as it closes in on the spot under or over a target. */
const ARRIVAL_TIME = 0.25;

const own = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();
const sideways = /* @__PURE__ */ vec3();
const framing = /* @__PURE__ */ createFraming();
const { rotation: frame } = /* @__PURE__ */ createPose();

/** Whether it floats free, in water or in the air. */
function canDive(character: Character): boolean {
  const { swims, isHeldUp, climbs, mantles } = getModeTraits(character);
  return swims || (isHeldUp && !climbs && !mantles);
}

/** The yaw of "forward". With a lock it is the way to the target, which the camera trails, so that sideways is a circle. */
function findForward(controls: Controls): number {
  const { character, yaw } = controls;
  const target = getLocked(controls);
  if (!target) return yaw;
  flatten(way, findWayTo(way, character, target), character.state.up);
  return lengthOf(way) > MIN_TARGET_DISTANCE ? findYawTowards(character, way) : yaw;
}

/** The share of its speed at which a body closes in. Were it to run past a target overhead, it would spin to and fro. */
function findApproach(controls: Controls, { settings }: Character): number {
  const { character, intent } = controls;
  const target = getLocked(controls);
  if (!target || intent.forward <= 0) return 1;
  const isLevel = Math.abs(dot(findWayTo(way, character, target), character.state.up)) < character.state.height;
  if (isLevel && isCharacter(target)) return 1; // Its body is in the way.
  const left = lengthOf(flatten(way, way, character.state.up)) - settings.radius;
  return left > 0 ? Math.min(left / (settings.speed * ARRIVAL_TIME), 1) : 0;
}

/** Side-on, up on the stick is up in the picture for a body that can go that way, and nothing for one that walks. */
function steerSideOn(controls: Controls, body: Character, right: number): void {
  const { forward } = controls.intent;
  const isWalking = !canDive(body) && !getModeTraits(body).climbs;
  // Two keys at once are a diagonal, which should not slow a run.
  const boost = isWalking && right !== 0 ? Math.min(Math.hypot(right, forward) / Math.abs(right), Math.SQRT2) : 1;
  scaleVec3(own, findSight(own, controls.yaw + Math.PI / 2, 0), right * boost);
  if (canDive(body)) own.y = forward;
  else if (!isWalking) addScaled(own, own, findSight(way, body.state.yaw, 0), forward);
}

/** Forward is away from the camera. Crouch also dives, when swimming or flying. */
export function steer(controls: Controls, move: Vec3): void {
  const { world, character, intent, perspective } = controls;
  const body = findDriven(world, character) ?? character;
  const right = intent.right * findRightSign(controls);
  if (perspective === "sideOn") steerSideOn(controls, body, right);
  else {
    const yaw = findForward(controls);
    const forward = intent.forward * findApproach(controls, body);
    own.x = forward * Math.sin(yaw) + right * Math.cos(yaw);
    own.y = 0;
    own.z = forward * Math.cos(yaw) - right * Math.sin(yaw);
  }
  if (intent.buttons.crouch && canDive(body)) own.y = -1;
  fromOwnFrame(move, own, character);
}

/** Writes the way to face, or zero to face the way that it goes. */
export function turnFace(controls: Controls, face: Vec3): void {
  const { character, strafe, perspective } = controls;
  const isHeld = (strafe && perspective !== "sideOn") || RIGS[perspective].sights || getLocked(controls);
  if (isHeld) findSight(own, findForward(controls), 0);
  else zeroVec3(own);
  fromOwnFrame(face, own, character);
}

/** Aims at what is in the middle of the picture, even while the camera trails a turn or is beside the head. */
function aimThroughLens(controls: Controls, aim: Vec3): void {
  const { world, character, heading, boom } = controls;
  const { yaw, pitch } = findFraming(framing, controls);
  rotateVec3(aim, findSight(own, yaw, pitch), findCameraFrame(frame, heading));
  if (controls.perspective !== "overShoulder") return;
  scaleVec3(sideways, findSideways(sideways, { yaw, frame }), boom.side);
  // From abreast of the head, so that nothing behind the character is aimed at.
  addScaled(way, findHead(way, character), sideways, 1);
  const layers = character.settings.collidesWith;
  const hit = castRay(world, way, aim, { maxDistance: CONVERGENCE.most, layers, characters: true, ignore: character });
  normalizeVec3(aim, addScaled(aim, sideways, aim, Math.max(hit?.distance ?? CONVERGENCE.most, CONVERGENCE.least)));
}

/** From afar the middle of the picture is the character itself, so it aims where the stick points, or else ahead. */
function aimAlongStick(controls: Controls, aim: Vec3): void {
  const { character, intent, perspective, yaw } = controls;
  const { move, face } = character.input;
  if (perspective === "sideOn") {
    const isIdle = intent.right === 0 && intent.forward === 0;
    const ahead = Math.sign(Math.sin(character.state.yaw - yaw));
    scaleVec3(own, findSight(own, yaw + Math.PI / 2, 0), isIdle ? ahead : intent.right * findRightSign(controls));
    own.y = intent.forward;
    fromOwnFrame(aim, own, character);
  } else copyVec3(aim, isZeroVec3(face) ? move : face);
  if (isZeroVec3(aim)) findFacing(aim, character);
  else normalizeVec3(aim, aim);
}

export function takeAim(controls: Controls, aim: Vec3): void {
  const target = getLocked(controls);
  if (target) normalizeVec3(aim, findWayTo(aim, controls.character, target));
  else if (RIGS[controls.perspective].standsOff) aimAlongStick(controls, aim);
  else aimThroughLens(controls, aim);
}
