import { castSphere, defineFeature, type Step } from "../index.ts";
import { changePace, isOnFoot, switchMode } from "./modes.ts";

const UP = { x: 0, y: 1, z: 0 };
/** Metres of air that must be left over the head. */
const HEADROOM = 0.001;

const head = { x: 0, y: 0, z: 0 };
const probe = { radius: 0, maxDistance: 0, layers: 0 };

function hasRoomFor({ world, character: { state, settings }, seconds }: Step, height: number): boolean {
  // A lift has already made this tick's move, and its rider has not.
  const carried = state.support === "ground" ? state.groundVelocity.y * seconds : 0;
  head.x = state.position.x;
  head.y = state.position.y + carried + state.height - settings.radius;
  head.z = state.position.z;
  probe.radius = settings.radius;
  probe.maxDistance = height - state.height + HEADROOM;
  probe.layers = settings.collidesWith;
  return castSphere(world, head, UP, probe) === null;
}

/** Ducks while `input.crouch` is held, and for as long after as there is no room to stand. A swimmer curls up. */
export const crouch = /* @__PURE__ */ defineFeature({
  name: "crouch",
  version: 1,
  modes: ["crouch"],
  input: { crouch: false },
  settings: {
    /** Metres. It is kept between twice the radius and the standing height. */
    crouchHeight: 1.1,
    /** Metres per second, and never more than `speed`. */
    crouchSpeed: 2.5,
  },
  state: {
    /** Whether it is below its standing height. */
    isLow: false,
    /** `setMode` asked for the crouch. It lasts until the mode changes or the button is used. */
    isOrdered: false,
  },

  start(step, own): void {
    const { character } = step;
    const { input, state, settings } = character;
    // A mantle was measured for the height that it began with.
    if (state.mode === "mantle" || state.hold === "frozen") return;
    own.isOrdered =
      state.mode === "crouch" && state.hold !== "remote" && !input.crouch && (own.isOrdered || !own.isLow);
    const ducks = own.isOrdered || (input.crouch && (isOnFoot(character) || state.mode === "swim"));
    if (ducks || own.isLow) {
      const low = Math.max(2 * settings.radius, Math.min(settings.crouchHeight, settings.height));
      const height = ducks ? low : settings.height;
      if (height <= state.height || hasRoomFor(step, height)) state.height = height;
      own.isLow = ducks || state.height < settings.height;
    }
    if (isOnFoot(character)) switchMode(step, own.isLow ? "crouch" : "walk");
  },

  steer(step): void {
    const { state, settings } = step.character;
    if (state.mode === "crouch") changePace(step, Math.min(settings.crouchSpeed, settings.speed));
  },

  isIdle: ({ state }, own): boolean => !own.isLow && state.mode !== "crouch",
});
