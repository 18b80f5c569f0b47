import { type Vec3, vec3 } from "../base/vector.ts";
import { type Cache, createCache, invalidateCache } from "./cache.ts";
import { createPresence, type Presence } from "./crowd/grid.ts";
import { createView, type View } from "./draw.ts";
import type { Feature, FeatureRunner, PhaseWrapper } from "./features/feature.ts";
import { WALK } from "./features/modes.ts";
import { createInput } from "./input.ts";
import { type CharacterSettings, createDefaults, findSlopeLimit, mergeSettings, type SlopeLimit } from "./settings.ts";
import { createWalls, type Walls } from "./solver/resolve.ts";
import type { Stage } from "./stage.ts";

/** On walkable ground, sliding on a face that is too steep, or touching neither. */
export type Support = "ground" | "steep" | "air";

/** Why a body does not move by itself, if it does not. A `remote` one is placed by the network. */
export type Hold = "free" | "frozen" | "attached" | "unplaced" | "remote";

/** What a player, a brain or a replay asks of a character. Values stay until they are changed. */
export interface CharacterInput {
  /** In world space. Length 1 is `speed`, shorter is slower, and longer is clamped. What is along its up counts only when flying. */
  readonly move: Vec3;
  /** Held. A jump starts on the press. */
  jump: boolean;
  /** The direction to turn towards. Zero faces the way that it moves. */
  readonly face: Vec3;
  /** Where it looks, for features and the game. It does not turn the body. */
  readonly aim: Vec3;
}

/** Everything about a character that affects its next tick, besides input and settings. */
export interface CharacterState {
  /** The soles of the feet, in metres. */
  readonly position: Vec3;
  /** Metres per second, as resolved. On the ground it leaves out `groundVelocity`. */
  readonly velocity: Vec3;
  /** From its soles to its head, of length 1. Change it with `setCharacterUp`. */
  readonly up: Readonly<Vec3>;
  /** Radians about its up. Where that is +y, 0 faces +z. */
  yaw: number;
  /** Metres: the height of the settings, unless a feature has lowered it or it has had no room to grow. */
  height: number;
  /** What holds it up, as the last tick resolved. */
  support: Support;
  /** The name of its cell, or null outdoors. */
  cell: string | null;
  /** "walk", or a mode of one of its features. */
  mode: string;
  /** "free", unless something other than its own step places it. */
  hold: Hold;
  /** Horizontal metres per second that it really moved by itself in the last tick. */
  speed: number;
  /** `speed`, smoothed over a fifth of a second. */
  smoothSpeed: number;
  /** The normal of what it stands or slides on. On an edge, that of the tread. Straight up in the air. */
  readonly groundNormal: Vec3;
  /** Metres per second of the platform or conveyor under it, which it keeps through a jump. */
  readonly groundVelocity: Vec3;
  /** The id of the mesh that it stands on, slides on or is attached to, or 0. */
  groundMesh: number;
  /** Which of that mesh's triangles, counting from 0. */
  groundTriangle: number;
  /** The id of the character whose head it stands on, or that it is attached to, or 0. */
  groundCharacter: number;
  /** The id of the rider whose input steers it, or 0. */
  driver: number;
  /** The id of the moving mesh that a feature holds on to, or 0. `velocity` then leaves out that mesh's. */
  carrier: number;
  /** @internal The up that it turns to outside gravity fields. */
  readonly ownUp: Vec3;
  /** @internal Metres per second squared of the gravity field that it is in, or -1 for the world's. */
  fieldGravity: number;
  /** @internal While attached, its up is its mesh's. */
  tiltsWithSeat: boolean;
  /** @internal While attached to a character, the radians from that one's yaw to its own. */
  seatYaw: number;
  /** @internal The walls that stopped it in the last tick: for each, its normal's x, y and z, and the id of its mesh. */
  walls: number[];
  /** @internal Metres from the lower sphere's centre down to the point that it rests on. */
  contactDrop: number;
  /** @internal */
  onEdge: boolean;
  /** @internal The buttons held in the last tick, a bit each. */
  buttons: number;
  /** @internal Seconds left. */
  coyoteTime: number;
  /** @internal Seconds left. */
  jumpBufferTime: number;
  /** Seconds left for which a knock-back overrides the input. */
  stunTime: number;
  /** @internal Rising from a jump that can still be cut. */
  isJumping: boolean;
  /** @internal It had input to move in the last tick. */
  isSteering: boolean;
  /** @internal In its own frame, the level direction of a push that steering has not taken back yet, or zero. */
  readonly launch: Vec3;
  /** @internal The level speed that steering left it with. Any more has come from elsewhere. */
  steeredSpeed: number;
  /** @internal The top of this fall, along its up. On the tick of a landing, it is the event's `fallHeight` over the soles. */
  peakY: number;
  /** @internal Seconds since anything held it up. */
  fallTime: number;
  /** @internal Metres that it has yet to grow, once there is room. */
  heightOwed: number;
  /** @internal The radius that its settings get once there is room, or 0. */
  wantedRadius: number;
  /** @internal */
  wedgedTicks: number;
  /** @internal Where a rescue puts it; while attached, its place in the frame of its mesh or mount. */
  readonly anchor: Vec3;
  /** @internal The id of the moving mesh in whose frame a rescue's `anchor` is, or 0. */
  anchorMesh: number;
  /** @internal */
  hasFallenOut: boolean;
  /** The id of the moving mesh that is crushing it, or 0. */
  crushedBy: number;
  /** @internal The id of the moving mesh that drove it into another character, for as long as they overlap. */
  pressedBy: number;
  /** How many times it has been put somewhere. Whatever blends its movement should cut when this changes. */
  teleports: number;
  /** @internal The ids of the triggers that it is in, rising. */
  triggers: number[];
  /** The state of each feature, by name. `getFeatureState` gives it with its type. */
  readonly features: Readonly<Record<string, object>>;
}

/** A capsule in a world. `Input` and `Settings` are what its features add. */
export interface Character<Input = object, Settings = object> {
  /** Counts from 1 in the order of spawning. */
  readonly id: number;
  /** Write to it. The next tick reads it. */
  readonly input: CharacterInput & Input;
  /** Read it. To move the character, use `teleportCharacter` or `applyImpulse`. */
  readonly state: CharacterState;
  /** Read-only: change them with `configureCharacter`. */
  settings: Readonly<CharacterSettings & Settings>;
  /** Its modes and abilities. Change them with `addFeature` and `removeFeature`. */
  readonly features: readonly Feature[];
  /** The game's own. It is not saved. */
  userData: unknown;
  /** @internal */
  slope: SlopeLimit;
  /** @internal The keys of `input` that are booleans, in the order of their bits. */
  buttons: readonly string[];
  /** @internal The keys of `input` that are numbers. */
  axes: readonly string[];
  /** @internal Buttons seen to differ from `state.buttons` in frames since the last tick. */
  flippedButtons: number;
  /** @internal */
  runner: FeatureRunner | null;
  /** @internal */
  readonly phaseWrappers: PhaseWrapper[];
  /** @internal What stopped it in the last tick. */
  readonly hits: Walls;
  /** @internal */
  readonly presence: Presence;
  /** @internal */
  readonly view: View;
  /** @internal */
  readonly cache: Cache;
  /** @internal */
  isRemoved: boolean;
  /** @internal While it is remote, its hold on the host. */
  remoteHold?: Hold;
}

const MAX_HITS = 3;

function createState(): CharacterState {
  return {
    position: vec3(),
    velocity: vec3(),
    up: vec3(0, 1, 0),
    yaw: 0,
    height: 0,
    support: "air",
    cell: null,
    mode: WALK,
    hold: "unplaced",
    speed: 0,
    smoothSpeed: 0,
    groundNormal: vec3(0, 1, 0),
    groundVelocity: vec3(),
    groundMesh: 0,
    groundTriangle: 0,
    groundCharacter: 0,
    driver: 0,
    carrier: 0,
    ownUp: vec3(0, 1, 0),
    fieldGravity: -1,
    tiltsWithSeat: false,
    seatYaw: 0,
    walls: [],
    contactDrop: 0,
    onEdge: false,
    buttons: 0,
    coyoteTime: 0,
    jumpBufferTime: 0,
    stunTime: 0,
    isJumping: false,
    isSteering: false,
    launch: vec3(),
    steeredSpeed: 0,
    peakY: 0,
    fallTime: 0,
    heightOwed: 0,
    wantedRadius: 0,
    wedgedTicks: 0,
    anchor: vec3(),
    anchorMesh: 0,
    hasFallenOut: false,
    crushedBy: 0,
    pressedBy: 0,
    teleports: 0,
    triggers: [],
    features: {},
  };
}

/** An unplaced character. `changes` may hold settings among other keys. Given a world, it must suit that world. */
export function createCharacter(
  caller: string,
  id: number,
  features: readonly Feature[],
  changes: object,
  world?: Stage,
): Character {
  const defaults = createDefaults();
  const character: Character = {
    id,
    input: createInput(features),
    state: createState(),
    settings: defaults,
    features: [...features],
    userData: undefined,
    slope: findSlopeLimit(defaults),
    buttons: ["jump"],
    axes: [],
    flippedButtons: 0,
    runner: null,
    phaseWrappers: [],
    hits: createWalls(MAX_HITS),
    presence: createPresence(),
    view: createView(),
    cache: createCache(),
    isRemoved: false,
  };
  features[0]?.equip(caller, character, world);
  applySettings(character, mergeSettings(caller, defaults, changes, features));
  character.state.height = character.settings.height;
  return character;
}

export function applySettings(character: Character, settings: Character["settings"]): void {
  if (settings === character.settings) return;
  character.settings = settings;
  character.slope = findSlopeLimit(settings);
  invalidateCache(character);
}
