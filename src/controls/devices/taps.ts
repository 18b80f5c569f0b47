// Clicks and taps on the picture, and the rays that they send into the level.

import { rotateVec3 } from "../../base/pose.ts";
import { copyVec3, normalizeVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { type ControlledCamera, findDepthSign, USUAL_FOV } from "../camera/mount.ts";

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

/** Where a pointer is in the picture that it is over. One that is locked is in the middle. */
export function readTap(event: MouseEvent, picture: HTMLElement = event.target as HTMLElement): Tap {
  const { left, top, width, height } = picture.getBoundingClientRect();
  const aspect = width / height;
  if (picture.ownerDocument?.pointerLockElement) return { x: 0, y: 0, aspect };
  return { x: (2 * (event.clientX - left)) / width - 1, y: 1 - (2 * (event.clientY - top)) / height, aspect };
}

/** Calls back for each click or tap on a canvas, or on one inside an element. A drag is neither. */
export function onTap(
  element: HTMLElement,
  listener: (tap: Tap, event: PointerEvent) => void,
  signal?: AbortSignal,
): void {
  let pressed: { readonly event: PointerEvent; readonly picture: HTMLElement } | null = null;

  function press(event: PointerEvent): void {
    const picture = event.target as HTMLElement;
    const isOnPicture = picture === element || picture.tagName === "CANVAS";
    pressed = isOnPicture && event.isPrimary && event.button === 0 ? { event, picture } : null;
  }

  function drag({ clientX, clientY }: PointerEvent): void {
    if (pressed && Math.hypot(clientX - pressed.event.clientX, clientY - pressed.event.clientY) > SLOP) pressed = null;
  }

  function lift(event: PointerEvent): void {
    if (pressed) listener(readTap(event, pressed.picture), event);
    pressed = null;
  }

  element.addEventListener("pointerdown", press, { signal });
  element.addEventListener("pointermove", drag, { signal });
  element.addEventListener("pointerup", lift, { signal });
}

/** Listens for the taps of fingers, or else of a mouse or a pen. Returns what takes the latest, if there has been one. */
export function watchTaps(element: HTMLElement, isTouch: boolean, signal: AbortSignal): () => Tap | null {
  let latest: Tap | null = null;
  const keep = (tap: Tap, { pointerType }: PointerEvent): void => {
    if ((pointerType === "touch") === isTouch) latest = tap;
  };
  onTap(element, keep, signal);
  return () => {
    const tap = latest;
    latest = null;
    return tap;
  };
}

function transform({ x, y, z }: Vec3, m: ArrayLike<number>): Vec3 {
  const row = (at: number): number => m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12];
  return vec3(row(0) / row(3), row(1) / row(3), row(2) / row(3));
}

/** The ray from a camera through a tap. Its direction has length 1. */
export function findTapRay(camera: ControlledCamera, { x, y, aspect }: Tap): [origin: Vec3, direction: Vec3] {
  if ("projectionMatrixInverse" in camera) {
    const { projectionMatrixInverse, matrixWorld } = camera as ProjectingCamera;
    // Both depths lie in front of the camera, whichever range the renderer has.
    const [near, far] = [-1, 0.5].map((depth) =>
      transform(transform(vec3(x, y, depth), projectionMatrixInverse.elements), matrixWorld.elements),
    );
    return [near, normalizeVec3(far, subtractVec3(far, far, near))];
  }
  const slope = Math.tan(((camera.fov ?? USUAL_FOV) * Math.PI) / 360);
  const direction = normalizeVec3(vec3(), vec3(x * slope * aspect, y * slope, findDepthSign(camera)));
  const { x: i, y: j, z: k, w } = camera.quaternion;
  return [copyVec3(vec3(), camera.position), rotateVec3(direction, direction, { x: i, y: j, z: k, w })];
}
