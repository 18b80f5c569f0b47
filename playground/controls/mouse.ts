import type { InputDevice } from "./device.ts";

export interface MouseOptions {
  /** Radians per pixel dragged. */
  sensitivity?: number;
}

const ZOOM_PER_PIXEL = 0.001;
/** By `WheelEvent.deltaMode`: pixels, lines, pages. */
const PIXELS_PER_WHEEL_UNIT = [1, 30, 300];

/** Dragging on `element` looks around, and the wheel zooms. */
export function createMouse(element: HTMLElement, { sensitivity = 0.005 }: MouseOptions = {}): InputDevice {
  const moved = { x: 0, y: 0, wheel: 0 };
  const listeners = new AbortController();
  const { signal } = listeners;

  function grab(event: PointerEvent): void {
    if (event.pointerType !== "touch") element.setPointerCapture(event.pointerId);
  }

  function drag(event: PointerEvent): void {
    if (event.pointerType === "touch" || !element.hasPointerCapture(event.pointerId)) return;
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
    dispose: () => listeners.abort(),
  };
}
