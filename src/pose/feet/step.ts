// Moves one foot through a frame: holds it where it was planted, or takes it to its next foothold.

import { smoothStep } from "../../base/tracks.ts";
import { wrapAngle } from "../../base/trig.ts";
import { UP } from "../../base/up.ts";
import { copyVec3, flatDistance, lerpVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { type Frame, tie } from "../frame.ts";
import { normalize } from "../turns.ts";
import type { Foot } from "./foot.ts";
import { createFoothold, type FootSearch, findFoothold, probeGround } from "./foothold.ts";
import type { Footprint } from "./leg.ts";

/** What both feet go by in a frame. */
export interface Gait {
  /** Metres per second of the body over the ground, in its own frame, with the bumps of stairs smoothed out. */
  readonly velocity: Vec3;
  /** Metres from where the clip sets a foot down to where it is best set down. */
  readonly shift: Vec3;
  /** The figure's. */
  size: number;
  isStride: boolean;
  /** The clip has just changed. */
  isCut: boolean;
}

// Lengths are metres for a person, and are scaled to the figure.

/** Seconds that a step takes, and that a foot takes to find the ground after a fall. */
const STEP_TIME = 0.22;
const LANDING_TIME = 0.08;
/** Seconds. A foot that a new clip would set down sooner than this stays down. */
const MIN_SWING = 0.06;
/** Seconds that a foot looks ahead when the clip never plants it. */
const HORIZON = 0.1;
const STEP_ARC = 0.07;
/** A standing foot steps when it is this far from its place, or turned by this many radians. */
const STANDING_STRAIN = 0.06;
const STANDING_TURN = 0.3;
/** Shares of the leg's length: the strain at which a foot steps whatever the other is doing, and at which it drags. */
const URGENT_STRAIN = 0.4;
const MAX_STRAIN = 0.7;
/** The same for its turn, in radians. */
const URGENT_TURN = 0.75;
const MAX_TURN = 1;
/** The share of one foot's step after which the other may leave. */
const OVERLAP = 0.8;
/** A foothold is sought again when the landing moves this far along the ground, this far up or down, or turns this much. */
const REPLAN = 0.025;
const REPLAN_HEIGHT = 0.25;
const REPLAN_TURN = 0.2;
/** Seconds before it lands within which a foot keeps to its foothold, since another might be a whole tread away. */
const COMMITTED = 0.12;
/** Leg lengths more that a landing may stray, for each second before that. In a turn it strays in every frame. */
const SLACK_RATE = 3;
/** Per second: how fast a foot gives up what is left of its fitting. */
const RELEASE_RATE = 14;
/** The shares of a swing in which a foot rises over a riser, and comes down behind one. */
const RISING = 0.28;
const FALLING = 0.27;
/** The ground under a swing is probed this often, and at most this many times. */
const PROBE_SPACING = 0.2;
const MAX_PROBES = 8;
const TREAD = 0.28;
const MIN_RISER = 0.03;
/** Metres per second. */
const MAX_LIFT_SPEED = 3.5;

const search: FootSearch = { centre: vec3(), yaw: 0.5, range: 0.5 };
const passed = createFoothold();

/** Sets `search` to where the foot will be when its swing ends. */
function predictLanding(foot: Foot, { centre, yaw }: Footprint, { velocity, shift }: Gait, { character }: Frame): void {
  const seconds = foot.remaining;
  search.centre.x = centre.x + shift.x + velocity.x * seconds;
  search.centre.y = velocity.y * seconds;
  search.centre.z = centre.z + shift.z + velocity.z * seconds;
  search.yaw = yaw;
  const reach = Math.sqrt(centre.x * centre.x + centre.z * centre.z);
  search.range = character.settings.stepHeight + reach + foot.leg.ahead / 2;
}

/** Finds how high the foot must go to clear what lies between it and its foothold. */
function surveyPath(foot: Foot, { size }: Gait, frame: Frame): void {
  const { place, hold } = foot;
  const count = Math.min(Math.ceil(foot.distance / (PROBE_SPACING * size)), MAX_PROBES);
  let riser = count > 1 ? 0 : Math.abs(foot.above);
  let summit = Math.max(0, foot.above);
  for (let i = 1, before = foot.above; i <= count; i++) {
    lerpVec3(passed.point, place, hold.point, i / count);
    if (i < count) probeGround(passed, frame, search);
    const { point, normal } = hold;
    const { x, y, z } = passed.point;
    const above = y - point.y + (normal.x * (x - point.x) + normal.z * (z - point.z)) / normal.y;
    riser = Math.max(riser, Math.abs(above - before));
    summit = Math.max(summit, above);
    before = above;
  }
  // Probes that are far apart have several steps between them.
  if (count > 1) riser *= Math.min(1, (TREAD * count) / foot.distance);
  foot.riser = Math.min(riser, frame.character.settings.stepHeight);
  foot.summit = summit;
}

function seekFoothold(foot: Foot, gait: Gait, frame: Frame): void {
  const { place, hold } = foot;
  const { point, normal } = hold;
  findFoothold(hold, frame, foot.leg, search);
  tie(foot.tether, frame, hold.mesh);
  copyVec3(foot.sought, search.centre);
  foot.soughtYaw = search.yaw;
  foot.above = place.y - point.y + (normal.x * (place.x - point.x) + normal.z * (place.z - point.z)) / normal.y;
  foot.distance = flatDistance(place, point);
  if (Math.abs(foot.above) > MIN_RISER * gait.size) surveyPath(foot, gait, frame);
  else foot.summit = Math.max(0, foot.above);
}

/** Sets a foot's height from the plane of its foothold. */
function followPlane({ place, hold: { point, normal }, above }: Foot): void {
  place.y = point.y + above - (normal.x * (place.x - point.x) + normal.z * (place.z - point.z)) / normal.y;
}

function measureOffset(foot: Foot): void {
  const { place, posed, offset } = foot;
  offset.x = place.x - posed.centre.x;
  offset.y = place.y;
  offset.z = place.z - posed.centre.z;
  foot.turn = wrapAngle(foot.yaw - posed.yaw);
}

/** Draws the foot at its offset from the pose, as far as a leg allows. */
function applyOffset(foot: Foot): void {
  const { place, posed, offset } = foot;
  const scale = Math.min(1, (MAX_STRAIN * foot.leg.length) / Math.sqrt(offset.x * offset.x + offset.z * offset.z));
  offset.x *= scale;
  offset.z *= scale;
  foot.turn = Math.max(-MAX_TURN, Math.min(foot.turn, MAX_TURN));
  place.x = posed.centre.x + offset.x;
  place.z = posed.centre.z + offset.z;
  foot.yaw = posed.yaw + foot.turn;
}

function leaveGround(foot: Foot, state: "swing" | "step"): void {
  foot.state = state;
  foot.progress = foot.riser = foot.arc = 0;
  foot.isFromRest = false;
  foot.soughtYaw = Infinity; // So that a foothold is sought.
}

function beginStep(foot: Foot, { size }: Gait): void {
  leaveGround(foot, "step");
  foot.remaining = STEP_TIME;
  foot.arc = STEP_ARC * size;
}

/** Whether a planted foot has been left too far from where the pose has it. */
function mustStep(foot: Foot, other: Foot, { isStride, size }: Gait): boolean {
  const { offset, hold, sought, leg } = foot;
  const x = offset.x - (hold.point.x - sought.x);
  const z = offset.z - (hold.point.z - sought.z);
  const strain = Math.sqrt(x * x + z * z);
  if (strain > URGENT_STRAIN * leg.length || Math.abs(foot.turn) > URGENT_TURN) return true;
  if (isStride || (other.state !== "planted" && other.progress < OVERLAP)) return false;
  return strain > STANDING_STRAIN * size || Math.abs(foot.turn) > STANDING_TURN;
}

/** Whether an edit to the level has taken away or covered what a foot stands on. */
function hasLostHold({ hold }: Foot, frame: Frame): boolean {
  copyVec3(passed.point, hold.point);
  search.range = frame.character.settings.stepHeight;
  probeGround(passed, frame, search);
  return passed.mesh !== hold.mesh && (!passed.mesh || Math.abs(passed.point.y - hold.point.y) > MIN_RISER);
}

function holdFoot(foot: Foot, frame: Frame): void {
  const keep = Math.exp(-RELEASE_RATE * frame.seconds);
  foot.above *= keep;
  foot.lift *= keep;
  foot.clearing = 0;
  measureOffset(foot);
  applyOffset(foot);
  followPlane(foot);
}

function liftFoot(foot: Foot, { seconds }: Frame): void {
  const { progress } = foot;
  const height = foot.posed.centre.y;
  const overRiser = foot.riser * smoothStep(Math.min(progress / RISING, (1 - progress) / FALLING, 1));
  foot.clearing = Math.min(overRiser, Math.max(0, foot.summit - foot.above));
  const wanted = Math.max(0, foot.clearing - height, foot.arc * 4 * progress * (1 - progress) - height);
  // A new foothold may ask for another lift at once.
  const most = MAX_LIFT_SPEED * seconds;
  foot.lift += Math.max(-most, Math.min(wanted - foot.lift, most));
}

/** Whether the landing has strayed from the place for which the foothold was sought. */
function isHoldStale({ sought, soughtYaw, hold, leg, remaining, state, wait }: Foot, { size }: Gait): boolean {
  if (soughtYaw === Infinity) return true;
  const stray = flatDistance(search.centre, sought);
  if (wait < Infinity && remaining < (state === "swing" ? COMMITTED : COMMITTED / 3)) return false;
  const isByEdge = flatDistance(hold.point, sought) > 1e-4;
  const slack = SLACK_RATE * Math.max(0, remaining - COMMITTED);
  return (
    stray > (isByEdge ? leg.halfSpan / 2 : REPLAN * size) + slack * leg.length ||
    Math.abs(search.centre.y - sought.y) > REPLAN_HEIGHT * size + slack * leg.length ||
    Math.abs(search.yaw - soughtYaw) > REPLAN_TURN + 2 * slack
  );
}

function swingFoot(foot: Foot, gait: Gait, frame: Frame): void {
  const { offset, hold, place } = foot;
  predictLanding(foot, foot.wait > 0 ? foot.next : foot.posed, gait, frame);
  if (isHoldStale(foot, gait)) seekFoothold(foot, gait, frame);

  // Each frame closes a share of what is left, so that nothing jumps when the foothold or the time to it changes.
  const elapsed = frame.seconds / (frame.seconds + foot.remaining || 1);
  const before = smoothStep(foot.progress);
  if (foot.wait < Infinity) foot.progress += (1 - foot.progress) * elapsed;
  const share = foot.wait < Infinity && before < 1 ? (smoothStep(foot.progress) - before) / (1 - before) : elapsed;
  if (foot.isFromRest) measureOffset(foot);
  offset.x += (hold.point.x - search.centre.x + gait.shift.x - offset.x) * share;
  offset.z += (hold.point.z - search.centre.z + gait.shift.z - offset.z) * share;
  foot.turn -= foot.turn * share;
  applyOffset(foot);
  normalize(lerpVec3(foot.normal, foot.normal, hold.normal, share));

  // On a long swing its height goes with its way along the ground, as the stairs do.
  const distance = flatDistance(place, hold.point);
  const isLong = foot.distance > foot.leg.ahead && foot.wait < Infinity && foot.remaining > 0;
  foot.above *= isLong ? Math.min(distance / foot.distance, 1) : 1 - share;
  foot.distance = Math.min(foot.distance, distance);
  followPlane(foot);
  liftFoot(foot, frame);
}

/** Decides whether a foot that is off the ground goes by the clip or by a time of its own, and how long it has left. */
function timeSwing(foot: Foot, gait: Gait, frame: Frame): void {
  if (foot.wait > 0) {
    if (foot.state === "step") foot.isFromRest = false;
    foot.state = "swing";
    foot.remaining = foot.wait < Infinity ? foot.wait : HORIZON;
  } else if (foot.state === "step") foot.remaining = Math.max(0, foot.remaining - frame.seconds);
  // The new clip has the foot down, and the pose has yet to get there.
  else if (gait.isCut || foot.remaining > HORIZON) beginStep(foot, gait);
  else foot.remaining = 0;
}

/** Puts a foot on the ground under where the pose has it, as after a teleport. */
export function resetFoot(foot: Foot, gait: Gait, frame: Frame): void {
  leaveGround(foot, "step");
  foot.remaining = foot.turn = foot.lift = 0;
  predictLanding(foot, foot.posed, gait, frame);
  seekFoothold(foot, gait, frame);
  copyVec3(foot.place, foot.hold.point);
  copyVec3(foot.normal, foot.hold.normal);
  foot.yaw = foot.posed.yaw;
  foot.above = 0;
  foot.state = "planted";
  measureOffset(foot);
}

/** Lets a foot go with the body, and return to its pose. */
export function loosenFoot(foot: Foot, frame: Frame): void {
  const { offset } = foot;
  const keep = frame.isBreak ? 0 : Math.exp(-RELEASE_RATE * frame.seconds);
  foot.state = "loose";
  offset.x *= keep;
  offset.y *= keep;
  offset.z *= keep;
  foot.turn *= keep;
  foot.lift *= keep;
  normalize(lerpVec3(foot.normal, UP, foot.normal, keep));
  applyOffset(foot);
  foot.place.y = offset.y;
}

export function moveFoot(foot: Foot, other: Foot, gait: Gait, frame: Frame): void {
  if (foot.state === "loose") {
    leaveGround(foot, "step");
    applyOffset(foot);
    foot.remaining = LANDING_TIME;
  }
  if (foot.state === "planted") {
    holdFoot(foot, frame);
    // With no landing in sight, as in the first frames of a start, it waits to be pulled.
    if (foot.wait < Infinity ? foot.wait > MIN_SWING : mustStep(foot, other, gait)) {
      leaveGround(foot, "swing");
      foot.arc = gait.isStride ? 0 : STEP_ARC * gait.size;
    } else if (mustStep(foot, other, gait) || (frame.isEdited && hasLostHold(foot, frame))) {
      beginStep(foot, gait);
      foot.isFromRest = !gait.isStride;
    }
  }
  if (foot.state !== "planted") {
    timeSwing(foot, gait, frame);
    swingFoot(foot, gait, frame);
    if (foot.remaining === 0) foot.state = "planted";
  }
  foot.offset.y = foot.place.y;
}
