// What a touch screen shows: a stick, a jump button, and round that the character's other buttons.
import { type Disc, findStickSize, MARGIN, placeButtons, placeJump, STICK_BOTTOM } from "./layout.ts";

export interface TouchWidgets {
  readonly layer: HTMLElement;
  readonly knob: HTMLElement;
  /** The name in the input of the button that is `target`, if it is one. */
  findButton(target: EventTarget | null): string | undefined;
  /** Replaces the buttons. Each is a name in the input and its label. */
  showButtons(labels: ReadonlyMap<string, string>): void;
  /** Lights those that are held. */
  lightButtons(held: ReadonlySet<string>): void;
  dispose(): void;
}

const DISC =
  "position:absolute;display:grid;place-items:center;box-sizing:border-box;border-radius:50%;pointer-events:auto;" +
  "border:2px solid #fffa;background:#1c283855;color:#fff;font:600 14px/1.1 system-ui,sans-serif;text-align:center;" +
  "overflow:hidden;overflow-wrap:anywhere;user-select:none;-webkit-user-select:none;";
const LIT = "inset 0 0 0 99px #fff6";
/** A label's height, as a share of its button's. */
const LABEL_SHARE = 0.22;
/** CSS pixels: a small phone, for a layer that has no size yet. */
const LEAST_AREA = { width: 320, height: 480 };

function addDisc(parent: HTMLElement, style = "", text = ""): HTMLElement {
  const disc = parent.appendChild(document.createElement("div"));
  disc.style.cssText = DISC + style;
  disc.textContent = text;
  return disc;
}

function place({ style }: HTMLElement, { right, bottom, size }: Disc): void {
  Object.assign(style, { right: `${right}px`, bottom: `${bottom}px`, width: `${size}px`, height: `${size}px` });
  style.fontSize = `${size * LABEL_SHARE}px`;
}

export function createWidgets(stickRadius: number): TouchWidgets {
  const layer = document.createElement("div");
  layer.style.cssText = "position:absolute;inset:0;pointer-events:none";
  layer.hidden = !matchMedia("(pointer: coarse)").matches;
  const square = (pixels: number): string => `width:${pixels}px;height:${pixels}px;`;
  const baseStyle = `left:${MARGIN}px;bottom:${STICK_BOTTOM}px;overflow:visible`;
  const base = addDisc(layer, square(findStickSize(stickRadius)) + baseStyle);
  const knob = addDisc(base, `${square(stickRadius)}background:#fffc`);
  const discs = new Map<string, HTMLElement>();

  function arrange(): void {
    const box = layer.getBoundingClientRect();
    const others = [...discs.keys()].filter((name) => name !== "jump");
    const cells = placeButtons(others.length, box.width > 0 && box.height > 0 ? box : LEAST_AREA, stickRadius);
    for (const [name, disc] of discs) {
      const cell = name === "jump" ? placeJump(stickRadius) : cells[others.indexOf(name)];
      disc.style.display = cell ? "grid" : "none";
      if (cell) place(disc, cell);
    }
  }

  // A page that is simulated for tests has none.
  const observer = globalThis.ResizeObserver && new ResizeObserver(arrange);
  observer?.observe(layer);

  return {
    layer,
    knob,
    findButton: (target) => [...discs].find(([, disc]) => disc === target)?.[0],
    showButtons(labels) {
      // One that stays keeps its element, which a finger may be on.
      const kept = new Map(discs);
      discs.clear();
      for (const [name, disc] of kept) if (disc.textContent !== labels.get(name) && kept.delete(name)) disc.remove();
      for (const [name, label] of labels) discs.set(name, kept.get(name) ?? addDisc(layer, "", label));
      arrange();
    },
    lightButtons(held) {
      for (const [name, { style }] of discs) style.boxShadow = held.has(name) ? LIT : "";
    },
    dispose() {
      observer?.disconnect();
      layer.remove();
    },
  };
}
