import { type Character, defineFeature, emitEvent, getModeTraits, type Step, type Vec3 } from "../../../index.ts";
import {
  addScaled,
  canEnterMode,
  copyEdge,
  copyVec3,
  createEdge,
  dot,
  enterMode,
  findFeet,
  findHeading,
  getGravity,
  holdOn,
  leaveGround,
  leaveMode,
  lengthOf,
  scaleVec3,
  subtractVec3,
  takeJump,
  vec3,
  zeroVec3,
} from "../../../kit/index.ts";
import { feelDown, findObstacle, type Obstacle } from "./obstacle.ts";
import { measurePath, planPath, samplePath } from "./path.ts";

declare module "../../../index.ts" {
  interface EventTypes {
    /** It began to vault over something whose near edge is at `point`, `height` metres over its soles. */
    vault: { character: Character; point: Vec3; height: number };
  }
}

const SETTINGS = {
  /** The highest that it goes over, in metres above the floor. */
  vaultHeight: 1.3,
  /** The thickest that it goes over, in metres. */
  vaultThickness: 0.8,
  /** The fewest metres per second at which it crosses. A faster body keeps its own pace. */
  vaultSpeed: 3,
};

const STATE = {
  /** Seconds on the ground for which a press of jump still asks for a vault. */
  askTime: 0,
  /** The near edge of what it is going over. */
  edge: /* @__PURE__ */ createEdge(),
  /** Empty unless it is vaulting. */
  path: [] as number[],
  /** Seconds along the path. */
  time: 0,
  timing: { crest: 0, duration: 0 },
};

type VaultStep = Step<object, typeof SETTINGS>;
type VaultState = typeof STATE;

/** Seconds of travel ahead within which jump starts a vault, and not a jump. In the air it waits until it is nearer. */
const LEAD_TIME = 0.3;
const AIR_LEAD_TIME = 0.15;
/** Seconds after an early jump has landed in which it still counts. */
const ASK_TIME = 0.25;
/** The share of the body's height under which a thing is hopped over. */
const LOWEST = 0.25;
/** Metres by which a jump may be too low, and still slip over. */
const GRAZE = 0.05;
/** Metres by which a thing that was modelled at a limit may be measured over it. */
const TOLERANCE = 0.005;
/** Metres per second. A body that falls faster has come from higher up, and must land. */
const MAX_FALL_SPEED = 8;
/** How far, in radii, the body may be held back from its path before it gives up. */
const MAX_LAG = 1;
/** Seconds before the end of its path within which any ground is the floor beyond. */
const LANDING_TIME = 0.05;

const search = { direction: /* @__PURE__ */ vec3(), lowest: 0, highest: 0, reach: 0 };
const feet = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();

/** Whether a jump under way would run into the obstacle, and that is low as seen from the floor too. */
function needsHelp(step: VaultStep, { feet, near, top, margin }: Obstacle, pace: number): boolean {
  const { world, character, up } = step;
  const time = Math.max(0, near - margin / 2) / pace;
  const rise = (dot(character.state.velocity, up) - (getGravity(world, character) * time) / 2) * time;
  return rise < top - GRAZE && feelDown(step, feet, 0, top - search.highest) !== null;
}

function tryVault(step: VaultStep, own: VaultState): void {
  const { world, character, up } = step;
  const { state, settings } = character;
  const ahead = search.direction;
  const effort = findHeading(ahead, step);
  if (effort === 0 || dot(state.velocity, up) < -MAX_FALL_SPEED) return;
  const pace = Math.max(dot(state.velocity, ahead), effort * settings.speed, settings.vaultSpeed);
  const stands = state.support === "ground";
  search.lowest = stands ? Math.max(settings.stepHeight, LOWEST * settings.height) : GRAZE;
  search.highest = settings.vaultHeight + TOLERANCE;
  search.reach = pace * (stands ? LEAD_TIME : AIR_LEAD_TIME);
  const obstacle = findObstacle(step, search, settings.vaultThickness + TOLERANCE);
  const path =
    obstacle && (stands || needsHelp(step, obstacle, pace)) && planPath(step, obstacle, pace, search.highest);
  if (!path) return;

  enterMode(step, "vault");
  copyEdge(own.edge, obstacle.edge);
  Object.assign(own.timing, measurePath(path));
  own.path = path;
  own.time = own.askTime = 0;
  const point = addScaled(vec3(), obstacle.feet, ahead, obstacle.near);
  emitEvent(world, "vault", { character, point: addScaled(point, point, up, obstacle.top), height: obstacle.top });
}

/** Sets `way` to what takes the soles to where they should be by `own.time`. */
function measureWay(step: VaultStep, own: VaultState): Vec3 {
  return subtractVec3(way, samplePath(way, step, own), findFeet(feet, step, step.world.meshes.get(own.edge.mesh)));
}

function isUnderWay({ world }: VaultStep, { path, edge }: VaultState): boolean {
  return path.length > 0 && world.meshes.has(edge.mesh);
}

/** Goes over what is low and thin without losing pace, when it moves at that with jump pressed or held. */
export const vault = /* @__PURE__ */ defineFeature({
  name: "vault",
  version: 1,
  modes: { vault: { priority: 32, isHeldUp: true, isInterruptible: true, staysLow: true } },
  settings: SETTINGS,
  aka: { vaultHeight: ["maxVaultHeight"], vaultThickness: ["vaultDepth", "vaultWidth", "maxVaultDepth"] },
  ranges: { vaultHeight: [0, 1000], vaultThickness: [0, 100], vaultSpeed: [0.01, 1000] },
  state: STATE,
  links: [{ kind: "vault" }],
  shared: ["edge", "timing"],

  start(step, own): void {
    const { character } = step;
    const { state, input } = character;
    // Its own `finish` ends the mode, so a path that outlasts the mode was cut short by something else.
    if (state.mode !== "vault" && own.path.length > 0) own.path = [];
    if (input.jump) own.askTime = ASK_TIME;
    if (own.askTime === 0) return;
    const { isOnFoot, isHeldUp } = getModeTraits(character);
    if (isOnFoot && canEnterMode(step, "vault")) tryVault(step, own);
    if (isHeldUp) own.askTime = 0;
    else if (state.support === "ground") own.askTime = Math.max(0, own.askTime - step.seconds);
  },

  steer(step, own): void {
    const { state } = step.character;
    if (state.mode !== "vault" || !isUnderWay(step, own)) return;
    // The press that began it is spent. One that comes as it ends waits for the landing.
    if (own.time === 0) takeJump(step, 0);
    own.time += step.seconds;
    holdOn(step, step.world.meshes.get(own.edge.mesh));
    leaveGround(step);
    scaleVec3(state.velocity, measureWay(step, own), 1 / step.seconds);
    if (own.time > own.timing.crest) copyVec3(step.facing, way);
    step.acceleration = 0;
    step.gravity = 0;
  },

  finish(step, own): void {
    const { state, settings } = step.character;
    if (state.mode !== "vault" || step.isRemote) return;
    const timeLeft = own.timing.duration - own.time;
    if (isUnderWay(step, own) && timeLeft > (state.support === "ground" ? LANDING_TIME : 0)) {
      if (lengthOf(measureWay(step, own)) < MAX_LAG * settings.radius) return;
      // It has been straining to catch up, which must not throw it.
      zeroVec3(state.velocity);
    }
    own.path = [];
    leaveMode(step, "vault");
  },

  findHandhold(out, { edge }, { state }): boolean {
    if (state.mode !== "vault") return false;
    out.kind = "hurdle";
    copyVec3(out.point, edge.point);
    copyVec3(out.direction, edge.normal);
    out.mesh = edge.mesh;
    return true;
  },
  findTiming: ({ timing }) => timing,
  wakesOn: ["jump"],
  isIdle: ({ state }, own): boolean => state.mode !== "vault" && own.askTime === 0 && own.path.length === 0,
});
