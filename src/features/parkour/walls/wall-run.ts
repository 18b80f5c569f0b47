import {
  type Character,
  defineFeature,
  emitEvent,
  getModeTraits,
  type Mesh,
  type Step,
  type Vec3,
} from "../../../index.ts";
import {
  addScaled,
  canEnterMode,
  clamp,
  copyVec3,
  cross,
  dot,
  enterMode,
  findMeshVelocity,
  findWall,
  getTickPose,
  holdOn,
  isModeNew,
  leaveMode,
  rotateVec3,
  scaleVec3,
  subtractVec3,
  vec3,
} from "../../../kit/index.ts";
import { ageKick, KICK_SETTINGS, kickOff, showKick } from "./kick.ts";
import {
  createWall,
  createWallMark,
  findFace,
  findWallBeside,
  isNearGround,
  markWall,
  recallWall,
  startsAfresh,
  updateMark,
} from "./wall.ts";

declare module "../../../index.ts" {
  interface EventTypes {
    /** It began to run along the wall of `mesh` whose normal is `normal`. */
    startWallRun: { character: Character; normal: Vec3; mesh: Mesh | null };
  }
}

const SETTINGS = {
  /** Metres per second. A body that comes faster keeps its speed. */
  wallRunSpeed: 7,
  /** Seconds on one wall. */
  wallRunTime: 1.5,
  /** Metres per second at which it loses height. */
  wallRunSinkSpeed: 0.8,
  wallJumpSpeed: KICK_SETTINGS.wallJumpSpeed,
  wallJumpPush: KICK_SETTINGS.wallJumpPush,
};

const STATE = {
  /** Where it last ran. */
  mark: /* @__PURE__ */ createWallMark(),
  /** The normal of the face that it runs on, in the frame of the mesh whose id is `mesh`. */
  face: { x: 0, y: 0, z: 0 },
  mesh: 0,
  /** 1 with the wall on its left, and -1 on its right. */
  side: 0,
  /** Seconds left on this wall. */
  timeLeft: 0,
  /** Seconds left after a run in which it can still jump off. */
  graceTime: 0,
  kickNormal: { x: 0, y: 0, z: 0 },
  kickTime: 0,
};

type RunStep = Step<object, typeof SETTINGS>;
type RunState = typeof STATE;

/** How much of `input.move` must be along the wall to start, and to go on. More than `LEAVING` away from it lets go. */
const START_PUSH = 0.55;
const KEEP_PUSH = 0.2;
const LEAVING = 0.75;
/** Shares of the walking speed, along the wall, that it needs to start and to go on. */
const START_PACE = 0.5;
const KEEP_PACE = 0.3;
/** Metres per second. A body that falls faster cannot get a grip. */
const MAX_FALL_SPEED = 10;
/** Metres per second squared with which it gathers speed, and checks a fall. */
const ACCELERATION = 12;
const GRIP = 40;
/** Metres that the wall may draw away in one tick, as at a facet, and metres per second at which the body follows. */
const REACH = 0.5;
const CLING_SPEED = 4;
/** Metres from the wall that are near enough. Pressing on one that overhangs would drive the body down it. */
const SLACK = 0.02;
/** The cosine of 50 degrees: a sharper turn between two faces is a corner. */
const MAX_TURN = 0.64;
/** Metres ahead at which it feels for the wall. The second bridges a crack. */
const FEELERS = [0.1, 0.3];
/** Metres of wall that must lie ahead to start, and seconds that must be left. */
const MIN_LENGTH = 1;
const MIN_TIME = 0.2;

// Each phase fills these afresh.
const wall = /* @__PURE__ */ createWall();
const last = /* @__PURE__ */ createWall();
const ahead = /* @__PURE__ */ vec3();
const offset = /* @__PURE__ */ vec3();
const former = /* @__PURE__ */ vec3();
const relative = /* @__PURE__ */ vec3();

function findAhead(step: RunStep, side: number): Vec3 {
  return scaleVec3(ahead, cross(ahead, step.up, wall.normal), side);
}

function feelAhead(step: RunStep, metres: number): Readonly<Vec3> | null {
  return findFace(step, wall, scaleVec3(offset, ahead, metres), REACH);
}

/** Notes the face just ahead, and says whether there is one that carries on from `former`. */
function followFace(step: RunStep, own: RunState): boolean {
  for (let i = 0; i < FEELERS.length; i++) {
    const face = feelAhead(step, FEELERS[i]);
    if (!face || dot(face, former) < MAX_TURN) continue;
    rotateVec3(own.face, face, getTickPose(step, wall.mesh).rotation, -1);
    own.mesh = wall.mesh?.id ?? 0;
    return true;
  }
  return false;
}

/** Whether it moves along the wall that it has just touched, and is steered that way. It sets `ahead`. */
function meansToRun(step: RunStep, mesh: Mesh, side: number): boolean {
  const { input, state, settings } = step.character;
  subtractVec3(relative, state.velocity, findMeshVelocity(relative, step, mesh));
  return (
    dot(input.move, findAhead(step, side)) > START_PUSH &&
    dot(input.move, wall.normal) <= 0 &&
    dot(relative, ahead) > START_PACE * settings.speed &&
    dot(relative, step.up) > -MAX_FALL_SPEED
  );
}

function tryToStart(step: RunStep, own: RunState): void {
  const { world, character } = step;
  const mesh = findWall(wall.normal, step);
  if (!mesh || !canEnterMode(step, "wallRun") || isModeNew(step)) return;
  const side = Math.sign(dot(character.input.move, findAhead(step, 1)));
  if (!meansToRun(step, mesh, side) || !findWallBeside(wall, step, mesh, REACH)) return;
  copyVec3(former, wall.normal);
  if (!feelAhead(step, MIN_LENGTH) || isNearGround(step)) return;
  if (!recallWall(last, step, own.mark) || startsAfresh(own.mark, last, wall)) {
    own.timeLeft = character.settings.wallRunTime;
    markWall(own.mark, step, wall);
  } else if (own.timeLeft < MIN_TIME) return;
  if (!followFace(step, own)) return;
  own.side = side;
  enterMode(step, "wallRun");
  emitEvent(world, "startWallRun", { character, normal: copyVec3(vec3(), wall.normal), mesh: wall.mesh });
}

/** Finds `wall` and `ahead` for this tick, and says whether the run goes on. */
function keepsToWall(step: RunStep, own: RunState): boolean {
  const { move } = step.character.input;
  const mesh = step.world.meshes.get(own.mesh);
  if (!mesh || own.timeLeft <= 0 || !findWallBeside(wall, step, mesh, REACH)) return false;
  rotateVec3(former, own.face, getTickPose(step, mesh).rotation);
  const isSteered = dot(move, findAhead(step, own.side)) > KEEP_PUSH && dot(move, wall.normal) < LEAVING;
  return isSteered && dot(wall.normal, former) >= MAX_TURN && followFace(step, own);
}

/** Returns false if something has stopped it. */
function runAlong(step: RunStep): boolean {
  const { character, seconds, up } = step;
  const { state, settings } = character;
  const { velocity } = state;
  holdOn(step, wall.mesh);
  const rise = dot(velocity, up);
  const speed = dot(velocity, ahead);
  if (speed < KEEP_PACE * Math.min(settings.speed, settings.wallRunSpeed)) return false;
  scaleVec3(velocity, ahead, clamp(settings.wallRunSpeed, speed, speed + ACCELERATION * seconds));
  const inward = clamp((wall.gap - SLACK) / seconds, 0, CLING_SPEED) + rise * wall.lean;
  addScaled(velocity, velocity, wall.normal, -inward);
  addScaled(velocity, velocity, up, rise);
  // Gravity is whole until it sinks, so a run never gains height.
  step.gravity = clamp((rise + settings.wallRunSinkSpeed) / seconds, -GRIP, step.gravity);
  step.acceleration = 0;
  copyVec3(step.facing, ahead);
  return true;
}

/** A jump uses the wall up. */
function jumpOff(step: RunStep, own: RunState): void {
  if (!recallWall(wall, step, own.mark) || !kickOff(step, own, wall)) return;
  own.timeLeft = own.graceTime = 0;
  leaveMode(step, "wallRun");
}

/** A body that meets a wall in the air, while it is steered along it, runs on the wall. Jump pushes off. */
export const wallRun = /* @__PURE__ */ defineFeature({
  name: "wallRun",
  version: 1,
  modes: { wallRun: { priority: 8, isHeldUp: true, isInterruptible: true } },
  settings: SETTINGS,
  aka: { wallRunTime: ["wallRunDuration", "maxWallRunTime"], wallRunSinkSpeed: ["wallRunGravity"] },
  state: STATE,
  links: [
    {
      kind: "wallRun",
      along: "wall",
      findReach: ({ wallRunSpeed, wallRunTime }) => ({ across: wallRunSpeed * wallRunTime }),
    },
  ],
  shared: ["face", "mesh", "kickNormal"],

  steer(step, own): void {
    const { character } = step;
    const isRunning = character.state.mode === "wallRun";
    if (!isRunning && own.graceTime === 0) return;
    if (step.wantsJump && (isRunning || getModeTraits(character).isOnFoot)) jumpOff(step, own);
    if (character.state.mode !== "wallRun") own.graceTime = Math.max(0, own.graceTime - step.seconds);
    else if (keepsToWall(step, own) && runAlong(step)) {
      markWall(own.mark, step, wall);
      own.timeLeft -= step.seconds;
      own.graceTime = character.settings.coyoteTime;
    } else leaveMode(step, "wallRun");
  },

  finish(step, own): void {
    const { support, mode } = step.character.state;
    if (own.kickTime > 0) ageKick(step, own);
    if (own.mark.mesh !== 0) {
      updateMark(own.mark, step);
      if (own.mark.mesh === 0) own.timeLeft = own.graceTime = 0;
    }
    if (support !== "ground") tryToStart(step, own);
    else if (mode === "wallRun") leaveMode(step, "wallRun");
  },

  findHandhold(out, own, { state }): boolean {
    if (state.mode !== "wallRun") return showKick(out, own);
    out.kind = "wall";
    out.mesh = own.mesh;
    copyVec3(out.direction, own.face);
    return true;
  },

  wakesOn: ["wall"],
  isIdle: ({ state }, own): boolean => own.mark.mesh === 0 && own.kickTime === 0 && state.mode !== "wallRun",
});
