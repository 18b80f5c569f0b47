// Throws a ball where the player aims. A feature launches it, so online the thrower sees it at once.
import { defineFeature, launchProjectile } from "surefoot";
import { addScaled, lengthOf, scaleVec3, vec3 } from "surefoot/kit";

export const BALL_RADIUS = 0.14;
/** Seconds between throws. */
const COOLDOWN = 0.4;
/** Metres per second along the aim, and upward, as a camera that follows the player looks down. */
const SPEED = { ahead: 12, up: 6 };
/** The share of the body's height from which it is thrown. */
const SHOULDER = 0.8;

export const throwBall = defineFeature({
  name: "throwBall",
  version: 1,
  input: { throw: false },
  bindings: { throw: { key: "KeyK", padButton: 11, label: "Throw" } },
  state: { cooldown: 0 },
  isIdle: (_, own) => own.cooldown === 0,

  start(step, own) {
    const { input, state } = step.character;
    own.cooldown = Math.max(0, own.cooldown - step.seconds);
    if (!input.throw || own.cooldown > 0 || lengthOf(input.aim) === 0) return;
    own.cooldown = COOLDOWN;
    // A player chooses the length of its aim too.
    const velocity = scaleVec3(vec3(), input.aim, SPEED.ahead / lengthOf(input.aim));
    launchProjectile(step, {
      position: addScaled(vec3(), state.position, step.up, SHOULDER * state.height),
      velocity: addScaled(velocity, velocity, step.up, SPEED.up),
      radius: BALL_RADIUS,
      restitution: 0.6,
      lifetime: 4,
    });
  },
});
