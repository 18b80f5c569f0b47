import { checkRange, checkVec3, MAX_COORDINATE } from "../base/check.ts";
import {
  checkNames,
  checkValue,
  createNameCheck,
  NO_OPTIONS,
  type OptionTable,
  readOptions,
  YAW,
} from "../base/options.ts";
import { wrapAngle } from "../base/trig.ts";
import { checkUp, readUp } from "../base/up.ts";
import { addVec3, copyVec3, dot, flatten, isSameVec3, type Vec3, vec3 } from "../base/vector.ts";
import { invalidateCache } from "../character/cache.ts";
import { type Character, createCharacter } from "../character/character.ts";
import { allowConditions } from "../character/conditions.ts";
import type { Feature } from "../character/features/feature.ts";
import { toOwnFrame } from "../character/frame.ts";
import { findDriven } from "../character/mounts/reins.ts";
import { leaveCarrier } from "../character/phases/carrier.ts";
import { breakFall } from "../character/phases/fall.ts";
import { changeSettings } from "../character/phases/growth.ts";
import { halt } from "../character/phases/launch.ts";
import { putCharacter } from "../character/put.ts";
import { type CharacterSettings, listSettings } from "../character/settings.ts";
import { takeOut } from "../character/take-out.ts";
import { noteDismount, setRidersDown } from "./mounts/mounts.ts";
import { checkBetweenTicks, checkFeatures, checkInWorld, type World } from "./world.ts";

/** All the input or all the settings that a list of features adds to a character. */
export type AddedByFeatures<Features extends readonly Feature[], Key extends "input" | "settings"> = object &
  ((
    NonNullable<Features[number][Key]> extends infer Each
      ? Each extends unknown
        ? (it: Each) => void
        : never
      : never
  ) extends (it: infer All) => void
    ? All
    : never);

/** Where and how to spawn a character. Any setting may be given too, its features' included. */
export type CharacterOptions<Features extends readonly Feature[] = readonly Feature[]> = Partial<CharacterSettings> &
  NoInfer<Partial<AddedByFeatures<Features, "settings">>> & {
    /** The soles of the feet, in metres. Default the origin. With null it takes no part until it is teleported. */
    position?: Readonly<Vec3> | null;
    /** From its soles to its head. Default the world's. A gravity field overrides it. */
    up?: Readonly<Vec3>;
    /** Radians about its up. Default 0, which faces +z where up is +y. */
    yaw?: number;
    /** The cell to prefer where volumes overlap, or null for outdoors. */
    cell?: string | null;
    /** The modes and abilities that it has, such as those of `surefoot/features`. */
    features?: Features;
    /** The game's own. */
    userData?: unknown;
  };

/** Besides the settings. */
export const SPAWN_OPTIONS: OptionTable = {
  position: { aka: "pos|x|translation" },
  up: { check: checkUp },
  yaw: YAW,
  cell: {},
  features: {},
  userData: {},
};

/** Adds a character, freed from any overlap and settled on the ground if it is just above it. */
export function spawnCharacter<const Features extends readonly Feature[] = []>(
  world: World,
  options: CharacterOptions<Features> = {} as CharacterOptions<Features>,
): Character<AddedByFeatures<Features, "input">, AddedByFeatures<Features, "settings">> {
  checkBetweenTicks("spawnCharacter", world);
  // The features come first, because their settings are options too.
  const features = options?.features ?? [];
  checkFeatures("spawnCharacter: features", features);
  const table = { ...SPAWN_OPTIONS, ...listSettings(features) };
  const { position = vec3(), up = world.up, yaw = 0, cell, userData } = readOptions("spawnCharacter", options, table);
  if (position !== null) checkVec3("spawnCharacter: position", position);
  const character = createCharacter("spawnCharacter", world.nextCharacterId, features, options, world);
  const { state } = character;
  copyVec3(state.up, copyVec3(state.ownUp, readUp(up)));
  state.yaw = wrapAngle(yaw);
  character.userData = userData;

  world.nextCharacterId++;
  world.characters.push(character);
  for (const feature of features) world.features.set(feature.name, feature);
  try {
    if (position) putCharacter(world, character, position, { yaw, cell });
  } catch (error) {
    // One of its features threw, and the game will never have its handle.
    character.runner?.abandon(world, character);
    throw error;
  }
  return character as Character<AddedByFeatures<Features, "input">, AddedByFeatures<Features, "settings">>;
}

/** How many entries `world.removed` may have before those of collected characters are cleared out. */
const REMOVED_SWEEP = 1024;

export function noteRemoved({ removed }: World, character: Character): void {
  character.isRemoved = true;
  character.cache.onMove?.();
  removed.set(character.id, new WeakRef(character));
  if (removed.size % REMOVED_SWEEP === 0) for (const [id, ref] of removed) if (!ref.deref()) removed.delete(id);
}

/**
 * Removes a character. It leaves its triggers, and its other unread events are dropped. Those of projectiles stay.
 * Its riders get down, as do those of a mount that it drove. Removing it again does nothing.
 */
export function removeCharacter(world: World, character: Character): void {
  if (character?.isRemoved) return;
  checkBetweenTicks("removeCharacter", world);
  checkInWorld("removeCharacter", world, character);
  noteRemoved(world, character);
  // A game answers a hit by pushing or teleporting its victim, which would throw.
  for (const event of world.pending)
    if (event.type === "projectileHit" && event.character === character) event.character = null;
  const driven = findDriven(world, character);
  takeOut(world, character);
  setRidersDown(world, character);
  if (driven) setRidersDown(world, driven);
}

/** Options of `teleportCharacter`. */
export interface TeleportOptions {
  /** As for `setCharacterUp`, but at once. By default it takes the up that it would turn to there. */
  up?: Readonly<Vec3>;
  /** Radians about its up. By default it keeps its facing. */
  yaw?: number;
  /** Default false, which stops it. */
  keepVelocity?: boolean;
  /** The cell to prefer where volumes overlap, or null for outdoors. */
  cell?: string | null;
}

const checkTeleportNames = /* @__PURE__ */ createNameCheck({
  up: {},
  yaw: YAW,
  keepVelocity: { aka: "(keep|preserve|reset)(Velocity|Momentum|Physics)" },
  cell: {},
} satisfies OptionTable<TeleportOptions>);

/** Puts a character somewhere at once, freed from any overlap. It lets go of a seat or a mount, and stays frozen if it was. */
export function teleportCharacter(
  world: World,
  character: Character,
  position: Readonly<Vec3>,
  options: TeleportOptions = NO_OPTIONS,
): void {
  checkBetweenTicks("teleportCharacter", world);
  checkInWorld("teleportCharacter", world, character);
  checkVec3("teleportCharacter: position", position);
  checkTeleportNames("teleportCharacter", options);
  const { up, yaw, keepVelocity = false } = options;
  if (yaw !== undefined) checkValue("teleportCharacter: yaw", yaw, YAW);
  const { state } = character;
  if (up !== undefined) setOwnUp("teleportCharacter", world, character, up);
  leaveCarrier(state);
  noteDismount(world, character);
  if (!keepVelocity) halt(state);
  putCharacter(world, character, position, options);
}

function setOwnUp(caller: string, world: World, character: Character, up: Readonly<Vec3>): void {
  checkUp(`${caller}: up`, up);
  const wanted = readUp(up);
  if (isSameVec3(wanted, character.state.ownUp)) return;
  allowConditions(world);
  copyVec3(character.state.ownUp, wanted);
  invalidateCache(character);
}

/**
 * Gives a character another up, which it turns to at its `tiltSpeed`, as soon as there is room. In the air it falls
 * the new way at once. In a gravity field, the field's up counts instead.
 */
export function setCharacterUp(world: World, character: Character, up: Readonly<Vec3>): void {
  checkInWorld("setCharacterUp", world, character);
  setOwnUp("setCharacterUp", world, character, up);
}

/** What `spawnCharacter` takes that is no setting, and what changes each. */
const NOT_SETTINGS = {
  position: "teleportCharacter",
  up: "setCharacterUp",
  yaw: "teleportCharacter",
  features: "addFeature",
};

/** Changes some of a character's settings. If any is faulty, none changes. */
export function configureCharacter<Settings>(
  world: World,
  character: Character<object, Settings>,
  changes: Partial<CharacterSettings & NoInfer<Settings>>,
): void {
  const plain = character as Character;
  checkInWorld("configureCharacter", world, plain);
  const table = listSettings(plain.features);
  checkNames("configureCharacter", changes, table);
  for (const [key, remedy] of Object.entries(NOT_SETTINGS)) {
    if (key in changes && !table[key]) throw new RangeError(`configureCharacter: ${key} is no setting. Use ${remedy}.`);
  }
  allowConditions(world);
  changeSettings(world, plain, changes);
}

/** Options of `applyImpulse`. */
export interface ImpulseOptions {
  /** Seconds for which input is ignored and the body skids, as after a knock-back. Default 0. */
  stunTime?: number;
}

const checkImpulseNames = /* @__PURE__ */ createNameCheck({
  stunTime: { aka: "stun|stunDuration|hitStun", hint: "It is in seconds." },
} satisfies OptionTable<ImpulseOptions>);

/** Adds to a character's velocity, in metres per second. An upward impulse lifts it off the ground. */
export function applyImpulse(
  world: World,
  character: Character,
  change: Readonly<Vec3>,
  options: ImpulseOptions = NO_OPTIONS,
): void {
  checkInWorld("applyImpulse", world, character);
  checkVec3("applyImpulse: change", change);
  checkImpulseNames("applyImpulse", options);
  const { stunTime = 0 } = options;
  checkRange("applyImpulse: stunTime", stunTime, 0, MAX_COORDINATE, "It is in seconds.");
  const { state } = character;
  const { velocity, up } = state;
  const push = vec3(change.x, change.y, change.z);
  const own = toOwnFrame(vec3(), push, character);
  // The rise or fall of walking on a slope is the slope's, and is not carried into the air.
  if (state.support === "ground" && state.speed > 0 && dot(state.groundNormal, up) < 1) flatten(velocity, velocity, up);
  addVec3(velocity, velocity, push);
  if (own.x !== 0 || own.z !== 0) state.steeredSpeed = 0;
  if (own.y > 0) breakFall(world, character);
  allowConditions(world);
  state.stunTime = Math.max(state.stunTime, stunTime);
  state.isJumping = false;
  state.isSteering = false;
  invalidateCache(character);
}
