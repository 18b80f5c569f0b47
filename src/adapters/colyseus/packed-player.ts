// A player as JSON, for another room. Fields go by name, so that two releases of a game can share a cluster.

import { renumberBits } from "../../base/fields.ts";
import { listFields, readValues } from "../../base/layout.ts";
import { wrapAngle } from "../../base/trig.ts";
import { applySettings, type CharacterState } from "../../character/character.ts";
import { mergeSettings } from "../../character/settings.ts";
import { type Character, getFeatureState, teleportCharacter, type Vec3, type World } from "../../index.ts";
import { findMotion } from "../../motion/index.ts";
import { getLabel, setLabel } from "../../net/index.ts";
import type { Label } from "../../world/label.ts";
import { fingerprintLevel } from "../../world/level/fingerprint.ts";
import { fingerprintNumberedLevel, mapOrdinals } from "../../world/level/format-1.ts";
import { packValue, unpackValue } from "../../world/snapshot/format.ts";
import { MESH_FIELDS } from "../../world/snapshot/format-1.ts";
import { findSuccessor, prefixOf, prepareCharacterFill, type Succession } from "../../world/snapshot/migration.ts";
import { applyFeatureChanges, type FeatureChanges, listFeatureChanges } from "./feature-changes.ts";
import type { Departure, Player } from "./player.ts";

export const PACKED_VERSION = 1;

export interface PackedCharacter {
  /** The fingerprint of the level that `position` is in, or null if it holds in any. */
  level: string | null;
  position: Vec3;
  cell?: string | null;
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
  level: string,
  departure: Departure | null = null,
): PackedPlayer {
  const character = packCharacter(player.character, level);
  if (departure?.position) Object.assign(character, { level: null, position: departure.position, cell: undefined });
  if (departure?.yaw !== undefined) character.state.yaw = wrapAngle(departure.yaw);
  return {
    version: PACKED_VERSION,
    roomName,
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

/** One that was packed while this level's items went by their order of adding, with its fingerprint and its ids. */
function renumber(world: World, packed: PackedCharacter, level: string): PackedCharacter {
  const toId = mapOrdinals(world.meshes.values());
  const state = Object.entries(packed.state).map(([field, value]) => [
    field,
    MESH_FIELDS.has(`state.${field}`) ? toId(value as number) : value,
  ]);
  return { ...packed, level, state: Object.fromEntries(state) };
}

/** Makes a newly spawned character the packed one. In another level it keeps the place that it was spawned at. */
export function unpackCharacter(world: World, character: Character, given: PackedCharacter): void {
  const level = fingerprintLevel(world);
  const isNumbered = given.level !== null && given.level !== level && given.level === fingerprintNumberedLevel(world);
  const packed = isNumbered ? renumber(world, given, level) : given;
  const { state, features } = character;
  const successions = listSuccessions(character, packed);
  const keepsPlace = packed.level === null || packed.level === level;
  const keepsEveryFeature = successions.length === Object.keys(packed.features).length;
  function fits([field, value]: [string, unknown]): boolean {
    if (field.startsWith("state.features.")) return successions.some(({ name }) => field.startsWith(prefixOf(name)));
    if (field === "state.mode") return successions.some(({ feature }) => feature.traits.has(value as string));
    // A feature that is left behind may have lowered it, and would never raise it again.
    if (field === "state.height" || field === "state.heightOwed") return keepsEveryFeature;
    return field !== "state.yaw" || keepsPlace;
  }

  const carried = (["state", "settings"] as const)
    .flatMap((key) =>
      Object.entries(packed[key]).map(([field, value]): [string, unknown] => [`${key}.${field}`, value]),
    )
    .filter(fits);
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
  teleportCharacter(world, character, { ...position }, { cell, keepVelocity: true });
}

/** Makes a newly spawned player the packed one. */
export function unpackPlayer(world: World, player: Player, { character, featureChanges }: PackedPlayer): void {
  if (featureChanges) player.featureHistory = applyFeatureChanges(world, player.character, featureChanges);
  unpackCharacter(world, player.character, character);
}

/** An idle animation is timed from a tick, and each room counts its own. */
function restartRest(world: World, character: Character): void {
  const motion = findMotion(character);
  const state = motion && getFeatureState(character, motion);
  if (state && state.restTick >= 0) state.restTick = world.tick;
}
