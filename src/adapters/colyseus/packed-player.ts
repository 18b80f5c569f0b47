// A player as JSON, for another room. Fields go by name, so that two releases of a game can share a cluster.

import { renumberBits } from "../../base/fields.ts";
import { listFields, readValues } from "../../base/layout.ts";
import { cos, sin, wrapAngle } from "../../base/trig.ts";
import { UP } from "../../base/up.ts";
import { copyVec3, isSameVec3, vec3 } from "../../base/vector.ts";
import { applySettings, type CharacterState } from "../../character/character.ts";
import { allowConditions } from "../../character/conditions.ts";
import { fromOwnFrame, toOwnFrame } from "../../character/frame.ts";
import { mergeSettings } from "../../character/settings.ts";
import { takeUp } from "../../character/tilt.ts";
import { type Character, getFeatureState, teleportCharacter, type Vec3, type World } from "../../index.ts";
import { findMotion } from "../../motion/index.ts";
import { getLabel, setLabel } from "../../net/index.ts";
import type { Label } from "../../world/label.ts";
import { fingerprintNumberedLevel } from "../../world/level/format-1.ts";
import { packValue, unpackValue } from "../../world/snapshot/format.ts";
import { findSuccessor, prefixOf, prepareCharacterFill, type Succession } from "../../world/snapshot/migration.ts";
import { hasUp } from "../../world/up.ts";
import { applyFeatureChanges, type FeatureChanges, listFeatureChanges } from "./feature-changes.ts";
import type { Departure, Player } from "./player.ts";
import { beganAlike, describeRoomLevel, type RoomLevel } from "./room-level.ts";

export const PACKED_VERSION = 1;

export interface PackedCharacter {
  /** The fingerprint of the level that `position` is in, or null if it holds in any. */
  level: string | null;
  position: Vec3;
  cell?: string | null;
  /** The yaw to arrive with, about the up that it has there. */
  yaw?: number;
  /** That of the world which it was in. Without it, +y. */
  worldUp?: Readonly<Vec3>;
  label: Label;
  /** Versions, by name. */
  features: Record<string, number>;
  /** The buttons of `state.buttons`, in the order of their bits. Without it, the order follows from the features. */
  buttons?: readonly string[];
  /** By dotted name. */
  state: Record<string, unknown>;
  settings: Record<string, unknown>;
}

export interface PackedPlayer {
  version: number;
  /** The kind of room that it was packed in. */
  roomName: string;
  /** In a checkpoint, that room's values for the options of its `filterBy`. Without it, any room of the kind fits. */
  filter?: Record<string, unknown>;
  /** The fingerprint of the level that its room began with. Without it, `level` goes by the order of adding. */
  firstLevel?: RoomLevel["first"];
  isTravelling: boolean;
  character: PackedCharacter;
  /** Without it, there are none. */
  featureChanges?: FeatureChanges;
  data: unknown;
  auth: unknown;
}

const ARRIVAL = "A player from another room";

/** The rest of the state tells of the place, and is derived afresh on arrival. */
const CARRIED: readonly string[] = [
  "velocity",
  "launch",
  "steeredSpeed",
  "stunTime",
  "up",
  "ownUp",
  "yaw",
  "height",
  "heightOwed",
  "wantedRadius",
  "mode",
  "buttons",
  "teleports",
  "features",
] satisfies (keyof CharacterState)[];

function packFields(record: object, isCarried: (field: string) => boolean): Record<string, unknown> {
  const values = readValues([], record);
  const entries = listFields(record).map((field, i): [string, unknown] => [field, packValue(values[i])]);
  return Object.fromEntries(entries.filter(([field]) => isCarried(field)));
}

export function packCharacter(character: Character, level: string | null): PackedCharacter {
  const { state, settings, features, buttons } = character;
  return {
    level,
    position: { ...state.position },
    cell: state.cell,
    label: getLabel(character),
    features: Object.fromEntries(features.map(({ name, version }) => [name, version])),
    buttons,
    state: packFields(state, (field) => CARRIED.includes(field.split(".")[0])),
    settings: packFields(settings, () => true),
  };
}

export function packPlayer(
  roomName: string,
  player: Player,
  level: RoomLevel,
  departure: Departure | null = null,
): PackedPlayer {
  const character = packCharacter(player.character, level.present);
  character.worldUp = level.up;
  if (departure?.position) {
    Object.assign(character, { level: null, position: departure.position, cell: undefined });
    character.state = Object.fromEntries(Object.entries(character.state).filter(([key]) => !key.startsWith("ownUp.")));
  }
  if (departure?.yaw !== undefined) {
    character.yaw = wrapAngle(departure.yaw);
    // An older release reads it from here.
    character.state.yaw = character.yaw;
  }
  return {
    version: PACKED_VERSION,
    roomName,
    firstLevel: level.first,
    isTravelling: departure !== null,
    character,
    featureChanges: listFeatureChanges(player.character, player.featureHistory),
    data: player.data,
    auth: player.client.auth,
  };
}

/** A feature that is older here than where it was packed cannot read its state, and starts afresh. */
function listSuccessions({ features }: Character, packed: PackedCharacter): Succession[] {
  return Object.entries(packed.features).flatMap(([name, version]) => {
    const feature = findSuccessor(name, features, Object.keys(packed.features));
    return feature && version <= feature.version ? { name, version, feature } : [];
  });
}

/** The packed character, with no `level` if its place holds here though the fingerprints differ. */
function fitToRoom(world: World, roomName: string, packed: PackedPlayer): PackedCharacter {
  const { character, firstLevel } = packed;
  const { level, position } = character;
  if (level === null) return character;
  const holds =
    (firstLevel === undefined && level === fingerprintNumberedLevel(world)) ||
    (roomName === packed.roomName && beganAlike(world, firstLevel, position));
  return holds ? { ...character, level: null } : character;
}

/** Gives a body the up of the place where it arrives. Its velocity turns with it, so that a run is still a run. */
function turnToRoom(world: World, character: Character, position: Readonly<Vec3>): void {
  const { state } = character;
  const { yaw } = state;
  const up = copyVec3(vec3(), state.up);
  const { x, y, z } = toOwnFrame(vec3(), state.velocity, character);
  takeUp(world, character, position);
  if (isSameVec3(up, state.up)) return;
  const [sine, cosine] = [sin(state.yaw - yaw), cos(state.yaw - yaw)];
  fromOwnFrame(state.velocity, vec3(x * cosine + z * sine, y, z * cosine - x * sine), character);
}

/** Makes a newly spawned character the packed one. If that is in another level, it stays where it was spawned. */
export function unpackCharacter(world: World, character: Character, packed: PackedCharacter): void {
  allowConditions(world);
  const { state, features } = character;
  const successions = listSuccessions(character, packed);
  const keepsPlace = packed.level === null || packed.level === describeRoomLevel(world).present;
  const keepsEveryFeature = successions.length === Object.keys(packed.features).length;
  function fits([field, value]: [string, unknown]): boolean {
    if (field.startsWith("state.features.")) return successions.some(({ name }) => field.startsWith(prefixOf(name)));
    if (field === "state.mode") return successions.some(({ feature }) => feature.traits.has(value as string));
    // A feature that is left behind may have lowered it, and would never raise it again.
    if (field === "state.height" || field === "state.heightOwed") return keepsEveryFeature;
    return !field.startsWith("state.ownUp.") || (keepsPlace && hasUp(world, packed.worldUp ?? UP));
  }

  const carried = (["state", "settings"] as const)
    .flatMap((key) =>
      Object.entries(packed[key]).map(([field, value]): [string, unknown] => [`${key}.${field}`, value]),
    )
    .filter(fits);
  const yaw = keepsPlace ? packed.yaw : state.yaw;
  // Older releases packed no up.
  copyVec3(state.up, UP);
  const record = { state, settings: { ...character.settings } };
  // A player is let in without a field that has changed its type, where a save would be refused.
  const fill = prepareCharacterFill(
    record,
    carried.map(([field]) => field),
    successions,
    () => true,
  );
  fill(
    ARRIVAL,
    carried.map(([, value]) => unpackValue(value)),
  );
  applySettings(character, mergeSettings(ARRIVAL, character.settings, record.settings, features));
  if (!keepsEveryFeature) state.height = character.settings.height;
  const { buttons = keepsEveryFeature ? character.buttons : ["jump"] } = packed;
  state.buttons = renumberBits(state.buttons, buttons, character.buttons);
  setLabel(character, { ...getLabel(character), ...packed.label });
  restartRest(world, character);
  const { position, cell } = keepsPlace ? packed : state;
  turnToRoom(world, character, position);
  teleportCharacter(world, character, { ...position }, { cell, yaw, keepVelocity: true });
}

/** Makes a newly spawned player the packed one. */
export function unpackPlayer(world: World, roomName: string, player: Player, packed: PackedPlayer): void {
  const { featureChanges } = packed;
  if (featureChanges) player.featureHistory = applyFeatureChanges(world, player.character, featureChanges);
  unpackCharacter(world, player.character, fitToRoom(world, roomName, packed));
}

/** An idle animation is timed from a tick, and each room counts its own. */
function restartRest(world: World, character: Character): void {
  const motion = findMotion(character);
  const state = motion && getFeatureState(character, motion);
  if (state && state.restTick >= 0) state.restTick = world.tick;
}
