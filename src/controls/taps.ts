// Clicks and taps on the picture, and the rays that they send into the level.

import { rotateVec3 } from "../base/pose.ts";
import { copyVec3, subtractVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { ControlledCamera } from "./mount.ts";

/** A place in the picture. */
export interface Tap {
  /** From -1 at the left edge to 1 at the right. */
  readonly x: number;
  /** From -1 at the bottom to 1 at the top. */
  readonly y: number;
  /** The picture's width over its height. */
  readonly aspect: number;
}

/** The members of a three.js camera, of any projection, that lead from the picture to the world. */
interface ProjectingCamera extends ControlledCamera {
  readonly projectionMatrixInverse: { readonly elements: ArrayLike<number> };
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
}

/** Pixels that a press may move and still be a tap. Any more is a drag. */
const SLOP = 8;
/** Degrees, for a plain camera that gives none. It is three.js's default. */
const USUAL_FOV = 50;

/** Listens for presses on a canvas that end where they began. Returns what takes the latest, if there has been one. */
export function watchTaps(element: HTMLElement, isTouch: boolean, signal: AbortSignal): () => Tap | null {
  let pressed: { readonly event: PointerEvent; readonly picture: DOMRect } | null = null;
  let tap: Tap | null = null;

  function press(event: PointerEvent): void {
    const target = event.target as HTMLElement;
    const isOnPicture = target === element || target.tagName === "CANVAS";
    const counts = isOnPicture && event.isPrimary && event.button === 0 && (event.pointerType === "touch") === isTouch;
    pressed = counts ? { event, picture: target.getBoundingClientRect() } : null;
  }

  function drag({ clientX, clientY }: PointerEvent): void {
    if (pressed && Math.hypot(clientX - pressed.event.clientX, clientY - pressed.event.clientY) > SLOP) pressed = null;
  }

  function lift({ clientX, clientY }: PointerEvent): void {
    if (!pressed) return;
    const { left, top, width, height } = pressed.picture;
    tap = { x: (2 * (clientX - left)) / width - 1, y: 1 - (2 * (clientY - top)) / height, aspect: width / height };
    pressed = null;
  }

  element.addEventListener("pointerdown", press, { signal });
  element.addEventListener("pointermove", drag, { signal });
  element.addEventListener("pointerup", lift, { signal });
  return () => {
    const latest = tap;
    tap = null;
    return latest;
  };
}

function transform({ x, y, z }: Vec3, m: ArrayLike<number>): Vec3 {
  const row = (at: number): number => m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12];
  return vec3(row(0) / row(3), row(1) / row(3), row(2) / row(3));
}

/** The ray from a camera through a tap. Its direction may have any length. */
export function findTapRay(camera: ControlledCamera, { x, y, aspect }: Tap): [origin: Vec3, direction: Vec3] {
  if ("projectionMatrixInverse" in camera) {
    const { projectionMatrixInverse, matrixWorld } = camera as ProjectingCamera;
    // Both depths lie in front of the camera, whichever range the renderer has.
    const [near, far] = [-1, 0.5].map((depth) =>
      transform(transform(vec3(x, y, depth), projectionMatrixInverse.elements), matrixWorld.elements),
    );
    return [near, subtractVec3(far, far, near)];
  }
  const slope = Math.tan(((camera.fov ?? USUAL_FOV) * Math.PI) / 360);
  const direction = vec3(x * slope * aspect, y * slope, -1);
  const { x: i, y: j, z: k, w } = camera.quaternion;
  return [copyVec3(vec3(), camera.position), rotateVec3(direction, direction, { x: i, y: j, z: k, w })];
}
