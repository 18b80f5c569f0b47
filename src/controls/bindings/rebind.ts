// What a menu of controls needs: to list the bindings, and to change one.
import { refuseName } from "../../animation/table.ts";
import { show } from "../../base/check.ts";
import { isObject, nullable, oneOf, refuse, whole } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { checkHandle } from "../../world/handles.ts";
import type { Controls } from "../controls.ts";
import {
  type Binder,
  type Changes,
  createBinder,
  DEFAULTS,
  type DeviceKind,
  isKeyCode,
  type Layout,
  listPlaces,
  type Place,
  STEERING,
} from "./layout.ts";
import { type Bindings, collectBindings, findOffer, toLabel } from "./offer.ts";

/** A key, by its `KeyboardEvent.code`, or a button, by its place in the standard gamepad layout. Null is none. */
export type Binding = { key: string | null } | { padButton: number | null };

/** A row of a menu of controls. */
export interface BoundAction {
  /** As `rebind` takes it. */
  name: string;
  /** What to call it on the screen. */
  label: string;
  /** `KeyboardEvent.code` values. */
  keys: string[];
  /** Places in the standard gamepad layout. */
  padButtons: number[];
}

/** For `rebind`. */
export interface RebindOptions {
  /**
   * What becomes of another action that has the key: with "swap" it gets the one that was replaced, with "take" it goes
   * without, and with "share" it keeps it. With "keep", nothing changes at all. Default "swap".
   */
  clash?: "swap" | "take" | "share" | "keep";
  /** Which of the action's keys to replace. One past the last adds a key. Default 0. */
  slot?: number;
}

/** Far more than any pad has buttons, or any action needs keys. */
export const MAX_PLACES = 255;

const REBIND_OPTIONS = {
  clash: { default: "swap", check: oneOf("swap", "take", "share", "keep"), aka: "(on)?(Conflict|Clash)" },
  slot: { default: 0, check: whole(0, MAX_PLACES), aka: "index" },
} satisfies OptionTable<RebindOptions>;

export function checkKey(name: string, code: unknown): void {
  if (!isKeyCode(code))
    refuse(name, 'a code such as "KeyF" or "Space"', code, "Use a KeyboardEvent's code, not its key.");
}

export function checkPadButton(name: string, place: unknown): void {
  whole(0, MAX_PLACES, "It is a place in the standard gamepad layout.")(name, place);
}

export function checkControls(caller: string, controls: Controls): void {
  checkHandle(caller, controls, "intent", "what createControls returned");
}

/** Those of any feature that the world knows, as the character may come to drive a mount that has it. */
function collectAll({ world, character }: Controls): Bindings {
  return { ...collectBindings(world.features.values()), ...findOffer(world, character).bindings };
}

export function checkActions(caller: string, controls: Controls, names: readonly string[]): void {
  const known = new Set([...Object.keys(DEFAULTS.keys), ...Object.keys(collectAll(controls))]);
  for (const name of names) if (!known.has(name)) throw refuseName(caller, "button", name, known);
}

function findBinder({ devices }: Controls, kind: DeviceKind): Binder {
  return devices.find(({ binder }) => binder?.kind === kind)?.binder ?? createBinder(kind);
}

/** The ways to steer, and then each button of the character and of what it drives, with their keys and pad buttons. */
export function listBindings(controls: Controls): BoundAction[] {
  checkControls("listBindings", controls);
  const { bindings } = findOffer(controls.world, controls.character);
  const keys = findBinder(controls, "keys").resolve(bindings, controls.changes);
  const padButtons = findBinder(controls, "padButtons").resolve(bindings, controls.changes);
  return [...new Set([...STEERING, ...Object.keys(bindings)])].map((name) => ({
    name,
    label: bindings[name]?.label || toLabel(name),
    keys: [...listPlaces(keys, name)] as string[],
    padButtons: [...listPlaces(padButtons, name)] as number[],
  }));
}

function readBinding(binding: Binding): [kind: DeviceKind, place: Place | null] {
  if (!isObject(binding) || "key" in binding === "padButton" in binding) {
    throw new TypeError(`rebind: expected { key: "KeyF" } or { padButton: 2 }, got ${show(binding)}.`);
  }
  if ("key" in binding) {
    nullable(checkKey)("rebind: key", binding.key);
    return ["keys", binding.key];
  }
  nullable(checkPadButton)("rebind: padButton", binding.padButton);
  return ["padButtons", binding.padButton];
}

/** The changes that give a layout. A changed action takes its keys from the rest, so one that shares them is listed too. */
function deriveChanges(changes: Changes, { kind, resolve }: Binder, bindings: Bindings, wanted: Layout): Changes {
  const layout = resolve(bindings, changes);
  const wrong = Object.entries(wanted).filter(([name, places]) => places.join() !== listPlaces(layout, name).join());
  if (wrong.length === 0) return changes;
  const mended = { ...changes, [kind]: { ...changes[kind], ...Object.fromEntries(wrong) } };
  return deriveChanges(mended, { kind, resolve }, bindings, wanted);
}

/** A list with `from` replaced by `to`, or taken out if that is none. No place is in it twice. */
function replace(places: readonly Place[], from: Place, to: Place | null | undefined): Place[] {
  return [...new Set(places.flatMap((it) => (it === from ? (to ?? []) : it)))];
}

/** Gives an action a key or a pad button, at once. Returns the names of the other actions that had it. */
export function rebind(controls: Controls, name: string, binding: Binding, options: RebindOptions = {}): string[] {
  checkControls("rebind", controls);
  checkActions("rebind", controls, [name]);
  const { clash, slot } = readOptions("rebind", options, REBIND_OPTIONS);
  const [kind, place] = readBinding(binding);
  const binder = findBinder(controls, kind);
  const bindings = collectAll(controls);
  const wanted = { ...binder.resolve(bindings, controls.changes) };
  const places = listPlaces(wanted, name);
  const replaced: Place | undefined = places[slot];
  if (replaced === (place ?? undefined)) return [];

  const isNew = place !== null && !places.includes(place);
  const clashes = isNew ? Object.keys(wanted).filter((other) => wanted[other].includes(place)) : [];
  if (clash === "keep" && clashes.length > 0) return clashes;
  if (isNew && clash !== "share") {
    for (const other of clashes) wanted[other] = replace(wanted[other], place, clash === "swap" ? replaced : null);
  }
  if (replaced !== undefined) wanted[name] = replace(places, replaced, place);
  else if (isNew) wanted[name] = [...places, place];
  controls.changes = deriveChanges(controls.changes, binder, bindings, wanted);
  return clashes;
}
