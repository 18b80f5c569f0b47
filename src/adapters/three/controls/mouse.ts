import type { InputDevice } from "./device.ts";

export interface MouseOptions {
  /** Radians per pixel dragged. */
  sensitivity?: number;
  /** A click captures the pointer until Escape, so that looking needs no dragging. Default false. */
  lock?: boolean;
}

const ZOOM_PER_PIXEL = 0.001;
/** By `WheelEvent.deltaMode`: pixels, lines, pages. */
const PIXELS_PER_WHEEL_UNIT = [1, 30, 300];

/** Dragging on `element` looks around, and the wheel zooms. */
export function createMouse(element: HTMLElement, options: MouseOptions = {}): InputDevice {
  const { lock = false, sensitivity = lock ? 0.0025 : 0.005 } = options;
  const isLocked = (): boolean => document.pointerLockElement === element;
  const moved = { x: 0, y: 0, wheel: 0 };
  const listeners = new AbortController();
  const { signal } = listeners;

  function grab(event: PointerEvent): void {
    if (event.pointerType === "touch" || isLocked()) return;
    element.setPointerCapture(event.pointerId);
    // Browsers refuse for a moment after Escape, and in some frames. Dragging still works then.
    if (lock) Promise.resolve(element.requestPointerLock()).catch(() => {});
  }

  function drag(event: PointerEvent): void {
    if (event.pointerType === "touch" || !(isLocked() || element.hasPointerCapture(event.pointerId))) return;
    moved.x += event.movementX;
    moved.y += event.movementY;
  }

  function scroll(event: WheelEvent): void {
    event.preventDefault();
    moved.wheel += event.deltaY * PIXELS_PER_WHEEL_UNIT[event.deltaMode];
  }

  element.addEventListener("pointerdown", grab, { signal });
  element.addEventListener("pointermove", drag, { signal });
  element.addEventListener("wheel", scroll, { signal, passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });

  return {
    read(intent) {
      intent.lookRight += moved.x * sensitivity;
      intent.lookDown += moved.y * sensitivity;
      intent.zoomOut += moved.wheel * ZOOM_PER_PIXEL;
      moved.x = moved.y = moved.wheel = 0;
    },
    dispose() {
      listeners.abort();
      if (isLocked()) document.exitPointerLock();
    },
  };
}
