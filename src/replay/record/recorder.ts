import { type OptionTable, readOptions } from "../../base/options.ts";
import { invalidateCache } from "../../character/cache.ts";
import type { Character } from "../../character/character.ts";
import { checkHandle } from "../../world/handles.ts";
import { findKind } from "../../world/level/edits.ts";
import { type PartKey, removePart, usePart, type WorldPart } from "../../world/part.ts";
import { checkWorld, type World } from "../../world/world.ts";
import type { LineOf } from "../lines.ts";
import * as codes from "./tape.ts";
import { createTape, reuseTape, type Tape, write, writeObject } from "./tape.ts";
import { createPlan, createWatch, type Plan, saveWatch, type Watch, writeDifferences } from "./watch.ts";
import {
  applyChange,
  createLevelChange,
  type LevelChange,
  noteRemoval,
  type WatchedLevel,
  watchItem,
  watchLevel,
} from "./watch-level.ts";
import { type PartWatches, saveWatchedParts, writeParts } from "./watch-parts.ts";
import { createPlatformWatch, type PlatformWatch, savePoses, updatePlatforms, writePoses } from "./watch-platforms.ts";

/** What `startRecording` takes. */
export interface RecordingOptions {
  /** Keeps only about this many of the latest seconds, and never fewer. Default 30. Infinity keeps everything. */
  seconds?: number;
  /** Ticks from one keyframe to the next. By default, two seconds' worth. */
  keyframeTicks?: number;
}

/** A keyframe, and the ticks up to the next. */
export interface Segment {
  readonly keyframe: Omit<LineOf<"keyframe">, "hash">;
  /** Those on its tape. */
  readonly changes: LevelChange[];
  readonly tape: Tape;
  /** A capture may still be reading its tape. */
  isLent: boolean;
}

/** A recording in progress. `saveCapture` turns it into text. */
export interface Recorder {
  /** The world that it records. */
  readonly world: World;
  /** The tick that the recording starts from. */
  firstTick: number;
  /** The last tick recorded. It is the world's, unless the world has been restored since recording began. */
  lastTick: number;
  /** @internal */
  readonly options: Required<RecordingOptions>;
  /** @internal */
  readonly segments: Segment[];
  /** @internal The last segment's. */
  tape: Tape;
  /** @internal By the names and versions of their features. */
  readonly plans: Map<string, Plan>;
  /** @internal In id order. */
  watches: Watch[];
  /** @internal As it was at the first keyframe. */
  readonly level: WatchedLevel;
  /** @internal The edits since the last tick. */
  change: LevelChange;
  /** @internal */
  readonly platformWatch: PlatformWatch;
  /** @internal */
  readonly partWatches: PartWatches;
  /** @internal */
  worldTick: number;
  /** @internal */
  nextCharacterId: number;
  /** @internal Its own, since a world may have several recorders. */
  readonly part: PartKey;
}

const RECORDING_OPTIONS = {
  seconds: {
    default: 30,
    range: [0, Infinity],
    aka: "(max)?Duration|(max|buffer)Seconds",
    hint: "Pass Infinity to keep everything.",
  },
  keyframeTicks: { range: [1, Infinity], aka: "(keyframe|checkpoint)Interval", hint: "It counts ticks." },
} satisfies OptionTable<RecordingOptions>;

const KEYFRAME_SECONDS = 2;
/** The room given to a new tape, as a multiple of what the one before it took. */
const TAPE_SLACK = 1.15;

function watchCharacter({ plans, tape }: Recorder, character: Character): Watch {
  const key = JSON.stringify(
    character.features.map(({ name, version, state, input, settings }) => [name, version, state, input, settings]),
  );
  const plan = plans.get(key) ?? createPlan(plans.size, character);
  plans.set(key, plan);
  return createWatch(character, plan, tape);
}

function hasSameCharacters({ watches, world: { characters } }: Recorder): boolean {
  if (watches.length !== characters.length) return false;
  for (let i = 0; i < watches.length; i++) {
    if (watches[i].character !== characters[i] || watches[i].features !== characters[i].features) return false;
  }
  return true;
}

/** A character whose features have changed is written whole again, in its new layout. */
function writeSpawns(recorder: Recorder): void {
  const { world, tape } = recorder;
  const gone = new Map(recorder.watches.map((watch) => [watch.character, watch]));
  recorder.watches = world.characters.map((character) => {
    const known = gone.get(character);
    gone.delete(character);
    if (known?.features === character.features) return known;
    const watch = watchCharacter(recorder, character);
    writeObject(tape, codes.SPAWN, saveWatch(watch));
    return watch;
  });
  for (const { id } of gone.keys()) write(tape, codes.REMOVE, id);
}

function writeEdits(recorder: Recorder): void {
  const { change, tape, segments, platformWatch } = recorder;
  if (change.removed.length + change.added.size === 0) return;
  writeObject(tape, codes.LEVEL, change);
  segments[segments.length - 1].changes.push(change);
  updatePlatforms(platformWatch, change);
  recorder.change = createLevelChange();
}

/** Writes whatever differs from the end of the last tick: input, and every change made from outside the step. */
function writeChanges(recorder: Recorder): void {
  const { world, tape } = recorder;
  writeEdits(recorder);
  const start = tape.length;
  if (world.tick !== recorder.worldTick) write(tape, codes.WORLD_TICK, world.tick);
  if (world.nextCharacterId !== recorder.nextCharacterId) write(tape, codes.NEXT_ID, world.nextCharacterId);
  recorder.worldTick = world.tick;
  recorder.nextCharacterId = world.nextCharacterId;
  if (!hasSameCharacters(recorder)) writeSpawns(recorder);
  const { watches } = recorder;
  for (let i = 0; i < watches.length; i++) {
    // A sleeping body might miss a direct write, which a replay that starts from a keyframe would not.
    if (writeDifferences(tape, watches[i])) invalidateCache(watches[i].character);
  }
  writeParts(tape, recorder.partWatches, world);
  if (tape.length > start) write(tape, codes.END_CHANGE, 0);
}

function startSegment(recorder: Recorder): void {
  const { world, segments, platformWatch, lastTick: tick, worldTick, nextCharacterId } = recorder;
  const characters = recorder.watches.map(saveWatch);
  const parts = saveWatchedParts(recorder.partWatches);
  const capacity = Math.ceil(recorder.tape.length * TAPE_SLACK);
  const oldestWanted = tick - recorder.options.seconds * world.tickRate;
  let dropped: Segment | undefined;
  while (segments.length > 0 && (segments[1]?.keyframe.tick ?? tick) <= oldestWanted) {
    dropped = segments.shift() as Segment;
    for (const change of dropped.changes) applyChange(recorder.level, change);
  }
  recorder.tape = dropped && !dropped.isLent ? reuseTape(dropped.tape, capacity) : createTape(capacity);
  segments.push({
    keyframe: {
      type: "keyframe",
      tick,
      worldTick,
      nextCharacterId,
      characters,
      parts,
      poses: savePoses(platformWatch),
    },
    changes: [],
    tape: recorder.tape,
    isLent: false,
  });
  recorder.firstTick = segments[0].keyframe.tick;
}

/** Writes what the tick itself did, so that a replay that differs can say exactly where. */
function writeResults(recorder: Recorder): void {
  const { world, tape, watches, platformWatch, segments } = recorder;
  writePoses(tape, platformWatch, world);
  for (let i = 0; i < watches.length; i++) writeDifferences(tape, watches[i]);
  writeParts(tape, recorder.partWatches, world);
  recorder.worldTick = world.tick;
  write(tape, codes.END_TICK, ++recorder.lastTick);
  const sinceKeyframe = recorder.lastTick - segments[segments.length - 1].keyframe.tick;
  if (sinceKeyframe >= recorder.options.keyframeTicks) startSegment(recorder);
}

function createHooks(recorder: Recorder): WorldPart {
  return {
    prepareTick(tick: number): void {
      // Any other tick is one character being rewound, which the next tick sees as a change from outside.
      if (tick === recorder.world.tick + 1) writeChanges(recorder);
    },
    finishTick: () => writeResults(recorder),
    onAddItem(kind, item): void {
      recorder.change.added.set(item, watchItem(recorder.world, { kind: findKind(kind), item }, true));
    },
    onRemoveItem: (kind, item) => noteRemoval(recorder.change, { kind: findKind(kind), item }),
  };
}

/** Starts to record everything that happens in a world, into memory. Call it between ticks. */
export function startRecording(world: World, options: RecordingOptions = {}): Recorder {
  checkWorld("startRecording", world);
  const { seconds, keyframeTicks = Math.ceil(KEYFRAME_SECONDS * world.tickRate) } = readOptions(
    "startRecording",
    options,
    RECORDING_OPTIONS,
  );
  const level = watchLevel(world);
  const recorder: Recorder = {
    world,
    firstTick: world.tick,
    lastTick: world.tick,
    options: { seconds, keyframeTicks },
    segments: [],
    tape: createTape(0),
    plans: new Map(),
    watches: [],
    level,
    change: createLevelChange(),
    platformWatch: createPlatformWatch(world, level),
    partWatches: new Map(),
    worldTick: world.tick,
    nextCharacterId: world.nextCharacterId,
    part: { name: "recorder" },
  };
  writeChanges(recorder);
  startSegment(recorder);
  usePart(world, recorder.part, () => createHooks(recorder));
  return recorder;
}

/** Stops recording. What was recorded can still be written. Stopping again does nothing. */
export function stopRecording(recorder: Recorder): void {
  checkHandle("stopRecording", recorder, "segments", "what startRecording returned");
  removePart(recorder.world, recorder.part);
}
