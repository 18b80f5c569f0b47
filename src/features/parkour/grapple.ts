import {
  type Character,
  castRay,
  defineFeature,
  emitEvent,
  type Mesh,
  type Step,
  type Vec3,
  wasPressed,
} from "../../index.ts";
import {
  addScaled,
  canEnterMode,
  copyVec3,
  createRope,
  dot,
  enterMode,
  findAnchor,
  findFacing,
  findFeet,
  findMove,
  fitQuery,
  getGravity,
  holdOn,
  isZeroVec3,
  keepMomentum,
  leaveMode,
  lengthOf,
  pullRope,
  scaleVec3,
  subtractVec3,
  takeJump,
  tieRope,
  vec3,
} from "../../kit/index.ts";

declare module "../../index.ts" {
  interface EventTypes {
    /** Its hook has caught `point` of `mesh`. */
    grapple: { character: Character; point: Vec3; mesh: Mesh };
    /** It threw its hook, and that caught nothing. */
    grappleMiss: { character: Character };
  }
}

const INPUT = { grapple: false, reel: false };

const SETTINGS = {
  /** Metres that the hook flies. */
  grappleRange: 30,
  /** Metres per second at which `input.reel` winds the rope in. */
  reelSpeed: 6,
  /** Metres per second squared at which `input.move` steers a swing. */
  swingAcceleration: 6,
};

const STATE = {
  rope: /* @__PURE__ */ createRope(),
  /** Seconds for which a throw still looks for something to catch. */
  throwTime: 0,
  /** Its event has been raised. */
  isAnnounced: false,
};

type GrappleStep = Step<typeof INPUT, typeof SETTINGS>;
type GrappleState = typeof STATE;

/** Seconds. A press that comes a moment before the aim is on its target still counts. */
const THROW_TIME = 0.15;

const eye = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();
const cast = { maxDistance: 0, layers: 0, up: /* @__PURE__ */ vec3() };

/** Casts from inside the head, so that the hook never starts beyond a wall. With no aim it flies ahead and upward. */
function throwHook(step: GrappleStep, own: GrappleState): boolean {
  const { world, character, up } = step;
  const { input, state, settings } = character;
  addScaled(eye, findFeet(eye, step), up, state.height - settings.radius);
  if (isZeroVec3(input.aim)) addScaled(way, findFacing(way, character), up, 1);
  else copyVec3(way, input.aim);
  cast.maxDistance = settings.grappleRange;
  fitQuery(cast, step);
  const hit = castRay(world, eye, way, cast);
  if (!hit?.mesh) return false;
  tieRope(step, own.rope, hit.mesh, hit.point);
  return enterMode(step, "grapple");
}

function keepThrowing(step: GrappleStep, own: GrappleState): void {
  const { world, character, seconds } = step;
  const canThrow = canEnterMode(step, "grapple");
  const isHeld = character.input.grapple;
  if (!canThrow || (isHeld && throwHook(step, own))) own.throwTime = 0;
  else {
    own.throwTime = isHeld ? Math.max(0, own.throwTime - seconds) : 0;
    if (own.throwTime === 0) emitEvent(world, "grappleMiss", { character });
  }
}

function letGo(step: GrappleStep): void {
  leaveMode(step, "grapple");
  keepMomentum(step);
}

/** Steering works a swing up until it passes its lowest point at walking pace. A bigger one it can only turn or brake. */
function steerSwing(step: GrappleStep, { rope }: GrappleState): void {
  const { world, character, seconds, up } = step;
  const { state, settings } = character;
  const { velocity } = state;
  if (isZeroVec3(findMove(way, step))) return;
  const before = dot(velocity, velocity);
  addScaled(velocity, velocity, way, settings.swingAcceleration * seconds);
  const depth = dot(subtractVec3(way, findAnchor(way, step, rope), state.position), up);
  const rise = Math.max(0, rope.length + settings.height - settings.radius - depth);
  const most = Math.sqrt(Math.max(before, settings.speed * settings.speed - 2 * getGravity(world, character) * rise));
  if (lengthOf(velocity) > most) scaleVec3(velocity, velocity, most / lengthOf(velocity));
}

function announce(step: GrappleStep, own: GrappleState, mesh: Mesh): void {
  own.isAnnounced = true;
  if (step.seconds === 0) return;
  emitEvent(step.world, "grapple", { character: step.character, point: findAnchor(vec3(), step, own.rope), mesh });
}

/** Throws a hook along `input.aim`, and swings from it while `input.grapple` is held. `input.reel` winds the rope in. */
export const grapple = /* @__PURE__ */ defineFeature({
  name: "grapple",
  version: 1,
  modes: { grapple: { priority: 25, isHeldUp: true, refillsJumps: true, isInterruptible: true } },
  input: INPUT,
  bindings: {
    grapple: { key: "KeyF", padButton: 7, label: "Hook" },
    reel: { key: "KeyR", padButton: 6, label: "Reel" },
  },
  settings: SETTINGS,
  aka: { grappleRange: ["grappleDistance", "grappleLength", "ropeLength"], reelSpeed: ["grappleSpeed"] },
  ranges: { reelSpeed: [0, 1000] },
  state: STATE,
  shared: ["rope"],

  start(step, own): void {
    const { input, state } = step.character;
    if (state.mode === "grapple") {
      if (!input.grapple && !step.isRemote) letGo(step);
      return;
    }
    if (input.grapple && wasPressed(step, "grapple")) own.throwTime = THROW_TIME;
    if (own.throwTime > 0) keepThrowing(step, own);
  },

  steer(step, own): void {
    const { state, settings } = step.character;
    // On the ground it walks and jumps as usual, as far as the rope lets it.
    if (state.mode !== "grapple" || state.support === "ground") return;
    holdOn(step, null);
    step.acceleration = 0;
    steerSwing(step, own);
    // A press from before the hook caught was not meant for the rope.
    const speed = own.isAnnounced ? settings.jumpSpeed : 0;
    if (!step.canJump && takeJump(step, speed) && speed > 0) letGo(step);
  },

  move(step, own): void {
    const { input, state, settings } = step.character;
    if (state.mode !== "grapple") return;
    if (!pullRope(step, own.rope, input.reel ? settings.reelSpeed : 0)) letGo(step);
  },

  finish(step, own): void {
    if (step.character.state.mode === "grapple") {
      const mesh = step.world.meshes.get(own.rope.mesh);
      if (!mesh) leaveMode(step, "grapple");
      else if (!own.isAnnounced) announce(step, own, mesh);
    } else if (own.isAnnounced || own.rope.mesh !== 0) {
      own.isAnnounced = false;
      own.rope.mesh = 0;
    }
  },

  findHandhold(out, { rope }, { state }): boolean {
    if (state.mode !== "grapple") return false;
    out.kind = "rope";
    out.mesh = rope.mesh;
    copyVec3(out.point, rope.anchor);
    return true;
  },

  wakesOn: ["buttons"],
  isIdle: ({ state }, own): boolean => state.mode !== "grapple" && own.throwTime === 0 && own.rope.mesh === 0,
});
