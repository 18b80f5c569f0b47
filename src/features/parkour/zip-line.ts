import {
  type Character,
  castRay,
  defineFeature,
  emitEvent,
  findZipLine,
  type Step,
  type Vec3,
  type ZipLine,
} from "../../index.ts";
import {
  addScaled,
  canEnterMode,
  clamp,
  copyVec3,
  dot,
  enterMode,
  findFacing,
  findFeet,
  findMove,
  findNearestOnCable,
  fitQuery,
  flatten,
  getTickPose,
  getZipLine,
  hasZipLines,
  holdOn,
  isZeroVec3,
  keepMomentum,
  leaveGround,
  leaveMode,
  lengthOf,
  rotateVec3,
  scaleVec3,
  subtractVec3,
  takeJump,
  toLocal,
  toWorld,
  vec3,
} from "../../kit/index.ts";

declare module "../../index.ts" {
  interface EventTypes {
    /** It has caught hold of a cable. */
    zip: { character: Character; zipLine: ZipLine };
  }
}

const SETTINGS = {
  /** Metres per second along the cable, at most. */
  zipSpeed: 12,
  /** Metres per second squared along a level cable. A steep one gives more. */
  zipAcceleration: 6,
  /** Metres from the top of its head within which it catches a cable. */
  zipReach: 0.8,
};

const STATE = {
  cable: {
    /** The id of the zip line that it is on or has just left, or 0. */
    id: 0,
    /** The id of the mesh that the line rides, or 0. The vectors are in that mesh's frame. */
    mesh: 0,
    /** The end that it is heading for. */
    end: { x: 0, y: 0, z: 0 },
    /** Towards that end, of length 1. */
    direction: { x: 0, y: 0, z: 0 },
  },
  /** Metres per second along it. */
  speed: 0,
  /** Seconds for which something has been in the way. */
  blockedTime: 0,
  /** Seconds until it may catch the same line again. */
  waitTime: 0,
  /** Its event has been raised. */
  isAnnounced: false,
};

type ZipStep = Step<object, typeof SETTINGS>;
type ZipState = typeof STATE;

/** The hands are this many heights over the soles. */
const HANG = 1.1;
/** The sine of 3 degrees. A flatter cable is ridden either way, and a steeper one only downhill. */
const LEVEL = 0.05;
/** Metres. A shorter ride is not worth a catch, so a jump at the foot of a line is only a jump. */
const MIN_RIDE = 1;
/** Metres per second at which the hands are drawn to the cable. */
const PULL_SPEED = 5;
/** Metres beyond its reach at which it is torn off, as by ground that rises under it. */
const MAX_STRAY = 0.6;
/** Seconds that it puts up with going at under a quarter of its speed. */
const PATIENCE = 0.2;
/** Seconds after letting go, unless it lands sooner. It outlasts a jump that comes down on the cable. */
const WAIT_TIME = 2;
/** Seconds before its landing at which an NPC jumps off, to brake in the air. */
const DISMOUNT_TIME = 0.5;

const hands = /* @__PURE__ */ vec3();
const end = /* @__PURE__ */ vec3();
const ahead = /* @__PURE__ */ vec3();
/** From the hands to the cable. */
const gap = /* @__PURE__ */ vec3();
const cast = { maxDistance: 0, layers: 0, up: /* @__PURE__ */ vec3() };

/** Downhill or, on the level, the way that it steers, moves or faces. */
function chooseEnd(step: ZipStep, { from, to }: ZipLine): Readonly<Vec3> {
  const { character, up } = step;
  subtractVec3(ahead, to, from);
  const rise = dot(ahead, up) / lengthOf(ahead);
  if (Math.abs(rise) > LEVEL) return rise < 0 ? to : from;
  if (isZeroVec3(findMove(gap, step)))
    addScaled(gap, flatten(end, character.state.velocity, up), findFacing(gap, character), 1);
  return dot(gap, ahead) < 0 ? from : to;
}

/** A cable on the far side of a wall or a ceiling is out of reach. */
function canSee(step: ZipStep, point: Readonly<Vec3>): boolean {
  const { world, up } = step;
  const { state, settings } = step.character;
  addScaled(hands, state.position, up, state.height - settings.radius);
  cast.maxDistance = lengthOf(subtractVec3(gap, point, hands));
  fitQuery(cast, step);
  return cast.maxDistance < settings.radius || castRay(world, hands, gap, cast) === null;
}

function catchCable(step: ZipStep, own: ZipState): void {
  const { world, character, seconds, up } = step;
  const { state, settings } = character;
  const { cable } = own;
  // A fast body at a low tick rate would otherwise skip past.
  const reach = settings.zipReach + (lengthOf(state.velocity) * seconds) / 2;
  const line = findZipLine(world, addScaled(hands, state.position, up, state.height), reach, cable.id);
  if (!line) return;
  const goal = chooseEnd(step, line);
  const ride = lengthOf(subtractVec3(ahead, goal, findNearestOnCable(end, line, hands)));
  if (ride < MIN_RIDE || !canSee(step, end) || !enterMode(step, "zip")) return;
  const pose = getTickPose(step, line.mesh);
  cable.id = line.id;
  cable.mesh = line.mesh?.id ?? 0;
  toLocal(cable.end, goal, pose);
  rotateVec3(cable.direction, scaleVec3(ahead, ahead, 1 / ride), pose.rotation, -1);
  own.blockedTime = 0;
  own.waitTime = WAIT_TIME;
}

/** Sets `ahead` and `gap`, and returns the metres of cable that are left. */
function measureRide(step: ZipStep, { cable }: ZipState): number {
  const mesh = step.world.meshes.get(cable.mesh) ?? null;
  const pose = getTickPose(step, mesh);
  addScaled(hands, findFeet(hands, step, mesh), step.up, HANG * step.character.settings.height);
  rotateVec3(ahead, cable.direction, pose.rotation);
  const left = dot(subtractVec3(gap, toWorld(end, cable.end, pose), hands), ahead);
  flatten(gap, gap, ahead);
  return left;
}

function letGo(step: ZipStep): void {
  leaveMode(step, "zip");
  keepMomentum(step);
}

function ride(step: ZipStep, own: ZipState): void {
  const { seconds, up, gravity } = step;
  const { state, settings } = step.character;
  if (!own.isAnnounced) own.speed = Math.max(0, dot(state.velocity, ahead));
  const before = own.speed;
  const most = Math.max(settings.zipAcceleration, -gravity * dot(ahead, up)) * seconds;
  own.speed += clamp(settings.zipSpeed - before, -most, most);
  scaleVec3(state.velocity, ahead, (before + own.speed) / 2);
  addScaled(state.velocity, state.velocity, gap, Math.min(1 / seconds, PULL_SPEED / lengthOf(gap)));
  leaveGround(step);
  step.gravity = 0;
  copyVec3(step.facing, ahead);
}

function keepsHold(step: ZipStep, own: ZipState): boolean {
  const { state, settings } = step.character;
  const left = measureRide(step, own);
  const isBlocked = dot(state.velocity, ahead) < own.speed / 4;
  own.blockedTime = isBlocked ? own.blockedTime + step.seconds : 0;
  if (!own.isAnnounced) return true;
  const isStraying = lengthOf(gap) > settings.zipReach + MAX_STRAY + own.speed * step.seconds;
  return left > 0 && own.blockedTime < PATIENCE && !isStraying;
}

/** Catches a cable from `addZipLine` in the air, and rides it to its end. Jump lets go sooner. */
export const zipLine = /* @__PURE__ */ defineFeature({
  name: "zipLine",
  version: 1,
  modes: { zip: { priority: 22, isHeldUp: true, refillsJumps: true, isInterruptible: true } },
  input: { passBy: false },
  settings: SETTINGS,
  aka: { zipSpeed: ["zipLineSpeed", "ziplineSpeed", "maxZipSpeed"] },
  ranges: { zipSpeed: [0.01, 1000], zipAcceleration: [0.01, 1000], zipReach: [0, 100] },
  state: STATE,
  shared: ["cable"],
  links: [
    {
      kind: "zipLine",
      along: "cable",
      press(input, { isInMode, gap }, { speed }): void {
        input.passBy = false;
        if (isInMode) input.jump = gap < DISMOUNT_TIME * speed;
      },
    },
  ],

  start(step, own): void {
    const { world, character } = step;
    if (character.state.support !== "air" || !hasZipLines(world) || step.isRemote) return;
    if (!character.input.passBy && canEnterMode(step, "zip")) catchCable(step, own);
  },

  steer(step, own): void {
    const { state, settings } = step.character;
    if (state.mode === "zip" && !getZipLine(step.world, own.cable.id)) letGo(step);
    if (state.mode !== "zip") return;
    holdOn(step, step.world.meshes.get(own.cable.mesh));
    measureRide(step, own);
    step.acceleration = 0;
    // A press from before the catch was not meant for the cable.
    const speed = own.isAnnounced ? settings.jumpSpeed : 0;
    if (takeJump(step, speed) && speed > 0) letGo(step);
    else ride(step, own);
  },

  finish(step, own): void {
    const { world, character, seconds, isRemote } = step;
    const { state } = character;
    if (state.mode === "zip") {
      const line = getZipLine(world, own.cable.id);
      if (!isRemote && !(line && keepsHold(step, own))) letGo(step);
      else if (line && !own.isAnnounced && seconds > 0) emitEvent(world, "zip", { character, zipLine: line });
    } else if (own.cable.id !== 0) {
      own.waitTime = state.support === "ground" || seconds === 0 ? 0 : Math.max(0, own.waitTime - seconds);
      if (own.waitTime === 0) own.cable.id = 0;
    }
    own.isAnnounced = state.mode === "zip";
  },

  findHandhold(out, { cable }, { state }): boolean {
    if (state.mode !== "zip") return false;
    out.kind = "cable";
    out.mesh = cable.mesh;
    copyVec3(out.point, cable.end);
    copyVec3(out.direction, cable.direction);
    return true;
  },

  wakesOn: ["air"],
  isIdle: ({ state }, own): boolean => state.mode !== "zip" && own.cable.id === 0,
});
