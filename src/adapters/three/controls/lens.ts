// What the two cameras share: a ball round the lens that stays out of walls.
import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import { type Character, castSphere, getDrawPose, type World } from "../../../index.ts";

/** Whom a camera watches, and the three.js camera to move. */
export interface CameraSubject {
  world: World;
  character: Character;
  camera: PerspectiveCamera;
}

export interface Head {
  /** The way it looks, in radians, measured as a character's yaw is. */
  yaw: number;
  /** Radians below the horizon. */
  pitch: number;
  /** Metres kept between the lens and any surface. */
  clearance: number;
  /** Metres by which it has followed a crouch down so far. */
  stoop: number;
}

/** The ball that is cast must start inside the body, the one place known to be free. */
const MAX_SHARE_OF_BODY_RADIUS = 0.7;
/** Per second. */
const STOOP_RATE = 14;

const way = new Vector3();
const drawn = { position: new Vector3(), yaw: 0 };

export function findClearance({ clearance }: Head, { settings }: Character): number {
  return Math.min(clearance, settings.radius * MAX_SHARE_OF_BODY_RADIUS);
}

/**
 * Finds the point `depth` metres under the top of the drawn head. That trails the real head on stairs and in a
 * crouch, and can be inside a lintel, so the way there is checked.
 */
export function findHead(out: Vector3, head: Head, subject: CameraSubject, depth: number, seconds: number): void {
  const { world, character } = subject;
  const { state, settings } = character;
  head.stoop = MathUtils.damp(head.stoop, settings.height - state.height, STOOP_RATE, seconds);
  out.copy(state.position).y += state.height - settings.radius;
  way.copy(getDrawPose(world, character, drawn).position).y += settings.height - head.stoop - depth;
  const maxDistance = way.sub(out).length();
  if (maxDistance < Number.EPSILON) return;
  const radius = findClearance(head, character);
  const hit = castSphere(world, out, way.normalize(), { radius, maxDistance, layers: settings.collidesWith });
  out.addScaledVector(way, hit ? hit.distance / 2 : maxDistance);
}

/** Turns the camera, and keeps the corners of its near plane inside the ball, however wide the window is. */
export function aimLens(camera: PerspectiveCamera, { yaw, pitch }: Head, radius: number): void {
  camera.rotation.set(-pitch, yaw + Math.PI, 0, "YXZ");
  if (!camera.isPerspectiveCamera) return;
  const halfHeight = Math.tan(MathUtils.degToRad(camera.getEffectiveFOV()) / 2);
  const near = radius / Math.hypot(1, halfHeight, halfHeight * camera.aspect);
  if (near === camera.near) return;
  camera.near = near;
  camera.updateProjectionMatrix();
}
