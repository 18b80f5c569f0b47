// What `createCharacterViews` and its kin do in any renderer: check what they are given, and follow a world.
import { refuseName } from "../../animation/table.ts";
import { checkRange, show } from "../../base/check.ts";
import { checkText } from "../../base/kinds.ts";
import { checkIsCharacter } from "../../character/check-character.ts";
import type { Character, World } from "../../index.ts";
import type { Model } from "../../pose/model/model.ts";
import type { View } from "../../pose/view.ts";
import { checkHandle } from "../../world/handles.ts";
import { checkWorld } from "../../world/world.ts";

/** A character's tint, and what is attached to it. */
export interface Outfit<Thing, Colour> {
  tint: Colour | null;
  /** Each object, and the name of its bone. */
  attached: readonly { readonly bone: string; readonly object: Thing }[];
}

interface Views<Own, Worn = unknown> {
  readonly world: World;
  readonly byCharacter: ReadonlyMap<Character, Own>;
  readonly outfits: WeakMap<Character, Worn>;
  readonly camera: unknown;
  readonly crowd: unknown;
}

/** What a renderer does for views that have no camera. */
export interface ViewSteps<All, Own> {
  /** Gives it a view, if it has a model. */
  add(views: All, character: Character): unknown;
  update(views: All, view: Own, seconds: number): void;
  remove(views: All, view: Own): void;
}

export function checkViewsArguments(world: World, findModel: unknown): void {
  checkWorld("createCharacterViews", world);
  if (typeof findModel === "function") return;
  throw new TypeError(`createCharacterViews: expected a function such as () => model, got ${show(findModel)}.`);
}

export function checkViews(caller: string, views: Views<unknown>): void {
  checkHandle(caller, views, "outfits", "views, as from createCharacterViews");
}

export function checkViewsUpdate(views: Views<unknown>, seconds: number): void {
  checkViews("updateCharacterViews", views);
  if (!(seconds >= 0)) checkRange("updateCharacterViews: seconds", seconds, 0, Infinity, "Pass the frame's length.");
  if (!views.camera || views.crowd) return;
  throw new RangeError("updateCharacterViews: these views were made with no camera. Pass it as an option.");
}

/** Keeps a view for each character of a world, as they come and go. */
export function followCharacters<Own extends View, All extends Views<Own>>(
  views: All,
  steps: ViewSteps<All, Own>,
  seconds: number,
): void {
  const { world, byCharacter } = views;
  for (const view of byCharacter.values()) {
    if (view.character.isRemoved) steps.remove(views, view);
    else steps.update(views, view, seconds);
  }
  for (const character of world.characters) if (!byCharacter.has(character)) steps.add(views, character);
}

export function getOutfit<Thing, Colour>(
  caller: string,
  views: Views<unknown, Outfit<Thing, Colour>>,
  character: Character,
): Outfit<Thing, Colour> {
  checkViews(caller, views);
  checkIsCharacter(caller, character);
  const outfit = views.outfits.get(character) ?? { tint: null, attached: [] };
  views.outfits.set(character, outfit);
  return outfit;
}

/** A humanoid's joint by our name for its bone, such as "rightHand". */
export function findHumanoidJoint({ humanoid }: Model<string>, bone: string): number | undefined {
  return humanoid && Object.hasOwn(humanoid, bone) ? humanoid[bone as "hips"] : undefined;
}

/** `names` are those of the model's nodes. */
export function refuseBone(model: Model<string>, names: readonly string[], bone: string): Error {
  return refuseName(
    "attachToCharacter",
    "bone",
    bone,
    (model.humanoid ? Object.keys(model.bones) : names).filter(Boolean),
  );
}

export function attach<Thing>(outfit: Outfit<Thing, unknown>, bone: string, object: Thing): void {
  checkText("attachToCharacter: bone", bone);
  outfit.attached = [...outfit.attached.filter((it) => it.object !== object || it.bone !== bone), { bone, object }];
}

export function detach<Thing>(outfit: Outfit<Thing, unknown>, object: Thing): void {
  outfit.attached = outfit.attached.filter((it) => it.object !== object);
}
