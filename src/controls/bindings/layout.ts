// Which keys and pad buttons do what. The player's changes lie over the game's, and those over the defaults.
import type { Intent } from "../devices/device.ts";
import type { Bindings } from "./offer.ts";

/** A `KeyboardEvent.code`, or a place in the standard gamepad layout. */
export type Place = string | number;
/** The places of each action. */
export type Layout<Kind extends Place = Place> = Readonly<Record<string, readonly Kind[]>>;

/** What the player has rebound. It is replaced whole, and never edited. */
export interface Changes {
  readonly keys: Layout<string>;
  readonly padButtons: Layout<number>;
}

export type DeviceKind = keyof Changes;

/** Gives one device's layout. */
export interface Binder {
  readonly kind: DeviceKind;
  resolve(bindings: Bindings | undefined, changes: Changes | undefined): Layout;
}

export const NO_CHANGES: Changes = { keys: {}, padButtons: {} };
/** The actions that are no button of a character. */
export const STEERING = ["forward", "back", "left", "right", "walk", "lookLeft", "lookRight"];
/** The share of full speed while `walk` is held. */
export const WALK_SHARE = 0.3;
/** Every code is capitalised and longer than a letter, unlike "w" or " ", which are values of `key`. */
const CODE = /^[A-Z]\w+$/;

export const DEFAULTS: Changes = {
  // Codes name places on the keyboard, so WASD is ZQSD on a French one.
  keys: {
    forward: ["KeyW", "ArrowUp"],
    back: ["KeyS", "ArrowDown"],
    left: ["KeyA", "ArrowLeft"],
    right: ["KeyD", "ArrowRight"],
    walk: ["KeyZ"],
    lookLeft: ["KeyQ"],
    lookRight: ["KeyE"],
    jump: ["Space"],
    crouch: ["KeyC"],
    sprint: ["ShiftLeft", "ShiftRight"],
  },
  padButtons: { forward: [12], back: [13], left: [14], right: [15], jump: [0], crouch: [1], sprint: [10] },
};

export function isKeyCode(code: unknown): code is string {
  return typeof code === "string" && CODE.test(code);
}

export function listPlaces(layout: Layout, name: string): readonly Place[] {
  return Object.hasOwn(layout, name) ? layout[name] : [];
}

/** Each list of `over` replaces that of its name, and a place that is given a new job loses its old one. */
function overlay(under: Layout, over: Layout): Layout {
  const taken = Object.values(over).flat();
  const kept = Object.entries(under).map(([name, places]) => [name, places.filter((it) => !taken.includes(it))]);
  return { ...Object.fromEntries(kept), ...over };
}

function addOffered(kind: DeviceKind, bindings: Bindings = {}): Layout {
  const offered = Object.entries(bindings).flatMap(([name, { key, padButton }]) => {
    const place = kind === "keys" ? key : padButton;
    return place === undefined ? [] : [[name, [...new Set([...listPlaces(DEFAULTS[kind], name), place])]]];
  });
  return { ...DEFAULTS[kind], ...Object.fromEntries(offered) };
}

/** A change to an action that is not there, as in another game's bindings, must not take a key from one that is. */
function applyChanges(layout: Layout, changes: Layout, bindings: Bindings = {}): Layout {
  const isThere = (name: string): boolean => Object.hasOwn(layout, name) || Object.hasOwn(bindings, name);
  return overlay(layout, Object.fromEntries(Object.entries(changes).filter(([name]) => isThere(name))));
}

/** `given` is the game's own layout. The last result is kept, since a device asks in every frame. */
export function createBinder(kind: DeviceKind, given: Layout = {}): Binder {
  let last: { bindings: Bindings | undefined; changes: Changes; layout: Layout } | undefined;
  return {
    kind,
    resolve(bindings, changes = NO_CHANGES) {
      if (last?.changes !== changes || last.bindings !== bindings) {
        const layout = applyChanges(overlay(addOffered(kind, bindings), given), changes[kind], bindings);
        last = { bindings, changes, layout };
      }
      return last.layout;
    },
  };
}

/**
 * Adds to an intent what is held. `turn` is the radians of this frame for a look key. Returns the share of full speed
 * that is asked for.
 */
export function pressLayout(
  intent: Intent,
  layout: Layout,
  isDown: (place: Place) => boolean,
  { turn, walkShare }: { turn: number; walkShare: number },
): number {
  const strength = (name: string): number => (listPlaces(layout, name).some(isDown) ? 1 : 0);
  const right = strength("right") - strength("left");
  const forward = strength("forward") - strength("back");
  const share = strength("walk") ? walkShare : 1;
  const scale = share / (Math.hypot(right, forward) || 1);
  intent.right += right * scale;
  intent.forward += forward * scale;
  intent.lookRight += (strength("lookRight") - strength("lookLeft")) * turn;
  for (const name in layout) if (!STEERING.includes(name)) intent.buttons[name] ||= strength(name) > 0;
  return share;
}
