// Records of what the commit did, for finding faults. They are data, read after the tick, and change no state.

import { cloneRecord } from "../../base/layout.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { findLowerCentre } from "../../character/centre.ts";
import type { Character, Support } from "../../character/character.ts";
import type { EventTypes, WorldEvent } from "../../character/events.ts";
import { toOwnFrame } from "../../character/frame.ts";
import type { CommitHook } from "../../character/hooks.ts";
import { deriveSupport } from "../../character/phases/commit.ts";
import type { Resolve } from "../../character/solver/resolve.ts";
import { getGravity } from "../../character/stage.ts";
import { findPart, type PartKey, updateHooks, usePart, type WorldPart } from "../part.ts";
import { findCellMap } from "../rooms/map.ts";
import { findCellAlong } from "../rooms/track.ts";
import { checkWorld, type World } from "../world.ts";

/** What every probe's record has. */
export interface ProbeRecordBase {
  /** The tick in which it happened. */
  tick: number;
  /** Its id. */
  character: number;
  /** A tick's move, or a spawn or teleport. */
  cause: "sweep" | "placement";
}

/** A character on one side of an edge. */
export interface ContactSide {
  /** As in `state`. */
  support: Support;
  /** As in `state`. */
  mode: string;
  /** Metres per second. */
  velocity: Vec3;
  /** By name: what each feature's `describe` gives, or else a copy of its state. */
  features: Record<string, Record<string, unknown>>;
}

/** One landing, or one loss of the ground. `after` is taken once the features have answered it. */
export interface ContactRecord extends ProbeRecordBase {
  /** Tells the kinds of record apart. */
  probe: "contact";
  /** The event that it raised. */
  edge: "land" | "leaveGround";
  /** Of the new contact plane, if there is one. */
  normal: Vec3 | null;
  /** Metres per second squared, with the character's `gravityScale`. */
  gravity: number;
  /** Just before the commit. */
  before: ContactSide;
  /** After the features' `finish`. */
  after: ContactSide;
}

/** One change of cell. */
export interface TransitRecord extends ProbeRecordBase {
  /** Tells the kinds of record apart. */
  probe: "transit";
  /** The cell that it left, or null for outdoors. */
  from: string | null;
  /** The cell that it entered, or null for outdoors. */
  to: string | null;
  /** Its name. */
  portal: string | null;
  /** The soles at the end of the move. */
  position: Vec3;
}

/** A place that a sweep knew of. */
export interface SweepPlace {
  /** Null outdoors. */
  cell: string | null;
  /** The soles, in metres. */
  position: Vec3;
}

/** One sweep or placement. A character that is asleep, seated or frozen makes none. */
export interface SweepRecord extends ProbeRecordBase {
  /** Tells the kinds of record apart. */
  probe: "sweep";
  /** False if the solver found no way onward. Stopping at a wall is a success. */
  success: boolean;
  /** For a placement, the position is the one asked for. */
  incoming: SweepPlace;
  /** Where it ended. */
  accepted: SweepPlace;
  /** Where it would have come to with nothing in the way. */
  candidate: SweepPlace;
}

/** What `readProbes` gives. */
export type ProbeRecord = ContactRecord | TransitRecord | SweepRecord;

/** What is left out stays as it was. All start off. */
export interface ProbeOptions {
  /** Records each landing and each loss of the ground. */
  contact?: boolean;
  /** Records each change of cell. */
  transit?: boolean;
  /** Records each move and placement. */
  sweep?: boolean;
  /** How many unread records are kept. The oldest go first. Default 100,000. */
  limit?: number;
}

interface Probes extends WorldPart {
  readonly options: Required<ProbeOptions>;
  records: ProbeRecord[];
  /** What was noted before the commit that is under way. */
  before: ContactSide | null;
  sweep: SweepRecord | null;
}

const PROBE_OPTIONS = {
  contact: { default: false, aka: "landings|collisions" },
  transit: { default: false, aka: "transitions" },
  sweep: { default: false },
  limit: { default: 100_000, range: [1, Infinity], aka: "maxRecords|capacity", hint: "It counts records." },
} satisfies OptionTable<ProbeOptions>;

const PROBES: PartKey<Probes> = { name: "probes" };

function keep({ records, options }: Probes, record: ProbeRecord): void {
  // Dropping many at once keeps the cost of each record level.
  if (records.push(record) >= 2 * options.limit) records.splice(0, records.length - options.limit);
}

function copyOf(vector: Readonly<Vec3>): Vec3 {
  return copyVec3(vec3(), vector);
}

function beginRecord(world: World, { id }: Character, isPlacement: boolean): ProbeRecordBase {
  return { tick: world.scene.tick, character: id, cause: isPlacement ? "placement" : "sweep" };
}

function describeSide({ state, features }: Character): ContactSide {
  const described = features.map((feature) => {
    const own = cloneRecord(state.features[feature.name] ?? {});
    return [feature.name, feature.describe?.(own) ?? own];
  });
  const { support, mode, velocity } = state;
  return { support, mode, velocity: copyOf(velocity), features: Object.fromEntries(described) };
}

function beginSweep(world: World, character: Character, resolve: Resolve): SweepRecord {
  const { state } = character;
  const { wanted, isPlacement } = resolve;
  const map = findCellMap(world);
  const end = findLowerCentre(vec3(), wanted, character);
  const cell = map && !isPlacement ? findCellAlong(map, character, resolve, end) : null;
  return {
    probe: "sweep",
    ...beginRecord(world, character, isPlacement),
    success: !resolve.isStuck,
    incoming: { cell: state.cell, position: copyOf(state.position) },
    accepted: { cell: null, position: copyOf(resolve.position) },
    candidate: { cell, position: copyOf(wanted) },
  };
}

function noteResolved(world: World, probes: Probes, character: Character, resolve: Resolve): void {
  const { hasPlane, normal } = resolve.ground;
  const ground = { hasPlane, normal: toOwnFrame(vec3(), normal, character) };
  const isSupported = deriveSupport(ground, character.slope) === "ground";
  const isEdge = isSupported !== (character.state.support === "ground");
  probes.sweep = probes.options.sweep ? beginSweep(world, character, resolve) : null;
  probes.before = probes.options.contact && isEdge ? describeSide(character) : null;
}

function noteFinished(world: World, probes: Probes, character: Character, { isPlacement }: Resolve): void {
  const { state } = character;
  const { sweep, before } = probes;
  probes.sweep = null;
  probes.before = null;
  if (sweep) {
    sweep.accepted.cell = state.cell;
    if (isPlacement) sweep.candidate.cell = state.cell;
    keep(probes, sweep);
  }
  if (!before) return;
  keep(probes, {
    probe: "contact",
    ...beginRecord(world, character, isPlacement),
    edge: before.support === "ground" ? "leaveGround" : "land",
    normal: state.support === "air" ? null : copyOf(state.groundNormal),
    gravity: getGravity(world, character),
    before,
    after: describeSide(character),
  });
}

function describeTransit(world: World, transit: EventTypes["enterCell"]): TransitRecord {
  const { character, from, to, portal, placement } = transit;
  const position = copyOf(character.state.position);
  return {
    probe: "transit",
    ...beginRecord(world, character, placement),
    from,
    to,
    portal: portal?.name ?? null,
    position,
  };
}

/** A probe that is off has no hook, and so costs nothing. */
function setHooks(world: World, probes: Probes): void {
  const { contact, transit, sweep } = probes.options;
  const onResolve: CommitHook = (character, resolve) => noteResolved(world, probes, character, resolve);
  const onFinish: CommitHook = (character, resolve) => noteFinished(world, probes, character, resolve);
  const onEvent = (event: WorldEvent): void => {
    if (event.type === "enterCell") keep(probes, describeTransit(world, event));
  };
  probes.onResolve = contact || sweep ? onResolve : undefined;
  probes.onFinish = contact || sweep ? onFinish : undefined;
  probes.onEvent = transit ? onEvent : undefined;
  updateHooks(world);
}

/** Switches a world's probes on or off, at any time. Collect what they record with `readProbes`. */
export function configureProbes(world: World, options: ProbeOptions): void {
  checkWorld("configureProbes", world);
  const changed = readOptions("configureProbes", options, PROBE_OPTIONS, { ...findPart(world, PROBES)?.options });
  const probes = usePart(world, PROBES, () => ({ options: changed, records: [], before: null, sweep: null }));
  Object.assign(probes.options, changed);
  setHooks(world, probes);
}

/** Takes the records made since the last call, oldest first. */
export function readProbes(world: World): ProbeRecord[] {
  checkWorld("readProbes", world);
  const probes = findPart(world, PROBES);
  return probes ? probes.records.splice(0).slice(-probes.options.limit) : [];
}
