// Clicks, taps, pinches and the wheel, on the map.
import { type View, zoomBy } from "./view.ts";

const ZOOM_PER_PIXEL = 0.002;

/** A finger picks as it lifts, since until then a second may join it to pinch. A mouse picks at once. */
export function listenForPointers(view: View, pick: (event: PointerEvent) => void): void {
  const { canvas } = view;
  const fingers = new Map<number, PointerEvent>();
  let hasPinched = false;

  canvas.onpointerdown = (event) => {
    if (event.pointerType === "touch") hasPinched = fingers.set(event.pointerId, event).size > 1;
    else if (event.button === 0) pick(event);
  };
  canvas.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = measureSpread(fingers);
    fingers.set(event.pointerId, event);
    if (before > 0) zoomBy(view, measureSpread(fingers) / before);
  };
  canvas.onpointerup = (event) => {
    if (fingers.delete(event.pointerId) && !hasPinched) pick(event);
  };
  canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
  canvas.addEventListener("wheel", ({ deltaY }) => zoomBy(view, Math.exp(-deltaY * ZOOM_PER_PIXEL)), { passive: true });
}

/** Pixels between the first two fingers, or 0 if there are not two. */
function measureSpread(fingers: Map<number, PointerEvent>): number {
  const [a, b] = fingers.values();
  return b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
}
