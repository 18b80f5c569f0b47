// What a touch screen shows: a stick, a jump button, and beside that the buttons of the character's features.
import type { Bindings } from "../bindings/offer.ts";

export interface TouchWidgets {
  readonly layer: HTMLElement;
  readonly knob: HTMLElement;
  /** The name in the input of the button that is `target`, if it is one. */
  findButton(target: EventTarget | null): string | undefined;
  /** Shows a button for each binding that has a label, and returns the names of all that are shown. */
  showButtons(bindings: Bindings | undefined): Iterable<string>;
}

const DISC =
  "position:absolute;display:grid;place-items:center;box-sizing:border-box;border-radius:50%;" +
  "border:2px solid #fffa;background:#1c283855;color:#fff;font:600 14px system-ui,sans-serif;";
/** CSS pixels from the side of the screen, and between two buttons. */
const MARGIN = 28;
const GAP = 8;

function addDisc(parent: HTMLElement, pixels: number, style: string, text = ""): HTMLElement {
  const disc = parent.appendChild(document.createElement("div"));
  disc.style.cssText = `${DISC}width:${pixels}px;height:${pixels}px;user-select:none;${style}`;
  disc.textContent = text;
  return disc;
}

export function createWidgets(stickRadius: number): TouchWidgets {
  const layer = document.createElement("div");
  layer.hidden = !matchMedia("(pointer: coarse)").matches;
  const base = addDisc(layer, stickRadius * 2.2, `left:${MARGIN}px;bottom:36px`);
  const knob = addDisc(base, stickRadius, "background:#fffc");
  const jumpSize = stickRadius * 1.6;
  const jump = addDisc(layer, jumpSize, `right:${MARGIN}px;bottom:50px`, "Jump");
  const names = new Map<EventTarget | null, string>([[jump, "jump"]]);
  let shown: Bindings | undefined;

  /** Two columns fit between the stick and the jump button on an upright phone. */
  function addButton(name: string, label: string): void {
    const place = names.size - 1;
    const right = MARGIN + jumpSize + GAP + (place % 2) * (stickRadius + GAP);
    const bottom = 36 + Math.floor(place / 2) * (stickRadius + GAP);
    names.set(addDisc(layer, stickRadius, `right:${right}px;bottom:${bottom}px;font-size:12px`, label), name);
  }

  function showButtons(bindings: Bindings | undefined): Iterable<string> {
    if (bindings === shown) return names.values();
    shown = bindings;
    for (const disc of names.keys()) if (disc !== jump && names.delete(disc)) (disc as HTMLElement).remove();
    const sorted = Object.entries(bindings ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
    for (const [name, { label }] of sorted) if (label) addButton(name, label);
    return names.values();
  }

  return { layer, knob, findButton: (target) => names.get(target), showButtons };
}
