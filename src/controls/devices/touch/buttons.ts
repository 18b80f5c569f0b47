// Which buttons a touch screen has, and which of them are held.
import { type Offer, toLabel } from "../../bindings/offer.ts";
import type { Intent } from "../device.ts";
import type { TouchWidgets } from "./widgets.ts";

/** By a button's name: its label, or false to leave it out. */
export type TouchLabels = Readonly<Record<string, string | false>>;

export interface TouchButtons {
  /** A finger comes down on one, at a time in milliseconds. */
  press(name: string, time: number): void;
  /** Follows a change of character or mount, and writes what is held: by `fingers`, by a tap, or by a latch. */
  read(intent: Intent, fingers: readonly string[]): void;
}

/** These are held for long, and a player has only two thumbs, so a double tap keeps one down until the next tap. */
const LATCHING = ["crouch", "sprint", "fly"];
const DOUBLE_TAP_MILLISECONDS = 300;

/** The nearest to the thumb come first: the usual ones, then those that features label, then the rest. */
function listLabels(offer: Offer | undefined, given: TouchLabels): Map<string, string> {
  const bindings = offer?.bindings ?? { jump: {} };
  const rank = (name: string): number => (LATCHING.includes(name) ? 0 : bindings[name].label ? 1 : 2);
  const names = Object.keys(bindings).sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1));
  const labels = new Map<string, string>();
  for (const name of names) {
    const label = Object.hasOwn(given, name) ? given[name] : (bindings[name].label ?? toLabel(name));
    if (label) labels.set(name, label);
  }
  return labels;
}

export function createTouchButtons(widgets: TouchWidgets, given: TouchLabels): TouchButtons {
  // A tap can begin and end between two frames.
  const tapped = new Set<string>();
  const latched = new Set<string>();
  let lastTap: { name: string; time: number } | null = null;
  let offer: Offer | undefined;
  let labels = listLabels(offer, given);
  widgets.showButtons(labels);

  return {
    press(name, time) {
      tapped.add(name);
      const isDouble = lastTap?.name === name && time - lastTap.time < DOUBLE_TAP_MILLISECONDS;
      lastTap = latched.delete(name) ? null : { name, time };
      if (isDouble && lastTap && LATCHING.includes(name)) latched.add(name);
    },
    read(intent, fingers) {
      if (intent.offer !== offer) {
        offer = intent.offer;
        labels = listLabels(offer, given);
        widgets.showButtons(labels);
        latched.clear();
      }
      const held = new Set([...fingers, ...tapped, ...latched].filter((name) => labels.has(name)));
      // Only those that are held, since the game may be writing a button that nobody touches.
      for (const name of held) intent.buttons[name] = true;
      widgets.lightButtons(held);
      tapped.clear();
    },
  };
}
