// Runs a world along a capture's lines. Verifying and seeking both go through here.

import { show } from "../../base/check.ts";
import { listFields, type Value, writeValues } from "../../base/layout.ts";
import type { OptionTable } from "../../base/options.ts";
import { copyVec3 } from "../../base/vector.ts";
import { invalidateCache } from "../../character/cache.ts";
import { type Character, createCharacter } from "../../character/character.ts";
import { allowConditions } from "../../character/conditions.ts";
import { defineFeature } from "../../character/features/equip.ts";
import type { Feature } from "../../character/features/feature.ts";
import type { ModeTraits } from "../../character/features/modes.ts";
import { DEFAULT_TRAITS } from "../../character/features/modes.ts";
import { findCharacter } from "../../character/stage.ts";
import type { Shape } from "../../collision/shape.ts";
import { SIMULATION_VERSION } from "../../world/level/fingerprint.ts";
import { listPartStates } from "../../world/part.ts";
import { REGIONS } from "../../world/regions/part.ts";
import { restoreRegions } from "../../world/regions/regions.ts";
import type { SavedLayout, Snapshot } from "../../world/snapshot/format.ts";
import { applySnapshot, hashWorld } from "../../world/snapshot/snapshot.ts";
import { stepWorld } from "../../world/tick.ts";
import { createWorld, type World } from "../../world/world.ts";
import { type Frame, findLayout, toSnapshot } from "../frame.ts";
import { CaptureError, type Header, type Line, type LineOf } from "../lines.ts";
import { remakeMotion } from "../motions.ts";
import { BUILT_IN_FEATURES, isNamesake } from "./built-in.ts";
import { compareWorld, type Mismatch } from "./compare.ts";
import {
  type BuiltLevel,
  buildLevel,
  checkSameLevel,
  collectFormerShapes,
  collectShapes,
  followEdits,
  movePlatform,
  movePlatforms,
} from "./rebuild.ts";

/** What a replay needs of the game, where the capture does not carry it. */
export interface ReplayOptions {
  /** A world that has the level's meshes, for a capture that does not carry them. It is only read. */
  level?: World;
  /** The game's own features. Those of `surefoot/features`, and those that `level` knows, are found by name. */
  features?: readonly Feature[];
}

export const REPLAY_OPTIONS: OptionTable<ReplayOptions> = {
  level: { aka: "world", hint: "It is a world that holds the level." },
  features: {},
};

/** Where a layout's input and its settings start. */
interface Bounds {
  readonly input: number;
  readonly settings: number;
  /** An input whose keys are in the layout's order. That of a character whose features have changed may not be. */
  readonly ordered: Character["input"];
}

export interface Player {
  readonly header: Header;
  readonly features: Map<string, Feature>;
  readonly shapes: Map<string, Shape>;
  /** For each layout in use. */
  readonly bounds: Map<SavedLayout, Bounds>;
  readonly seenModes: Map<string, ModeTraits>;
  built: BuiltLevel;
  /** The first one. */
  mismatch: Mismatch | null;
  unverifiable: string | null;
}

function createEmptyLevel({ header, features, shapes }: Pick<Player, "header" | "features" | "shapes">): BuiltLevel {
  const { tickRate, gravity, up, fallLimit } = header;
  const world = createWorld({ tickRate, gravity, fallLimit: fallLimit ?? undefined, features: [...features.values()] });
  // `createWorld` would scale it again, which can change its last bits.
  if (up) copyVec3(world.up, up);
  return { world, sum: null, items: new Map(), platforms: new Map(), shapes, lack: null };
}

/** `first` is the capture's first frame, against which a given level is checked. */
export function createPlayer(header: Header, first: Frame, { level, features: own = [] }: ReplayOptions): Player {
  if (level !== undefined && !level?.scene) {
    throw new TypeError(`The option \`level\` must be a world, got ${show(level)}. Make one, and call addLevel on it.`);
  }
  const known = [...BUILT_IN_FEATURES, ...(level?.features.values() ?? []), ...own];
  const features = new Map(known.map((feature) => [feature.name, feature]));
  const shapes = level && header.simulation === 1 ? collectFormerShapes(level) : collectShapes(level ? [level] : []);
  if (shapes.size > 0) checkSameLevel(shapes, first);
  const unverifiable =
    header.simulation === SIMULATION_VERSION
      ? null
      : `It was made by version ${header.simulation} of the simulation, and this is version ${SIMULATION_VERSION}.`;
  const built = createEmptyLevel({ header, features, shapes });
  return { header, features, shapes, bounds: new Map(), seenModes: new Map(), built, mismatch: null, unverifiable };
}

/** A feature that does nothing, so that a capture which needs the real one can still be shown as it was recorded. */
function standIn(player: Player, name: string, version: number): Feature {
  player.unverifiable ??=
    `It needs the game's feature ${show(name)}. Pass that in the option \`features\`, or on the command line give ` +
    "--setup a module that exports it in an array `features`.";
  return Object.assign(defineFeature({ name, version }), { traits: player.seenModes });
}

/** Stand-ins cannot know their modes, so they allow any that was recorded. */
function noteModes({ seenModes }: Player, { characters, layouts }: Snapshot): void {
  for (const { layout, values } of characters) {
    const mode = String(values[layouts[layout].fields.indexOf("state.mode")]);
    seenModes.set(mode, DEFAULT_TRAITS);
  }
}

function checkLayout(player: Player, frame: Frame, layout: SavedLayout): void {
  if (player.bounds.has(layout)) return;
  const features = layout.features.map(([name, version]) => {
    const known = player.features.get(name) ?? remakeMotion(frame, name);
    const feature =
      known && !isNamesake(known, layout, player.header.simulation) ? known : standIn(player, name, version);
    if (version !== feature.version) {
      player.unverifiable ??= `It was made with version ${version} of ${show(name)}, and this is version ${feature.version}.`;
    }
    player.features.set(name, feature);
    player.built.world.features.set(name, feature);
    return feature;
  });
  const { state, input, settings } = createCharacter("replay", 0, features, {});
  if (listFields({ state, input, settings }).join() !== layout.fields.join()) {
    player.unverifiable ??= "Its characters have other fields than they have now.";
  }
  player.bounds.set(layout, {
    input: listFields(state).length,
    settings: listFields({ state, input }).length,
    ordered: input,
  });
}

/** Makes the whole world what was recorded. */
function restore(player: Player, frame: Frame): void {
  const { built } = player;
  const snapshot = toSnapshot(frame, player.header);
  for (const layout of snapshot.layouts) checkLayout(player, frame, layout);
  if (player.unverifiable) noteModes(player, snapshot);
  applySnapshot(built.world, snapshot);
  restoreRegions(built.world, frame.parts.get(REGIONS.name)?.values ?? []);
}

/** The world's own checks refuse values that it could never have held, and those are the capture's fault. */
function refuseFrame({ tick }: Frame, cause: unknown): CaptureError {
  if (cause instanceof CaptureError) return cause;
  return new CaptureError(`tick ${tick} cannot be replayed. ${cause instanceof Error ? cause.message : cause}`, {
    cause,
  });
}

/** Puts the world at any frame. If the level differs there, the player gets a new world. */
export function jumpTo(player: Player, frame: Frame): void {
  if ((player.built.sum ?? frame.level.sum) !== frame.level.sum) player.built = createEmptyLevel(player);
  try {
    const { built } = player;
    buildLevel(built, frame);
    for (const id of built.platforms.keys()) movePlatform(built, id, frame.poses.get(id));
    restore(player, frame);
  } catch (error) {
    throw refuseFrame(frame, error);
  }
}

function writeInput({ input }: Character, { move, face, aim, ...controls }: Character["input"]): void {
  copyVec3(input.move, move);
  copyVec3(input.face, face);
  copyVec3(input.aim, aim);
  Object.assign(input, controls);
}

function writeRecordedInput(character: Character, values: readonly Value[], { input, ordered }: Bounds): void {
  writeValues(ordered, values, input);
  writeInput(character, ordered);
}

/** Returns false if it takes a whole restore. */
function changeState(player: Player, frame: Frame, changes: Value[]): boolean {
  const saved = frame.characters.get(changes[0] as number);
  const character = findCharacter(player.built.world, changes[0] as number);
  const bounds = saved && player.bounds.get(findLayout(frame, saved));
  if (!saved || !character || !bounds) return false;
  let isState = false;
  for (let at = 1; at < changes.length; at += 2) {
    if ((changes[at] as number) >= bounds.settings) return false;
    isState ||= (changes[at] as number) < bounds.input;
  }
  writeRecordedInput(character, saved.values, bounds);
  if (!isState) return true;
  allowConditions(player.built.world);
  writeValues(character.state, saved.values);
  invalidateCache(character);
  return true;
}

function changePart({ built }: Player, { parts }: Frame, name: string): boolean {
  const state = new Map(listPartStates(built.world)).get(name);
  const saved = parts.get(name);
  if (!state || saved?.version !== state.version) return false;
  state.prepareRestore(saved.values, saved.version)();
  return true;
}

function playChange(player: Player, frame: Frame, line: LineOf<"change">): void {
  const { characters = [], parts = [], spawn, remove, worldTick, nextCharacterId } = line;
  const isDone =
    (spawn ?? remove ?? worldTick ?? nextCharacterId) === undefined &&
    characters.every((changes) => changeState(player, frame, changes)) &&
    parts.every(({ name }) => changePart(player, frame, name));
  if (!isDone) restore(player, frame);
}

/** After a mismatch the world goes on from what was recorded. */
function check(player: Player, frame: Frame, hash?: string): void {
  const { world, lack } = player.built;
  let mismatch = compareWorld(world, frame);
  if (!mismatch && hash !== undefined && hash !== hashWorld(world)) {
    mismatch = { tick: frame.tick, character: null, field: "hash", recorded: hash, replayed: hashWorld(world) };
  }
  if (!mismatch) return;
  if (lack) player.unverifiable = lack;
  else player.mismatch ??= mismatch;
  restore(player, frame);
}

function followLine(player: Player, frame: Frame, line: Line): void {
  const { built, unverifiable } = player;
  if (line.type === "tick") {
    movePlatforms(built, line.poses ?? []);
    if (unverifiable) restore(player, frame);
    else {
      stepWorld(built.world);
      check(player, frame);
    }
  } else if (line.type === "level") {
    followEdits(built, frame, line);
    if (!unverifiable) restore(player, frame);
  } else if (unverifiable) return;
  else if (line.type === "change") playChange(player, frame, line);
  else if (line.type === "keyframe" || line.type === "end") check(player, frame, line.hash);
}

/** Call it with the frame that the line has just been applied to. */
export function playLine(player: Player, frame: Frame, line: Line): void {
  try {
    followLine(player, frame, line);
  } catch (error) {
    throw refuseFrame(frame, error);
  }
}

/** Undoes any input that something else has written to the replay's characters. */
export function restoreInput({ built, bounds }: Player, frame: Frame): void {
  for (const character of built.world.characters) {
    const saved = frame.characters.get(character.id);
    const known = saved && bounds.get(findLayout(frame, saved));
    if (known) writeRecordedInput(character, saved.values, known);
  }
}
