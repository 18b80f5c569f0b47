import { type OptionTable, readOptions, SIGNED } from "../../base/options.ts";
import type { InputDevice } from "./device.ts";
import { createJumpFilter } from "./false-jumps.ts";
import { watchTaps } from "./taps.ts";

/** For `createMouse`. */
export interface MouseOptions {
  /** Radians per pixel dragged. A captured pointer turns half as far. Default 0.005. */
  sensitivity?: number;
  /**
   * A click captures the pointer until Escape, so that looking needs no dragging. A function is asked at each click.
   * Default false.
   */
  lock?: boolean | (() => boolean);
}

const LOCKED_SHARE = 0.5;
const ZOOM_PER_PIXEL = 0.001;
/** By `WheelEvent.deltaMode`: pixels, lines, pages. */
const PIXELS_PER_WHEEL_UNIT = [1, 30, 300];

const MOUSE_OPTIONS = {
  sensitivity: {
    default: 0.005,
    range: SIGNED,
    aka: "(look|rotate|pointer|camMove)Speed|(look|mouse)Sensitivity",
    hint: "It is in radians a pixel.",
  },
  lock: { aka: "pointerLock|lock(Pointer|Cursor)" },
} satisfies OptionTable<MouseOptions>;

/** Dragging on `element` looks around, and the wheel zooms. */
export function createMouse(element: HTMLElement, options: MouseOptions = {}): InputDevice {
  const { lock, sensitivity } = readOptions("createMouse", options, MOUSE_OPTIONS);
  const moved = { x: 0, y: 0, wheel: 0 };
  const captured = { x: 0, y: 0 };
  const jumps = createJumpFilter(captured);
  const listeners = new AbortController();
  const { signal } = listeners;
  const takeTap = watchTaps(element, false, signal);

  function isLocked(): boolean {
    // Inside a web component, the document names only the component.
    const root = (element.getRootNode?.() ?? document) as Document | ShadowRoot;
    return root.pointerLockElement === element;
  }

  async function lockPointer(): Promise<void> {
    try {
      await element.requestPointerLock();
    } catch {
      // Browsers refuse for a moment after Escape and in some frames, and iPads cannot. Dragging still works then.
    }
  }

  function grab(event: PointerEvent): void {
    // `setPointerCapture` throws while any element has the lock.
    if (event.pointerType === "touch" || document.pointerLockElement) return;
    element.setPointerCapture(event.pointerId);
    if (typeof lock === "function" ? lock() : lock) lockPointer();
  }

  function drag(event: PointerEvent): void {
    if (event.pointerType === "touch") return;
    if (isLocked()) jumps.add(event);
    else if (element.hasPointerCapture(event.pointerId)) {
      moved.x += event.movementX;
      moved.y += event.movementY;
    }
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
    read(intent, seconds) {
      const tap = takeTap();
      if (!isLocked()) intent.tap ??= tap;
      else if (intent.needsCursor && typeof lock === "function" && !lock()) document.exitPointerLock();
      jumps.advance(seconds);
      intent.lookRight += (moved.x + captured.x * LOCKED_SHARE) * sensitivity;
      intent.lookDown += (moved.y + captured.y * LOCKED_SHARE) * sensitivity;
      intent.zoomOut += moved.wheel * ZOOM_PER_PIXEL;
      moved.x = moved.y = moved.wheel = captured.x = captured.y = 0;
    },
    dispose() {
      listeners.abort();
      if (isLocked()) document.exitPointerLock();
    },
  };
}
