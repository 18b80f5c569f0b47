// Rolls a foot over its own heel and toes, without slipping.
import { clamp, lerpVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { LEFT, rotate, turnAbout } from "../humanoid/rotations.ts";
import { measureDepth, type Sole } from "../humanoid/sole.ts";
import { ease } from "./curves.ts";

export interface Roll {
  /** From the floor under the ankle of the flat foot. */
  ankle: Vec3;
  /** Radians that the foot and its toes point down. */
  pitch: number;
  toePitch: number;
}

/** Leg lengths from the ankle to the tip of a usual foot. A longer one rolls less, or it would lift the knee too high. */
const USUAL_FOOT = 0.28;
/** Metres of lift within which bent toes straighten. */
const TOES_RELEASE = 0.06;
const STEPS = 4;

/** As on a wheel, the ankle goes forward by its height for each radian. */
function rollWhole({ outline }: Sole, pitch: number): Vec3 {
  const heightAt = (angle: number): number => measureDepth(outline, turnAbout(LEFT, angle));
  let ahead = 0;
  for (let step = 0.5; step < STEPS; step++) ahead += (heightAt((pitch * step) / STEPS) * pitch) / STEPS;
  return vec3(0, heightAt(pitch), ahead);
}

/** `lift` is the metres by which the foot is off the floor. */
export function rollFoot(sole: Sole, wanted: number, lift: number, legLength: number): Roll {
  const { ball, heel, height, outline } = sole;
  const pitch = wanted * clamp((USUAL_FOOT * legLength) / Math.max(height, ...outline.map(({ z }) => z)), 0.3, 1);
  const ankle = rollWhole(sole, pitch);
  if (!ball || pitch <= 0) return { ankle, pitch, toePitch: pitch };
  const turn = turnAbout(LEFT, pitch);
  const turned = rotate(turn, ball);
  const onToes = vec3(0, Math.max(height + ball.y - turned.y, measureDepth(heel, turn)), ball.z - turned.z);
  const release = ease(lift, 0, TOES_RELEASE);
  return { ankle: lerpVec3(ankle, onToes, ankle, release), pitch, toePitch: pitch * release };
}
