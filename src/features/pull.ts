import { type Crate, defineFeature, type Step } from "../index.ts";
import {
  addScaled,
  dragCrate,
  enterMode,
  findCrateInReach,
  findFeet,
  flatten,
  getTickPose,
  leaveMode,
  measureToCrate,
  subtractVec3,
  toLocal,
  toWorld,
  vec3,
} from "../kit/index.ts";
import { changePace } from "./steering.ts";

/** Metres beyond its reach at which a crate that is held back slips from the hands. */
const SLACK = 0.4;
/** The share of the crate's lag that it would make up in a second. */
const CATCH_UP_RATE = 8;
/** The share of a crate's `pushSpeed` at which it is pulled, which leaves it some to catch up with. */
const MARGIN = 0.8;

const point = /* @__PURE__ */ vec3();

function findHeld({ world }: Step, id: number): Crate | undefined {
  return world.meshes.get(id)?.crate;
}

/** While `input.pull` is held beside a crate, takes hold of it, in the mode "pull". The crate goes where the body goes. */
export const pull = /* @__PURE__ */ defineFeature({
  name: "pull",
  version: 1,
  modes: { pull: { priority: 5, isOnFoot: true, isInterruptible: true } },
  input: { pull: false },
  bindings: { pull: { key: "KeyB", label: "Pull" } },
  settings: {
    /** Metres per second, and never more than `speed`. */
    pullSpeed: 2,
    /** Metres from the body's side within which it can take hold. */
    pullReach: 0.6,
  },
  ranges: { pullReach: [0, 10] },
  /** `grip` is where the soles belong, in the frame of the crate with that id. */
  state: { crate: 0, grip: vec3() },

  start(step, own): void {
    if (step.isRemote) return;
    const { input, state, settings } = step.character;
    const canHold = input.pull && state.support === "ground";
    if (state.mode === "pull") {
      const crate = findHeld(step, own.crate);
      if (!canHold || !crate || measureToCrate(step, crate) > settings.pullReach + SLACK) leaveMode(step, "pull");
    } else if (canHold) {
      const crate = findCrateInReach(step, settings.pullReach);
      if (!crate || !enterMode(step, "pull")) return;
      own.crate = crate.id;
      toLocal(own.grip, findFeet(point, step), getTickPose(step, crate.mesh));
    }
    if (state.mode !== "pull") own.crate = 0;
  },

  steer(step, own): void {
    const { state, settings } = step.character;
    const crate = state.mode === "pull" ? findHeld(step, own.crate) : undefined;
    if (!crate) return;
    changePace(step, Math.min(settings.pullSpeed, settings.speed, MARGIN * crate.settings.pushSpeed));
    flatten(step.facing, subtractVec3(point, crate.state.position, state.position), step.up);
  },

  finish(step, own): void {
    const { state } = step.character;
    const crate = state.mode === "pull" ? findHeld(step, own.crate) : undefined;
    if (!crate || step.seconds === 0) return;
    subtractVec3(point, state.position, toWorld(point, own.grip, getTickPose(step, crate.mesh)));
    addScaled(point, state.velocity, point, Math.min(CATCH_UP_RATE, 1 / (2 * step.seconds)));
    dragCrate(step, crate, flatten(point, point, step.up));
  },

  isIdle: (): boolean => true,
});
