// A player as JSON, for another room. Fields go by name, so that two releases of a game can share a cluster.

import { wrapAngle } from "../../base/trig.ts";
import { applySettings } from "../../character/character.ts";
import { isSameKind, listFields, readValues, type Value, writeValues } from "../../character/layout.ts";
import { mergeSettings } from "../../character/settings.ts";
import { type Character, getFeatureState, teleportCharacter, type Vec3, type World } from "../../index.ts";
import { findMotion } from "../../motion/index.ts";
import { getLabel, type Label, setLabel } from "../../net/index.ts";
import { fingerprintLevel } from "../../world/level/fingerprint.ts";
import { packValue, unpackValue } from "../../world/snapshot/format.ts";
import type { Departure, Player } from "./player.ts";

export const LUGGAGE_VERSION = 1;

export interface PackedCharacter {
  /** The fingerprint of the level that `position` is in, or null if it holds in any. */
  level: string | null;
  position: Vec3;
  cell?: string | null;
  label: Label;
  /** Versions, by name. */
  features: Record<string, number>;
  /** By dotted name. */
  state: Record<string, unknown>;
  settings: Record<string, unknown>;
}

export interface Luggage {
  version: number;
  /** The kind of room that it was packed in. */
  roomName: string;
  /** In a checkpoint, that room's values for the options of its `filterBy`. Without it, any room of the kind fits. */
  filter?: Record<string, unknown>;
  isTravelling: boolean;
  character: PackedCharacter;
  data: unknown;
  auth: unknown;
}

/** The rest of the state tells of the place, and is derived afresh on arrival. */
const CARRIED = /^(velocity\.|features\.|(yaw|height|heightOwed|mode|stunTime|buttons|teleports)$)/;

function packFields(record: object, isCarried: (field: string) => boolean): Record<string, unknown> {
  const values = readValues([], record);
  const entries = listFields(record).map((field, i): [string, unknown] => [field, packValue(values[i])]);
  return Object.fromEntries(entries.filter(([field]) => isCarried(field)));
}

function unpackFields(record: object, packed: Record<string, unknown>, fits: (field: string) => boolean): void {
  const values = readValues([], record);
  for (const [i, field] of listFields(record).entries()) {
    const value: Value = unpackValue(packed[field]);
    if (fits(field) && isSameKind(values[i], value)) values[i] = value;
  }
  writeValues(record, values);
}

export function packCharacter(character: Character, level: string | null): PackedCharacter {
  const { state, settings, features } = character;
  return {
    level,
    position: { ...state.position },
    cell: state.cell,
    label: getLabel(character),
    features: Object.fromEntries(features.map(({ name, version }) => [name, version])),
    state: packFields(state, (field) => CARRIED.test(field)),
    settings: packFields(settings, () => true),
  };
}

export function packPlayer(
  roomName: string,
  player: Player,
  level: string,
  departure: Departure | null = null,
): Luggage {
  const character = packCharacter(player.character, level);
  if (departure?.position) Object.assign(character, { level: null, position: departure.position, cell: undefined });
  if (departure?.yaw !== undefined) character.state.yaw = wrapAngle(departure.yaw);
  const { data, client } = player;
  return { version: LUGGAGE_VERSION, roomName, isTravelling: departure !== null, character, data, auth: client.auth };
}

/** Makes a newly spawned character the packed one. In another level it keeps the place that it was spawned at. */
export function unpackCharacter(world: World, character: Character, packed: PackedCharacter): void {
  const { state, features } = character;
  const shared = features.filter(({ name, version }) => packed.features[name] === version);
  const knowsEveryMode = shared.length === Object.keys(packed.features).length;
  const keepsPlace = packed.level === null || packed.level === fingerprintLevel(world);
  function fits(field: string): boolean {
    if (field.startsWith("features.")) return shared.some(({ name }) => field.startsWith(`features.${name}.`));
    if (field === "mode" || field === "height" || field === "buttons") return knowsEveryMode;
    return field !== "yaw" || keepsPlace;
  }

  const settings = { ...character.settings };
  unpackFields(settings, packed.settings, () => true);
  applySettings(character, mergeSettings("A player's luggage", character.settings, settings, features));
  state.height = settings.height;
  unpackFields(state, packed.state, fits);
  setLabel(character, { ...getLabel(character), ...packed.label });
  restartRest(world, character);
  const { position, cell } = keepsPlace ? packed : state;
  teleportCharacter(world, character, { ...position }, { cell, keepVelocity: true });
}

/** An idle animation is timed from a tick, and each room counts its own. */
function restartRest(world: World, character: Character): void {
  const motion = findMotion(character);
  const state = motion && getFeatureState(character, motion);
  if (state && state.restTick >= 0) state.restTick = world.tick;
}
