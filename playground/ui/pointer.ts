// Clicks on the scene, and what they point at.
import { type Camera, type Ray, Raycaster, Vector2 } from "three";

/** Pixels that a press may move and still be a click. Any more is a drag, which turns the camera. */
const CLICK_SLOP = 6;

/** The ray under the pointer, or through the middle of the view while the pointer is locked. */
export function findPointerRay(camera: Camera, { clientX, clientY }: MouseEvent): Ray {
  const pointer = new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
  const caster = new Raycaster();
  caster.setFromCamera(document.pointerLockElement ? new Vector2() : pointer, camera);
  return caster.ray;
}

export function onClick(target: HTMLElement, act: (event: MouseEvent) => void): void {
  const pressed = new Vector2();
  target.addEventListener("pointerdown", ({ clientX, clientY }) => pressed.set(clientX, clientY));
  target.addEventListener("click", (event) => {
    if (pressed.distanceTo(new Vector2(event.clientX, event.clientY)) <= CLICK_SLOP) act(event);
  });
}
