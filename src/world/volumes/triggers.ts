import { checkRange, checkVec3, MAX_COORDINATE } from "../../base/check.ts";
import { MASK, type OptionTable, readOptions } from "../../base/options.ts";
import { padBox, type Vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { checkIsCharacter } from "../../character/check-character.ts";
import type { Stage } from "../../character/stage.ts";
import { ALL_LAYERS } from "../../collision/mesh.ts";
import type { Crate } from "../crates/crate.ts";
import { checkHandle } from "../handles.ts";
import type { PartKey } from "../part.ts";
import { checkBetweenTicks, checkWorld, type World } from "../world.ts";
import { exitAllTriggers, exitTrigger, trackTriggers } from "./crossings.ts";
import { defineVolumes, listVolumes, type VolumeType } from "./part.ts";
import type { VolumeSet } from "./set.ts";
import { createVolume, VOLUME_OPTIONS, type Volume, type VolumeOptions } from "./volume.ts";

declare module "../../character/events.ts" {
  interface EventTypes {
    /** Its capsule reached a trigger. */
    enterTrigger: { character: Character; trigger: Trigger };
    /** Its capsule left a trigger, or either was removed. */
    exitTrigger: { character: Character; trigger: Trigger };
  }
}

/** A sphere that may ride a mesh. */
export interface SphereOptions extends Pick<VolumeOptions, "key" | "fromNode" | "name" | "mesh" | "userData"> {
  /** The middle of the sphere, in metres. */
  position: Readonly<Vec3>;
  /** Metres. */
  radius: number;
}

/** What `addTrigger` takes: a box or a sphere. */
export type TriggerOptions = (VolumeOptions | SphereOptions) & {
  /** Only characters whose `layers` share a bit with this mask set it off. Default: every layer. */
  layers?: number;
};

/** A box or sphere that reports who comes and goes. */
export interface Trigger extends Volume {
  /** Metres for a sphere, whose `halfSize` is zero, and 0 for a box. */
  readonly radius: number;
  /** The mask of the characters' layers that set it off. */
  readonly layers: number;
}

const BOX_OPTIONS = {
  ...VOLUME_OPTIONS,
  position: {},
  radius: {},
  layers: {
    default: ALL_LAYERS,
    range: MASK,
    aka: "(layer|collision.*)?Mask|collidesWith",
    hint: "It is a mask of 32 bits.",
  },
} satisfies OptionTable;
const SPHERE_OPTIONS = { ...BOX_OPTIONS, min: {}, position: { aka: "pos|x|center|centre" } };

export const TRIGGER_SET: PartKey<VolumeSet<Trigger>> = { name: "triggers" };

export const TRIGGERS: VolumeType<Trigger, TriggerOptions> = /* @__PURE__ */ defineVolumes({
  key: TRIGGER_SET,
  name: "trigger",
  field: "triggers",
  create: createTrigger,
  describe: ({ radius, layers }: Trigger) => ({ radius, layers }),
  build: (volume, { radius, layers }) => ({ ...volume, radius, layers }),
  derive: ({ reach, radius }: Trigger): void => void padBox(reach, reach, radius),
  onRemoved(world, trigger): void {
    for (const character of world.characters)
      if (isInTrigger(character, trigger)) exitTrigger(world, character, trigger);
  },
  createHooks: (world, set) => ({
    onCommit: (character, resolve) => trackTriggers(world, set, character, resolve),
    onRemove: (character, unread) => exitAllTriggers(world, set, character, unread),
  }),
});

function createTrigger(caller: string, options: TriggerOptions): Trigger {
  const { layers } = readOptions(caller, options, "radius" in Object(options) ? SPHERE_OPTIONS : BOX_OPTIONS);
  if (!("radius" in options)) return { ...createVolume(caller, options), radius: 0, layers };
  const { position, radius } = options;
  checkVec3(`${caller}: position`, position);
  checkRange(`${caller}: radius`, radius, 0, MAX_COORDINATE, "It is in metres.");
  return { ...createVolume(caller, { ...options, min: position, max: position }), radius, layers };
}

/** Adds a volume that raises `enterTrigger` and `exitTrigger` as characters' capsules reach and leave it. */
export function addTrigger(world: World, options: TriggerOptions): Trigger {
  return TRIGGERS.addNew("addTrigger", world, options);
}

/** Removes a trigger, and raises `exitTrigger` for everyone in it. Removing it again does nothing. */
export function removeTrigger(world: World, trigger: Trigger): void {
  checkBetweenTicks("removeTrigger", world);
  checkHandle("removeTrigger", trigger, "halfSize", "a trigger, as from addTrigger");
  TRIGGERS.delete(world, trigger);
}

/** A world's triggers, in the order of adding. */
export function listTriggers(world: Stage): Trigger[] {
  checkWorld("listTriggers", world);
  return listVolumes(world, TRIGGER_SET);
}

/** Whether a character or a crate has entered a trigger and not left it. */
export function isInTrigger(body: Character | Crate, trigger: Trigger): boolean {
  if (!(body as Crate)?.mesh?.crate) checkIsCharacter("isInTrigger", body as Character);
  checkHandle("isInTrigger", trigger, "halfSize", "a trigger, as from addTrigger");
  return body.state.triggers.includes(trigger.id);
}
