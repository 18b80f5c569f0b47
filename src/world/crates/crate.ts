// What a crate is, and how one is made.

import { checkRange, checkVec3, MAX_COORDINATE } from "../../base/check.ts";
import { createKeyed, KEY, type Keyed, type KeyOption } from "../../base/keys.ts";
import { oneOf, whole } from "../../base/kinds.ts";
import { MASK, mergeOptions, type OptionTable, YAW } from "../../base/options.ts";
import { AXES, emptyBox, lengthOf, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character, Support } from "../../character/character.ts";
import type { EventTypes } from "../../character/events.ts";
import { emitEvent, findCharacter, type Stage } from "../../character/stage.ts";
import { ALL_LAYERS, createMesh, type Mesh } from "../../collision/mesh.ts";
import type { Shape } from "../../collision/shape.ts";
import { createShape } from "../../collision/shapes/create.ts";
import { giveMotion, type MovingMesh } from "../moving/motion.ts";
import type { Trigger } from "../volumes/triggers.ts";

declare module "../../collision/mesh.ts" {
  interface Mesh {
    /** The crate whose box this is, if it is one. Such a mesh is no part of the level. */
    readonly crate?: Crate;
  }
}

/** What every event of a crate has. */
interface CrateEvent {
  /** The crate that it befell. */
  crate: Crate;
  /** Who moved it last, if anyone did. */
  character: Character | null;
}

declare module "../../character/events.ts" {
  interface EventTypes {
    /** A crate came down on something, at `speed` metres per second. */
    crateLand: CrateEvent & { speed: number };
    /** A crate reached a trigger. */
    crateEnterTrigger: CrateEvent & { trigger: Trigger };
    /** A crate left a trigger, or either was removed. */
    crateExitTrigger: CrateEvent & { trigger: Trigger };
    /** A moving mesh left a crate nowhere to go. Raised on every tick that this lasts. */
    crateCrushed: CrateEvent & { mesh: Mesh };
    /** A crate passed the world's `fallLimit`, and has been removed. */
    crateFellOut: CrateEvent;
  }
}

/** How a crate behaves. */
export interface CrateSettings {
  /** The most metres per second at which characters move it. At 0, neither they nor other crates can. Default 2.5. */
  pushSpeed: number;
  /** The share of it that is under water as it floats. From 1 up it sinks. Default 0.5. */
  density: number;
  /** A bit mask of the layers that it is on. Default 1. */
  layers: number;
  /** A bit mask of the layers of meshes that stop it. Default: every layer. */
  collidesWith: number;
}

/** Options of `spawnCrate`. */
export interface CrateOptions extends Partial<CrateSettings>, KeyOption {
  /** The middle of its underside, in metres. */
  position: Readonly<Vec3>;
  /** Its whole width, height and depth in metres, or one number for a cube. Default 1. */
  size?: number | Readonly<Vec3>;
  /** Radians about the world's up. Default 0. */
  yaw?: number;
  /** The game's own. */
  userData?: unknown;
}

/** Everything about a crate that affects its next tick. */
export interface CrateState {
  /** The middle of its underside, in metres. */
  readonly position: Vec3;
  /** Metres per second of its own sliding or falling. On the ground it leaves out `groundVelocity`. */
  readonly velocity: Vec3;
  /** Radians about the world's up. Only a platform turns it. */
  yaw: number;
  /** What holds it up. */
  support: Support | "water";
  /** The id of the mesh that it rests on, which may be another crate's, or 0. */
  groundMesh: number;
  /** Metres per second of the platform, conveyor or crate under it. */
  readonly groundVelocity: Vec3;
  /** The id of the character that moved it last, directly or through other crates, or 0. */
  movedBy: number;
  /** The id of the moving mesh that is crushing it, or 0. */
  crushedBy: number;
  /** It is at rest, and its ticks are skipped. */
  isAsleep: boolean;
  /** How many times it has been put somewhere. */
  teleports: number;
  /** @internal */
  groundTriangle: number;
  /** @internal Where it was a tick ago. */
  readonly previous: Vec3;
  /** @internal */
  previousYaw: number;
  /** @internal For each character that moves it in the next tick: its id, and x, y and z of the velocity that it asks for. */
  pushes: number[];
  /** @internal The ids of the triggers that it is in, rising. */
  triggers: number[];
}

/** A box that slides and falls, and never tumbles. */
export interface Crate extends Keyed {
  /** Its whole width, height and depth, in metres. Its height is along the world's up. */
  readonly size: Readonly<Vec3>;
  /** Read it. To move the crate, use `teleportCrate` or `applyCrateImpulse`. */
  readonly state: CrateState;
  /** As it was spawned with. */
  readonly settings: Readonly<CrateSettings>;
  /** What characters stand on and casts hit. It has the crate's `id`, and its origin is the crate's centre. */
  readonly mesh: Mesh;
  /** The game's own. It is not saved. */
  userData: unknown;
  /** @internal The last tick in which it was awake. `state.previous` is from before that tick. */
  activeAt: number;
  /** @internal It is a client's copy of a host's crate, whose events are the host's to tell. */
  isReplica: boolean;
  /** @internal A client lacks its exact state, and so does not move it. */
  isRemote: boolean;
}

/** All that never changes. */
export type CrateDescription = Pick<Crate, "key" | "size" | "settings">;

/** Metres. */
const MIN_SIZE = 0.01;
const MAX_SIZE = 1000;
/** Metres per second: more than a platform and a blow can give together. */
const MAX_SAVED_SPEED = 1e6;

const SETTINGS = {
  pushSpeed: { range: [0, 100], aka: "speed|mass|weight", hint: "It is in metres per second." },
  density: { range: [0.01, 100], aka: "buoyancy", hint: "Water's is 1." },
  layers: { range: MASK, aka: "collision.*(Layer|Group)" },
  collidesWith: { range: MASK, aka: "(layer|collision.*)?Mask" },
} satisfies OptionTable<CrateSettings>;

export const CRATE_OPTIONS = {
  ...SETTINGS,
  position: { check: checkVec3, aka: "pos|x|center|centre" },
  size: { aka: "width|height|depth|halfExtents|halfSize|scale|box" },
  yaw: YAW,
  key: KEY,
  userData: {},
} satisfies OptionTable<CrateOptions>;

let cube: Shape | undefined;

export function readCrateSettings(caller: string, given: Partial<CrateSettings>): CrateSettings {
  const { pushSpeed, density, layers, collidesWith } = given;
  const defaults = { pushSpeed: 2.5, density: 0.5, layers: 1, collidesWith: ALL_LAYERS };
  return mergeOptions(caller, defaults, { pushSpeed, density, layers, collidesWith }, SETTINGS);
}

export function readCrateSize(caller: string, given: CrateOptions["size"] = 1): Vec3 {
  const size = typeof given === "number" ? vec3(given, given, given) : given;
  checkVec3(`${caller}: size`, size);
  for (const axis of AXES) {
    checkRange(`${caller}: size.${axis}`, size[axis], MIN_SIZE, MAX_SIZE, "It is a whole side, in metres.");
  }
  return vec3(size.x, size.y, size.z);
}

/** Crates' keys are their own, but their ids are among those of meshes. */
export function findCrateId(key: string): number {
  return createKeyed(`crate/${key}`).id;
}

export function createCrateState(): CrateState {
  return {
    position: vec3(),
    velocity: vec3(),
    yaw: 0,
    support: "air",
    groundMesh: 0,
    groundVelocity: vec3(),
    movedBy: 0,
    crushedBy: 0,
    isAsleep: false,
    teleports: 0,
    groundTriangle: 0,
    previous: vec3(),
    previousYaw: 0,
    pushes: [],
    triggers: [],
  };
}

/** For a state that was saved or sent, whose fields are known to be of the right types. */
export function checkCrateState(name: string, state: CrateState): void {
  for (const field of ["position", "velocity", "groundVelocity", "previous"] as const) {
    checkVec3(`${name}'s ${field}`, state[field]);
  }
  oneOf("ground", "steep", "air", "water")(`${name}'s support`, state.support);
  for (const field of ["teleports", "groundTriangle"] as const)
    whole(0, Number.MAX_SAFE_INTEGER)(`${name}'s ${field}`, state[field]);
  for (const velocity of [state.velocity, state.groundVelocity])
    checkRange(`${name}'s speed`, lengthOf(velocity), 0, MAX_SAVED_SPEED);
  for (const number of [state.yaw, state.previousYaw, ...state.pushes]) {
    checkRange(`${name}'s yaw or push`, number, -MAX_COORDINATE, MAX_COORDINATE);
  }
}

/** A crate that is in no world yet. `poseMotion` brings its mesh's poses to a tick. */
export function createCrate(
  { key, size, settings }: CrateDescription,
  poseMotion: (crate: Crate, tick: number) => void,
): Crate {
  cube ??= createShape({ box: vec3(1, 1, 1) });
  const still = createMesh("spawnCrate", { key: `crate/${key}`, shape: cube, scale: size, layers: settings.layers });
  const mesh: MovingMesh = giveMotion(still, emptyBox(), (tick) => poseMotion(crate, tick));
  const state = createCrateState();
  const crate: Crate = {
    key,
    id: mesh.id,
    size,
    state,
    settings,
    mesh,
    userData: undefined,
    activeAt: -1,
    isReplica: false,
    isRemote: false,
  };
  // While it sleeps it is among the still meshes, which are read by their `pose`.
  Object.assign(mesh, { crate, pose: mesh.motion.to });
  return crate;
}

export function isDescribedBy(crate: Crate, { key, size, settings }: CrateDescription): boolean {
  return JSON.stringify([crate.key, crate.size, crate.settings]) === JSON.stringify([key, size, settings]);
}

type CrateEventType = {
  [Type in keyof EventTypes]: EventTypes[Type] extends CrateEvent ? Type : never;
}[keyof EventTypes];

export function emitCrateEvent<Type extends CrateEventType>(
  stage: Stage,
  type: Type,
  crate: Crate,
  fields: Omit<EventTypes[Type], keyof CrateEvent>,
): void {
  const character = findCharacter(stage, crate.state.movedBy);
  emitEvent(stage, type, { crate, character, ...fields } as EventTypes[Type]);
}
